"""The left panel: search, the tree, and how far the checks have come."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from skill_studio.app.i18n import _
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.tree.view import SkillTree
from skill_studio.ui.widgets import column, frame, label, line_edit, set_tone, tooltip
from skill_studio.worker.messages import Report

_WORTH_A_PROGRESS_BAR = 50


class TreePanel(QFrame):
    def __init__(self, library: Library, workspace: Workspace, analysis: Analysis, theme: Theme, mode: Mode) -> None:
        super().__init__()
        self._mode = mode
        self._library = library
        self._unwatched: QWidget | None = None
        self.setProperty("look", "panel")
        self.setMinimumWidth(170)
        self.search = line_edit(_("Search skills by name and description"), _("Search skills"), object_name="search")
        self.search.installEventFilter(self)
        self.tree = SkillTree(library, workspace, theme, mode)
        self._note = label(_("Looking for skills…"), tone="muted", wrap=True)
        self._note.setObjectName("library_note")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName(_("Checking the skills"))
        self._progress.hide()
        self._budget = label(tone="muted", wrap=True)
        self._budget.setObjectName("budget")
        self._meter = QProgressBar(textVisible=False)
        self._meter.setAccessibleName(_("The list of skills against its budget"))
        self._budget_box = frame("", column(self._budget, self._meter, margins=(16, 0, 16, 12), spacing=4))
        self._budget_box.hide()
        self.setLayout(
            column(
                column(self.search, margins=(8, 12, 8, 0)),
                column(self._note, self._progress, margins=(16, 0, 16, 0), spacing=4),
                self.tree,
                self._budget_box,
                spacing=6,
            )
        )
        self.search.textChanged.connect(self.tree.search)
        self.tree.filtered.connect(self._describe)
        library.summarised.connect(self._describe)
        analysis.reported.connect(self._show_budget)
        mode.changed.connect(lambda: self._show_budget(analysis.report) if analysis.report else None)
        workspace.switched.connect(lambda: self._follow(workspace.skill))

    def add_below(self, widget: QWidget) -> None:
        if layout := self.layout():
            layout.addWidget(widget)

    def say_unwatched(self) -> None:
        if not self._unwatched:
            self._unwatched = label(
                _("Too many folders to watch. Outside changes show when you return to this window."),
                tone="muted",
                wrap=True,
            )
            self._unwatched.setObjectName("unwatched")
            self._unwatched.setContentsMargins(16, 0, 16, 10)
            self.add_below(self._unwatched)

    def focus_search(self) -> None:
        self.search.selectAll()
        self.search.setFocus()

    def eventFilter(self, _search: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter) and (matches := self.tree.matches):
            self.tree.setCurrentItem(matches[0])
            self.tree.setFocus()
        else:
            return False
        return True

    def _follow(self, skill: Path | None) -> None:
        if not skill:
            self._budget_box.hide()
        elif self.tree.hides(skill):
            self.search.clear()

    def _show_budget(self, report: Report) -> None:
        self._budget_box.setVisible(report.budget is not None and not self._mode.is_simple)
        if budget := report.budget:
            figures = {"agent": budget.target, "used": budget.used, "limit": budget.limit}
            self._budget.setText(_("{agent}'s list: {used:,} of {limit:,} characters").format(**figures))
            help_text = _(
                "The names and descriptions that it sees together with this skill. Over the budget, {consequence}."
            )
            self._budget_box.setToolTip(tooltip(help_text.format(consequence=budget.consequence)))
            self._meter.setRange(0, budget.limit)
            self._meter.setValue(min(budget.used, budget.limit))
            set_tone(self._meter, "warning" if budget.is_over else "")

    def _describe(self) -> None:
        if not (contents := self._library.contents):
            return
        total, waiting = sum(len(group.skills) for group in contents.groups), self._library.waiting
        self._progress.setRange(0, max(total, 1))
        self._progress.setValue(max(0, total - waiting))
        self._progress.setVisible(waiting > _WORTH_A_PROGRESS_BAR)
        if not total:
            note = _("No skills yet. Open a folder, or drop one on the window.")
        elif not self.search.text().strip():
            note = _("Checking {total:,} skills…") if waiting > _WORTH_A_PROGRESS_BAR else ""
        elif self.tree.matches:
            note = _("{count:,} of {total:,} skills")
        else:
            note = _("No name or description has those words.")
        self._note.setText(note.format(total=total, count=len(self.tree.matches) if self.search.text() else 0))
        self._note.setVisible(bool(note))
