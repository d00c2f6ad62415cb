"""The uses of a model, as the menus and the playground start them."""

from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu

from skill_studio.ui.form.binding import Binding
from skill_studio.ui.model.comparison_dialog import ComparisonDialog
from skill_studio.ui.model.desk import Desk
from skill_studio.ui.model.rehearsal_dialog import RehearsalDialog
from skill_studio.ui.model.trials_card import TrialsCard
from skill_studio.ui.model.writing_dialogs import DescriptionProposal, PhraseProposals
from skill_studio.ui.playground.panel import PlaygroundPanel
from skill_studio.ui.theme import Theme


class ModelActions:
    def __init__(self, desk: Desk, playground: PlaygroundPanel, form: Binding, theme: Theme, menu: QMenu) -> None:
        self.desk = desk
        self.card = TrialsCard(desk, lambda: playground.saved_phrases, menu)
        self._playground = playground
        self._form = form
        self._theme = theme
        self._rehearsal: RehearsalDialog | None = None
        self._comparisons: dict[Path, ComparisonDialog] = {}
        playground.add_model_side(self.card)

    def propose_phrases(self) -> None:
        dialog = PhraseProposals(self.desk, lambda phrase: self._playground.keep([phrase], None))
        self.desk.prepare(partial(dialog.begin, self._playground.saved_phrases))

    def improve_description(self) -> None:
        if skill := self.desk.workspace.skill:
            self.desk.workspace.show(skill)
            now = self._form.head[1].text("description").strip()
            dialog = DescriptionProposal(self.desk, self._theme, now, partial(self._form.reword, skill, now))
            self.desk.prepare(partial(dialog.begin, self._playground.saved_phrases))

    def rehearse(self) -> None:
        dialog = self._rehearsal = self._rehearsal or RehearsalDialog(self.desk, self._theme)
        dialog.request.setText(self._playground.phrase.text() or dialog.request.text())
        dialog.show()
        dialog.activateWindow()

    def compare(self) -> None:
        skill = self.desk.workspace.skill
        assert skill
        # Each is kept, with its results, which cost something.
        dialog = self._comparisons[skill] = self._comparisons.get(skill) or ComparisonDialog(
            self.desk, self._theme, skill
        )
        dialog.offer_versions()
        dialog.show()
        dialog.activateWindow()
