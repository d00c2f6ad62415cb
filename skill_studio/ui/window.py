"""The main window. It only puts the panels together."""

import contextlib
import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QCloseEvent, QIcon, QPaintEvent
from PySide6.QtWidgets import QMainWindow, QSplitter, QStackedWidget, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import RESOURCES, demo_folder
from skill_studio.app.i18n import _, ngettext
from skill_studio.app.json_store import take_damage_report
from skill_studio.app.settings import Settings, save_settings
from skill_studio.ui.commands import command_menus
from skill_studio.ui.drops import Drops
from skill_studio.ui.editor.panel import EditorPanel
from skill_studio.ui.extras import Extras
from skill_studio.ui.folder_actions import FolderActions
from skill_studio.ui.form.panel import FormPanel
from skill_studio.ui.greeting import greeting
from skill_studio.ui.menus import Actions
from skill_studio.ui.notices import Notices
from skill_studio.ui.playground.panel import PlaygroundPanel
from skill_studio.ui.problems.fixing import Fixing
from skill_studio.ui.problems.panel import ProblemsPanel
from skill_studio.ui.run.panel import RunPanel
from skill_studio.ui.skill_page import SkillPage
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.draft_keeper import DraftKeeper
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.state.watcher import Watcher
from skill_studio.ui.state.worker_link import WorkerLink
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.status_bar import StatusBar
from skill_studio.ui.tests_tab.panel import TestsPanel
from skill_studio.ui.theme import Theme
from skill_studio.ui.tree.file_actions import FileActions
from skill_studio.ui.tree.panel import TreePanel
from skill_studio.ui.tree.skill_actions import SkillActions
from skill_studio.ui.widgets import STRETCH, button, column, frame, label, row

_USUAL_SIZE = QSize(1400, 880)
_FRAME = QSize(8, 44)


class Window(QMainWindow):
    started = Signal()  # it has been painted, so there is time for the rest
    closing = Signal()  # for the parts that are made when first needed

    def __init__(self, settings: Settings, folders: Sequence[Path]) -> None:
        super().__init__()
        self.settings = settings
        self.wants_reopening = False
        self._painted = False
        self.mode = Mode(settings, self)
        self.link = WorkerLink(self)
        self.theme = Theme(settings.theme, self)
        self._watcher = Watcher(self)
        self.library = Library(settings, self.link, self._watcher, self)
        self.workspace = Workspace(self._watcher, self)
        self.analysis = Analysis(self.workspace, self.link, self)
        self.drafts = DraftKeeper(self.workspace, self)
        self.extras = Extras(self)
        self._build_panels()
        self.theme.style_widgets()
        self._connect()
        self._restore(folders)
        self._greet()

    def choose_language(self, code: str) -> None:
        """Every text was set when its widget was made, so the window is made again."""
        before, self.settings.language = self.settings.language, code
        self.wants_reopening = code != before
        if self.wants_reopening and not self.close():
            self.settings.language, self.wants_reopening = before, False

    def reset_demo(self) -> None:
        self.wants_reopening = True
        self.close()

    def focus_description(self) -> None:
        if not self.workspace.shows_skill_file:
            self.workspace.show(self.workspace.skill)
        self.form.focus_description()

    def focus_problems(self) -> None:
        self.page.show_tool(self.problems)
        self.problems.list.setFocus()

    def focus_arguments(self) -> None:
        self.page.show_tool(self.runner)
        self.runner.form.focus_first()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not self._painted:
            self._painted = True
            QTimer.singleShot(0, self, self._finish_starting)

    def changeEvent(self, event: QEvent) -> None:
        # Not every folder can be watched, and no change on a network drive is reported.
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow() and self.library.contents:
            self.library.refresh()
        super().changeEvent(event)

    def closeEvent(self, event: QCloseEvent) -> None:
        if not demo_folder() and not self.folder_actions.settle_unsaved():
            event.ignore()
            return
        self.drafts.drop_all()
        self.shut_down()

    def shut_down(self) -> None:
        """End the script and the worker. Unsaved work stays as drafts."""
        self.drafts.write()
        self._remember()
        self.tests.shut_down()
        self.closing.emit()
        self.runner.session.shut_down()
        self.playground.meaning.cancel()
        self._watcher.close()
        self.link.close()
        self.theme.shapes.close()

    def _build_panels(self) -> None:
        workspace, library, analysis, theme = self.workspace, self.library, self.analysis, self.theme
        mode = self.mode
        self._top = column(spacing=0)
        self.notices = Notices()
        self.tree_panel = TreePanel(library, workspace, analysis, theme, mode)
        self.form = FormPanel(workspace, library, analysis, mode, self.notices)
        self.editing = EditorPanel(workspace, analysis, theme, self.settings, mode)
        self.fixing = Fixing(self, workspace, library, analysis, theme, self.notices)
        self.problems = ProblemsPanel(workspace, analysis, self.fixing, theme, mode)
        self.runner = RunPanel(workspace, analysis, theme, mode, self.notices)
        self.tests = TestsPanel(workspace, library, self.runner.session, theme, self.notices)
        self.page = SkillPage(
            workspace, self.form, self.editing, self.problems, self.runner, self.tests, self.extras.history, mode
        )
        self.playground = PlaygroundPanel(workspace, library, analysis, theme, self.notices)
        self.file_actions = FileActions(self.tree_panel.tree, workspace, library, self._watcher)
        self.folder_actions = FolderActions(self, workspace, library, self.notices)
        self.skill_actions = SkillActions(
            self, workspace, self.link, self.file_actions, self.folder_actions, self.notices
        )
        self.commands = Actions(self, command_menus(self), self.tree_panel.tree, theme, mode, self.notices)
        self._middle = QStackedWidget()
        self._middle.addWidget(self.page)
        self._middle.addWidget(self._welcome())
        middle = column(self.notices, self._middle, spacing=0)
        middle.setStretchFactor(self._middle, 1)
        self._columns = QSplitter(handleWidth=1, childrenCollapsible=False)
        for panel in (self.tree_panel, frame("page", middle), self.playground):
            self._columns.addWidget(panel)
        self._columns.setStretchFactor(1, 1)
        self._top.addWidget(self._columns, 1)
        self.setCentralWidget(frame("page", self._top))
        self.setStatusBar(StatusBar(workspace, analysis, self.editing.editor, mode))

    def _greet(self) -> None:
        if demo_folder():
            from skill_studio.ui.demo.tour import Tour

            self._top.insertWidget(0, tour := Tour(self))
            tour.go_to(0)
        elif not self.mode.was_offered:
            self.tree_panel.add_below(greeting(self.mode))

    def _welcome(self) -> QWidget:
        title = label(_("Open a folder with skills"), bold=True, scale=1.45)
        hint = label(_("Or drop one here. A skill is a folder with a SKILL.md in it."), tone="muted", wrap=True)
        for text in (title, hint):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        choose = button(_("Open folder"), self.commands["open"].trigger, look="primary")
        samples = button(_("Try the samples"), self.commands["samples"].trigger)
        return frame("page", column(STRETCH, title, hint, row(STRETCH, choose, samples, STRETCH), STRETCH, spacing=12))

    def _connect(self) -> None:
        workspace, editor = self.workspace, self.editing.editor
        for moving_on in (workspace.saved, workspace.switched, self.editing.banner.conflict_settled):
            moving_on.connect(self.notices.dismiss_unless_offering)
        self.playground.model_wanted.connect(lambda: self.extras.model)
        self.playground.reworded.connect(self.form.binding.reword)
        self.runner.test_requested.connect(self.tests.save_run)
        self.runner.fix_requested.connect(self.fixing.apply)
        workspace.skill_changed.connect(self.notices.hide)
        self.form.rename_requested.connect(self.skill_actions.rename)
        self.form.install_requested.connect(self.extras.install_for)
        self.form.repair_requested.connect(self.fixing.fix_all)
        self.form.slip_fix_requested.connect(self.fixing.fix_first_slip)
        editor.section_move_requested.connect(self.fixing.move_section)
        workspace.failed.connect(self.notices.tell)
        workspace.switched.connect(self._show_title)
        workspace.state_changed.connect(self._show_title)
        self.library.disk_changed.connect(workspace.follow_disk)
        self.library.listed.connect(self._remember)
        self._watcher.overflowed.connect(self.tree_panel.say_unwatched)
        self.form.binding.history_requested.connect(editor.step_history)
        self.tree_panel.tree.entered.connect(self.editing.focus_view)
        stopped = _("Checks and the playground have stopped working. You can still save. Then start the studio again.")
        self.link.gave_up.connect(lambda: self.notices.tell(stopped))
        for change in (
            workspace.switched,
            workspace.state_changed,
            self.runner.state_changed,
            self.analysis.reported,
            self.tree_panel.tree.currentItemChanged,
            editor.undoAvailable,
            editor.redoAvailable,
        ):
            change.connect(self.commands.refresh)
        drops = Drops(self, (editor, self.form.description))
        drops.dropped.connect(self._open_dropped)
        drops.address_dropped.connect(self.extras.import_from)

    def _restore(self, folders: Sequence[Path]) -> None:
        layout = {name: QByteArray.fromBase64(state.encode()) for name, state in self.settings.layout.items()}
        if not self.restoreGeometry(layout.get("window", QByteArray())):
            self.resize((self.screen().availableSize() - _FRAME).boundedTo(_USUAL_SIZE))
        self._columns.setSizes([225, 600, 400 if demo_folder() else 325])
        self._columns.restoreState(layout.get("columns", QByteArray()))
        self.page.restoreState(layout.get("rows", QByteArray()))
        self.folder_actions.open(folders)
        last = Path(self.settings.skill)
        if not folders and (not layout or not self.library.roots):
            with self.notices.guard():
                self.folder_actions.open_samples()
        elif not folders and os.path.isdir(last) and self.library.covers(last):
            self.workspace.show(last)
        if not self.workspace.skill:
            self.workspace.show(None)
        self.tree_panel.tree.setFocus()

    def _finish_starting(self) -> None:
        if recovered := self.drafts.recover():
            self.library.open_folders([document.skill for document in recovered])
            self.workspace.show(recovered[0].skill, recovered[0].name)
            message = ngettext(
                "The studio did not close properly. Your unsaved edits are back: save them, or undo.",
                "The studio did not close properly. Your unsaved edits to {count} files are back: save them, or undo.",
                len(recovered),
            )
            self.notices.tell(message.format(count=len(recovered)), "")
        elif report := take_damage_report():
            self.notices.tell(report, "warning")
        self.setWindowIcon(QIcon(str(RESOURCES / "icon.svg")))
        # Each in a turn of its own, so that typing gets in between.
        for delay, chore in enumerate((self.theme.shapes.load, self.tests.begin, self.started.emit)):
            QTimer.singleShot(delay, self, chore)

    def _open_dropped(self, paths: list[Path]) -> None:
        with self.notices.guard():
            for path in paths:
                # The demo takes a copy of a folder, so that it never changes the machine's own skills.
                if demo_folder() or (path.suffix.lower() in (".skill", ".zip") and path.is_file()):
                    self.extras.import_from(str(path))
                else:
                    self.folder_actions.open_dropped([path])

    def _show_title(self) -> None:
        skill = self.workspace.skill
        self._middle.setCurrentIndex(0 if skill else 1)
        # Qt puts the unsaved mark at [*], and reads two of them as the text itself.
        self.setWindowTitle(f"{skill.name.replace('[*]', '[*][*]')}[*] – Skill Studio" if skill else "Skill Studio[*]")
        self.setWindowModified(bool(self.workspace.unsaved()))

    def _remember(self) -> None:
        states = {"window": self.saveGeometry(), "columns": self._columns.saveState(), "rows": self.page.saveState()}
        self.settings.layout = {name: state.toBase64().toStdString() for name, state in states.items()}
        self.settings.skill = str(self.workspace.skill or "")
        self.settings.theme = self.theme.choice
        # A full or read-only disk must not keep the window from closing.
        with contextlib.suppress(StudioError):
            save_settings(self.settings)
