"""The right panel: a phrase, its verdict, and the phrases saved with the skill."""

from PySide6.QtWidgets import QFrame

from skill_studio.app.i18n import _
from skill_studio.ui.notices import Notices
from skill_studio.ui.playground.saved_list import SavedList
from skill_studio.ui.playground.verdict_card import VerdictCard
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, column, frame, label, line_edit, row, set_tone, tooltip
from skill_studio.worker import messages


class PlaygroundPanel(QFrame):
    def __init__(
        self, workspace: Workspace, library: Library, analysis: Analysis, theme: Theme, notices: Notices
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._library = library
        self._analysis = analysis
        self._notices = notices
        self._saved: messages.SavedPhrases | None = None
        self.setProperty("look", "panel")
        self.setMinimumWidth(280)
        self.phrase = line_edit(_("A phrase to try"), _("Will it rain tomorrow?"), object_name="phrase")
        self.phrase.setTextMargins(2, 4, 2, 4)
        self._card = VerdictCard(theme)
        self._list = SavedList(theme)
        self._list_card = frame("card", column(self._list, margins=(6, 6, 2, 6)))
        self._score = label(tone="muted")
        self._score.setObjectName("phrases_score")
        self._note = label(tone="muted", wrap=True)
        self._note.setObjectName("phrases_note")
        estimate = label(_("Estimate"), tone="muted")
        estimate.setToolTip(tooltip(_("Worked out offline from names and descriptions. Real agents vary.")))
        layout = column(
            row(label(_("Try a phrase"), bold=True, scale=1.1), STRETCH, estimate),
            self.phrase,
            self._card,
            row(label(_("Saved phrases"), bold=True, scale=1.1), STRETCH, self._score, margins=(0, 8, 0, 0)),
            self._note,
            self._list_card,
            STRETCH,
            margins=(16, 16, 16, 16),
        )
        layout.setStretchFactor(self._list_card, 1000)
        self.setLayout(layout)
        self._show_saved(None)

        self.phrase.textChanged.connect(self._try)
        self._card.skill_chosen.connect(workspace.show)
        self._card.kept.connect(lambda wanted: self._keep(self.phrase.text().strip(), wanted))
        self._list.chosen.connect(self.phrase.setText)
        self._list.removed.connect(self._remove)
        analysis.answered.connect(lambda answer: self._card.show_verdict(answer.verdict))
        analysis.phrases_tried.connect(self._show_saved)
        workspace.switched.connect(self._follow_skill)

    def focus_phrase(self) -> None:
        self.phrase.selectAll()
        self.phrase.setFocus()

    def _follow_skill(self) -> None:
        if skill := self._workspace.skill:
            self._card.keep_label.setText(_("Keep this phrase with {name} as").format(name=skill.name))
        else:
            self._show_saved(None)

    def _try(self, phrase: str) -> None:
        self._analysis.try_phrase(phrase)
        if not phrase.strip():
            self._card.show_verdict(None)

    def _show_saved(self, saved: messages.SavedPhrases | None) -> None:
        self._saved = saved
        results, trouble = (saved.results, saved.trouble) if saved else ((), "")
        passed = sum(result.passed for result in results)
        self._score.setText(_("{passed} of {total} right").format(passed=passed, total=len(results)) if results else "")
        set_tone(self._score, "good" if passed == len(results) else "muted")
        self._list.show_results(results)
        self._list_card.setVisible(bool(results))
        self._note.setText(trouble or _("Keep a phrase here, and it is tried again after every edit."))
        set_tone(self._note, "error" if trouble else "muted")
        self._note.setVisible(not results)

    def _remove(self, query: str) -> None:
        # Left in the box, so that one click undoes a slip.
        self.phrase.setText(query)
        self._keep(query, None)

    def _keep(self, query: str, wanted: bool | None) -> None:
        from skill_studio.triggers.saved import keep_phrase

        if self._saved and self._saved.skill == self._workspace.skill:
            with self._notices.guard():
                keep_phrase(self._saved.file, query, wanted)
                self._library.refresh((self._saved.file,))
