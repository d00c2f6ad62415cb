"""The right panel: a phrase, its verdict, and the phrases saved with the skill."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QComboBox, QFrame, QSizePolicy

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.hosts.targets import all_targets
from skill_studio.triggers.saved import SavedPhrase, keep_phrases
from skill_studio.ui.notices import Notices
from skill_studio.ui.playground.meaning_offer import MeaningOffer
from skill_studio.ui.playground.saved_list import SavedList
from skill_studio.ui.playground.verdict_card import VerdictCard
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.switch import Switch
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import (
    STRETCH,
    button,
    column,
    follow_in_tab_order,
    frame,
    label,
    line_edit,
    row,
    set_tone,
    tooltip,
)
from skill_studio.worker import messages

if TYPE_CHECKING:
    from skill_studio.ui.model.trials_card import TrialsCard


class PlaygroundPanel(QFrame):
    reworded = Signal(Path, str, str)  # a skill, its description, and the one that it should have
    model_wanted = Signal()

    def __init__(
        self, workspace: Workspace, library: Library, analysis: Analysis, theme: Theme, notices: Notices
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._library = library
        self._analysis = analysis
        self._theme = theme
        self._notices = notices
        self._saved: messages.SavedPhrases | None = None
        self._agent = QComboBox()
        self._agent.setObjectName("playground_agent")
        self._agent.setAccessibleName(_("Whose list of skills to use"))
        self._agent.setToolTip(
            tooltip(
                _("With an agent chosen, the list is cut as it would cut it. This is an estimate: real agents vary.")
            )
        )
        self._agent.addItem(_("Any agent"), "")
        for target in all_targets().values():
            if target.project:
                self._agent.addItem(target.title, target.id)
        self._agent.setMaximumWidth(150)
        self._model: TrialsCard | None = None
        self._side = Switch(
            _("Who decides"), [_("Estimate"), _("Real model")], lambda index: self.show_side(of_model=index == 1)
        )
        self._side.show_choice(0)
        self._model_place = column()
        self.phrase = line_edit(_("A phrase to try"), _("Will it rain tomorrow?"), object_name="phrase")
        self.phrase.setTextMargins(2, 4, 2, 4)
        self._card = VerdictCard(theme)
        self.meaning = MeaningOffer(analysis.link)
        self._offer_place = frame("", column(self.meaning))
        self._offer_place.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self._list = SavedList(theme)
        self._score, self._effect, self._note = label(tone="muted"), label(wrap=True), label(tone="muted", wrap=True)
        for widget, name in (
            (self._score, "phrases_score"),
            (self._effect, "phrases_effect"),
            (self._note, "phrases_note"),
        ):
            widget.setObjectName(name)
        self._why = button(_("Why doesn't it load?"), self._explain_phrase)
        self._why.setObjectName("why")
        self._add = button(_("Add…"), lambda: self._edit(SavedPhrase("", True), None), name=_("Add phrases"))
        self._add.setObjectName("add_phrases")
        self._lay_out()
        self._show_saved(None)

        self.phrase.textChanged.connect(self._try)
        self._agent.currentIndexChanged.connect(self._try)
        self._card.skill_chosen.connect(workspace.show)
        self._card.kept.connect(self._keep_tried)
        self._list.chosen.connect(self.phrase.setText)
        self._list.removal_requested.connect(self._remove)
        self._list.edit_requested.connect(lambda phrase: self._edit(phrase, phrase.query))
        self._list.paste_requested.connect(
            lambda: self._edit(SavedPhrase(QGuiApplication.clipboard().text(), True), None)
        )
        self._list.advice_requested.connect(self._explain)
        analysis.answered.connect(lambda answer: self._card.show_verdict(answer.verdict))
        analysis.phrases_tried.connect(self._show_saved)
        workspace.switched.connect(self._follow_skill)

    @property
    def saved_phrases(self) -> list[SavedPhrase]:
        is_current = self._saved and self._saved.skill == self._workspace.skill
        return [result.phrase for result in self._saved.results] if self._saved and is_current else []

    def add_model_side(self, card: "TrialsCard") -> None:
        self._model = card
        self._model_place.addWidget(card)
        card.hide()
        follow_in_tab_order(self.phrase, card)
        card.rates_changed.connect(self._show_rates)
        self.phrase.returnPressed.connect(lambda: card.ask_typed() if card.isVisible() else None)

    def show_side(self, of_model: bool) -> None:
        if of_model:
            self.model_wanted.emit()
        self._side.show_choice(of_model)
        self._card.set_brief(of_model)
        self._offer_place.setVisible(not of_model)
        if self._model:
            self._model.setVisible(of_model)
        self._show_why()
        self._show_rates()

    def focus_phrase(self) -> None:
        self.phrase.selectAll()
        self.phrase.setFocus()

    def _lay_out(self) -> None:
        self.setProperty("look", "panel")
        self.setMinimumWidth(max(290, self.fontMetrics().height() * 19))
        self._list.setMinimumHeight(60)
        self._list_card = frame("card", column(self._list, margins=(6, 6, 2, 6)))
        layout = column(
            row(label(_("Try a phrase"), bold=True, scale=1.1), STRETCH, self._agent),
            self._side,
            self.phrase,
            self._model_place,
            self._card,
            self._offer_place,
            row(label(_("Saved phrases"), bold=True, scale=1.1), STRETCH, self._score, margins=(0, 6, 0, 0)),
            self._effect,
            self._note,
            self._list_card,
            row(self._why, STRETCH, self._add),
            STRETCH,
            margins=(14, 10, 14, 10),
            spacing=7,
        )
        layout.setStretchFactor(self._list_card, 1000)
        self.setLayout(layout)

    def _show_score(self) -> None:
        results, of_model = self._saved.results if self._saved else (), self._model and not self._model.isHidden()
        passed = sum(result.passed for result in results)
        text = _("Estimate: {passed} of {total}") if of_model else _("{passed} of {total} right")
        self._score.setText(text.format(passed=passed, total=len(results)) if results else "")
        set_tone(self._score, "good" if passed == len(results) and not of_model else "muted")

    def _show_rates(self) -> None:
        self._show_score()
        card, name = self._model, self._saved.name if self._saved else ""
        self._list.show_rates(partial(card.rate_of, name) if card and not card.isHidden() else None)

    def _follow_skill(self) -> None:
        if skill := self._workspace.skill:
            self._card.keep_label.setText(_("Keep this phrase with {name} as").format(name=skill.name))
        else:
            self._show_saved(None)

    def _try(self) -> None:
        self._analysis.try_phrase(self.phrase.text(), self._agent.currentData())
        if not self.phrase.text().strip():
            self._card.show_verdict(None)
        self._show_why()

    def _in_question(self) -> SavedPhrase | None:
        """The phrase in the box, or else the first saved one that misses."""
        results, typed = self._saved.results if self._saved else (), self.phrase.text().strip()
        if typed:
            return next(
                (each.phrase for each in results if each.phrase.query == typed and not each.passed),
                SavedPhrase(typed, True),
            )
        return next((each.phrase for each in results if not each.passed), None)

    def _show_why(self) -> None:
        if self._model:
            self._model.show_phrase(self.phrase.text())
        phrase = self._in_question()
        self._why.setEnabled(phrase is not None and self._saved is not None)
        self._why.setText(_("Why does it load?") if phrase and not phrase.should_trigger else _("Why doesn't it load?"))

    def _show_saved(self, saved: messages.SavedPhrases | None) -> None:
        is_other = (saved and saved.name) != (self._saved and self._saved.name)
        self._saved = saved
        if is_other and self._model:
            self._show_rates()
        results, changes, trouble = (saved.results, saved.changes, saved.trouble) if saved else ((), (), "")
        fixed = sum(change.result.passed for change in changes)
        self._show_score()
        self._effect.setText(
            _("Since the last save: {fixed} fixed, {broken} broken").format(fixed=fixed, broken=len(changes) - fixed)
        )
        self._effect.setVisible(bool(changes))
        set_tone(self._effect, "good" if fixed == len(changes) else "error")
        self._list.show_saved(saved)
        self._list_card.setVisible(bool(results or changes))
        self._note.setText(trouble or _("Keep a phrase here, and it is tried again after every edit."))
        set_tone(self._note, "error" if trouble else "muted")
        self._note.setVisible(not results)
        self._add.setEnabled(saved is not None)
        self._show_why()

    def _explain_phrase(self) -> None:
        if phrase := self._in_question():
            self._explain(phrase, only_wording=False)

    def _explain(self, phrase: SavedPhrase, only_wording: bool = True) -> None:
        from skill_studio.ui.playground.dialogs import WhyDialog

        self.phrase.setText(phrase.query)
        WhyDialog(self, self._analysis.link, self._theme, phrase, only_wording, self.reworded.emit).open()

    def _edit(self, phrase: SavedPhrase, replacing: str | None) -> None:
        from skill_studio.ui.playground.dialogs import PhrasesDialog

        PhrasesDialog(self, phrase, replacing is not None, lambda phrases: self.keep(phrases, replacing)).exec()

    def _keep_tried(self, should_load: bool) -> None:
        with self._notices.guard():
            self.keep([SavedPhrase(self.phrase.text().strip(), should_load)], None)

    def _remove(self, phrase: SavedPhrase) -> None:
        with self._notices.guard():
            self.keep([], phrase.query)
            self._notices.tell(_("The phrase was removed."), "", (_("Undo"), lambda: self.keep([phrase], None)))

    def keep(self, phrases: Sequence[SavedPhrase], replacing: str | None) -> None:
        if not self._saved or self._saved.skill != self._workspace.skill:
            raise StudioError(_("The skill's saved phrases are still being read. Try again."))
        keep_phrases(self._saved.skill, self._saved.file, phrases, replacing)
        self._library.refresh((self._saved.file,))
