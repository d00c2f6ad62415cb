"""A model's proposals, each for the user to take or leave."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.llm.catalogue import Catalogue
from skill_studio.llm.connections import Connection
from skill_studio.llm.model import Model, announcement
from skill_studio.llm.trials import RUNS
from skill_studio.llm.writing import ROUNDS, Improvement, improve, propose_phrases, split_phrases
from skill_studio.skill.costs import estimate_tokens
from skill_studio.triggers.saved import SavedPhrase
from skill_studio.ui.diff_view import DiffView
from skill_studio.ui.model.desk import Desk
from skill_studio.ui.model.work_bar import WorkBar
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, button, column, frame, label, line_edit, row, set_tone

_ASKING_TOKENS = 500


class _Proposal(QDialog):
    """Waits for the model, then shows `content`. Closing it cancels."""

    def __init__(self, desk: Desk, title: str, content: QWidget, *buttons: QWidget) -> None:
        super().__init__(desk.window)
        self.setWindowTitle(title)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * 95)
        self.content, self.bar = content, WorkBar()
        self.note, self.usage = label(_("Asking the model…"), wrap=True), label(tone="muted")
        self.note.setObjectName("proposal_note")
        content.hide()
        bottom = row(self.usage, STRETCH, button(_("Close"), self.reject), *buttons)
        self.setLayout(column(self.note, self.bar, content, bottom, margins=(16, 16, 16, 16), spacing=10))
        self.setWindowModality(Qt.WindowModality.WindowModal)
        self.finished.connect(self._let_go)

    def arrived(self, has_answer: bool, text: str) -> bool:
        self.bar.follow(None)
        (self.usage if has_answer else self.note).setText(text)
        set_tone(self.note, "" if has_answer else "error")
        self.content.setVisible(has_answer)
        if not self.isVisible():
            self.deleteLater()
        return has_answer and self.isVisible()

    def _let_go(self) -> None:
        """While the work is ending it still reports here."""
        (self.bar.cancel if self.bar.progress else self.deleteLater)()


class PhraseProposals(_Proposal):
    def __init__(self, desk: Desk, keep: Callable[[SavedPhrase], object]) -> None:
        self._kind, self._text = label(bold=True), line_edit(_("The phrase"), object_name="proposal")
        choices = row(
            button(_("Should load"), partial(self._decide, True)),
            button(_("Should not"), partial(self._decide, False)),
            button(_("Skip"), partial(self._decide, None)),
            STRETCH,
        )
        super().__init__(desk, _("Proposed phrases"), frame("", column(self._kind, self._text, choices)))
        self._desk, self._keep = desk, keep
        self._left: list[SavedPhrase] = []

    def begin(self, saved: Sequence[SavedPhrase], connection: Connection, catalogue: Catalogue) -> None:
        listing = self._desk.own_listing(catalogue)
        tokens = _ASKING_TOKENS + estimate_tokens(listing.full_description + "".join(each.query for each in saved[:60]))
        if self._desk.agreed(announcement(connection, _("this skill's description and saved phrases"), 1, tokens)):
            self.bar.follow(
                self._desk.start(connection, lambda model: propose_phrases(model, listing, saved), self._take)
            )
            self.open()

    def _take(self, phrases: list[SavedPhrase] | None, text: str) -> None:
        if self.arrived(phrases is not None, text):
            self._left = phrases or []
            self._show_next()

    def _show_next(self) -> None:
        if not self._left:
            self.accept()
            return
        self.note.setText(
            _("{count} left. Reword one if you like, then keep or skip it.").format(count=len(self._left))
        )
        self._kind.setText(_("Meant to load the skill") if self._left[0].should_trigger else _("Meant as a near miss"))
        self._text.setText(self._left[0].query)
        self._text.setCursorPosition(0)

    def _decide(self, should_trigger: bool | None) -> None:
        try:
            if should_trigger is not None and self._text.text().strip():
                self._keep(SavedPhrase(self._text.text().strip(), should_trigger))
        except StudioError as error:
            self.note.setText(str(error))
        else:
            del self._left[0]
            self._show_next()


class DescriptionProposal(_Proposal):
    def __init__(self, desk: Desk, theme: Theme, description: str, reword: Callable[[str], object]) -> None:
        self._diff, self._apply = DiffView(theme), button(_("Apply"), self._apply_best, look="primary")
        super().__init__(desk, _("Improve the description"), self._diff, self._apply)
        self._desk, self._description, self._reword, self._best = desk, description, reword, description
        self._apply.setEnabled(False)

    def begin(self, saved: Sequence[SavedPhrase], connection: Connection, catalogue: Catalogue) -> None:
        name, trials = self._desk.own_listing(catalogue).name, sum(map(len, split_phrases(saved))) * RUNS * (1 + ROUNDS)
        tokens = trials * catalogue.tokens + ROUNDS * 2 * _ASKING_TOKENS
        told = announcement(connection, _("the saved phrases and the list of skills"), trials + ROUNDS, tokens)

        def work(model: Model) -> Improvement:
            return improve(model, catalogue, name, self._description, saved)

        if self._desk.agreed(f"{told}\n{_('That is the most: it stops as soon as no phrase that it sees fails.')}"):
            self.bar.follow(self._desk.start(connection, work, self._take))
            self.open()

    def _take(self, found: Improvement | None, text: str) -> None:
        if not self.arrived(found is not None, text) or not found:
            return
        self._best, is_better = found.best.description, found.best is not found.original
        lines = [_("Now: {score}").format(score=found.score(found.original))]
        lines.append(
            _("Proposed: {score}").format(score=found.score(found.best)) if is_better else _("No rewording did better.")
        )
        lines += [_("It ended early. {reason}").format(reason=found.stopped_by)] if found.stopped_by else []
        self.note.setText("\n".join(lines))
        self._diff.compare(_by_sentence(self._description), _by_sentence(self._best))
        self._diff.setVisible(is_better)
        self._apply.setEnabled(is_better)
        self.adjustSize()

    def _apply_best(self) -> None:
        self.accept()
        self._reword(self._best)


def _by_sentence(description: str) -> str:
    return re.sub(r"(?<=[.!?]) |(?<=[。！？])(?=.)", "\n", description)
