"""The middle of the window: the form and the editor above, problems and scripts below."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QSplitter, QStackedWidget, QWidget

from skill_studio.app.i18n import _
from skill_studio.ui.editor.panel import EditorPanel
from skill_studio.ui.form.panel import FormPanel
from skill_studio.ui.problems.panel import ProblemsPanel
from skill_studio.ui.run.panel import RunPanel
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.tests_tab.panel import TestsPanel
from skill_studio.ui.widgets import (
    STRETCH,
    ElidedLabel,
    button,
    column,
    emphasise,
    frame,
    row,
    tab_bar,
    without_mnemonic,
)

_LINES_TO_RUN = 14
_TESTS, _HISTORY = 2, 3


class SkillPage(QSplitter):
    def __init__(
        self,
        workspace: Workspace,
        form: FormPanel,
        editing: EditorPanel,
        problems: ProblemsPanel,
        runner: RunPanel,
        tests: TestsPanel,
        make_history: Callable[[], QWidget],
        mode: Mode,
    ) -> None:
        super().__init__(Qt.Orientation.Vertical)
        self._workspace = workspace
        self._make_history = make_history
        self._mode = mode
        self._back = button("", lambda: workspace.show(workspace.skill), look="quiet", name=_("Back to the skill"))
        self._back.setMaximumWidth(260)
        self._file = ElidedLabel(tone="")
        emphasise(self._file, bold=True, scale=1.2)
        self._file_heading = frame("", row(self._back, self._file, STRETCH, margins=(12, 12, 20, 2), spacing=4))
        upper = column(form, self._file_heading, editing, spacing=0)
        upper.setStretchFactor(editing, 1)

        self._tabs = tab_bar(_("Problems and scripts"), _("Problems"), _("Run"), _("Tests"), _("History"))
        self._tabs.setObjectName("tools")
        self._tools = QStackedWidget()
        self._tools.addWidget(problems)
        self._tools.addWidget(runner)
        self._tools.addWidget(tests)
        self._tools.setMinimumHeight(40)
        tabs = frame("tabs", row(self._tabs, STRETCH, problems.fix_all, margins=(12, 0, 12, 0)))
        self.addWidget(frame("page", upper))
        self.addWidget(frame("page", column(tabs, self._tools, spacing=0)))
        self.setHandleWidth(1)
        self.setChildrenCollapsible(False)
        self.setStretchFactor(0, 1)
        self.setSizes([560, 160])

        self._tabs.currentChanged.connect(self._turn_to)
        tests.counted.connect(
            lambda count: self._tabs.setTabText(_TESTS, _("Tests {count}").format(count=count).strip())
        )
        problems.counted.connect(self._count_problems)
        workspace.switched.connect(self._show_heading)
        mode.changed.connect(self._follow_mode)
        self._follow_mode()

    def show_tool(self, tool: QWidget) -> None:
        self._show_tab(self._tools.indexOf(tool))

    def show_history(self) -> None:
        self._show_tab(_HISTORY)

    def _show_tab(self, index: int) -> None:
        self._tabs.setTabVisible(index, True)
        self._tabs.setCurrentIndex(index)

    def _follow_mode(self) -> None:
        if self._mode.is_simple and self._tabs.currentIndex() >= _TESTS:
            self._tabs.setCurrentIndex(0)
        for index in (_TESTS, _HISTORY):
            self._tabs.setTabVisible(index, not self._mode.is_simple)

    def _turn_to(self, index: int) -> None:
        if index == self._tools.count():
            self._tools.addWidget(self._make_history())
        self._tools.setCurrentIndex(index)
        upper, lower = self.sizes()
        room = min(_LINES_TO_RUN * self.fontMetrics().height(), (upper + lower) * 2 // 5)
        if index and lower < room:
            self.setSizes([upper + lower - room, room])

    def _count_problems(self, count: int) -> None:
        self._tabs.setTabText(0, _("Problems {count}").format(count=count) if count else _("Problems"))

    def _show_heading(self) -> None:
        """Any file that has no form gets its name instead."""
        workspace = self._workspace
        self._file_heading.setVisible(not (workspace.shows_skill_file and workspace.document))
        self._back.setText(without_mnemonic(f"‹ {workspace.skill.name}") if workspace.skill else "")
        self._file.setText(workspace.file)
