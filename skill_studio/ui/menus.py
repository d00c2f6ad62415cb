"""Turns the table of commands into menus, a toolbar and shortcuts."""

from collections.abc import Iterable

from PySide6.QtCore import QObject, QPoint, QSize, Qt
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu, QTreeWidget, QWidget

from skill_studio.app.i18n import _
from skill_studio.app.json_store import take_damage_report
from skill_studio.ui.commands import SHARE_MENU, TREE_MENU, Command, Menus
from skill_studio.ui.notices import Notices
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.switch import Switch
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, button, frame, row

_ROLES = {"about": QAction.MenuRole.AboutRole, "quit": QAction.MenuRole.QuitRole}
_PRIMARY = "new_skill"
_AT_THE_RIGHT = "overview"


class Actions(QObject):
    def __init__(
        self, window: QMainWindow, menus: Menus, tree: QTreeWidget, theme: Theme, mode: Mode, notices: Notices
    ) -> None:
        super().__init__(window)
        self._theme = theme
        self._notices = notices
        self._tree = tree
        self._commands: dict[str, tuple[Command, QAction]] = {}
        self._toolbar = window.addToolBar(_("Toolbar"))
        self._toolbar.setMovable(False)
        self._toolbar.setIconSize(QSize(16, 16))
        self._toolbar.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self._toolbar.toggleViewAction().setVisible(False)
        self._mode = Switch(_("Mode"), [_("Simple"), _("Full")], lambda index: mode.choose(simple=index == 0))
        self._mode.show_choice(not mode.is_simple)
        mode.changed.connect(lambda: self._mode.show_choice(not mode.is_simple))
        for title, commands in menus.items():
            menu = window.menuBar().addMenu(title)
            menu.aboutToShow.connect(self.refresh)
            for command in commands:
                if command:
                    menu.addAction(self._action(command))
                else:
                    menu.addSeparator()
        share = button(_("Install / share"))
        share.setProperty("menu", True)
        share.setMenu(self.menu_of(SHARE_MENU, share))
        self._toolbar.addWidget(share)
        tree.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        tree.customContextMenuRequested.connect(self._show_tree_menu)
        theme.changed.connect(self._set_icons)

    def __getitem__(self, command_id: str) -> QAction:
        return self._commands[command_id][1]

    def available(self) -> list[QAction]:
        self.refresh()
        return [action for _command, action in self._commands.values() if action.isEnabled()]

    def refresh(self) -> None:
        for command, action in self._commands.values():
            action.setEnabled(bool(command.enabled()))
            if command.checked:
                action.setChecked(command.checked())

    def _action(self, command: Command) -> QAction:
        action = QAction(command.title, self, checkable=command.checked is not None)
        action.setObjectName(command.id)
        # macOS would otherwise move any command whose title starts like "Settings" into the application's menu.
        action.setMenuRole(_ROLES.get(command.id, QAction.MenuRole.NoRole))
        bindings = (
            [QKeySequence(key)] if isinstance(key, str) else QKeySequence.keyBindings(key) for key in command.keys
        )
        # A key that is listed twice would be ambiguous, and do nothing.
        action.setShortcuts(list({key.toString(): key for keys in bindings for key in keys}.values()))
        action.triggered.connect(lambda: self._run(command))
        if command.in_tree:
            action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
            self._tree.addAction(action)
        if command.toolbar_title:
            # The style leaves no gap after the icon.
            action.setIconText(f" {command.toolbar_title}")
            action.setIconVisibleInMenu(False)
            if command.id == _AT_THE_RIGHT:
                self._toolbar.addWidget(frame("", row(STRETCH, self._mode, STRETCH)))
            self._toolbar.addAction(action)
            if command.id == _PRIMARY and (tool := self._toolbar.widgetForAction(action)):
                tool.setProperty("look", "primary")
        self._commands[command.id] = command, action
        return action

    def _run(self, command: Command) -> None:
        with self._notices.guard():
            command.run()
        if report := take_damage_report():
            self._notices.tell(report, "warning")
        self.refresh()

    def _set_icons(self) -> None:
        for command, action in self._commands.values():
            if command.icon:
                action.setIcon(self._theme.icon(command.icon, "on_accent" if command.id == _PRIMARY else "muted"))

    def menu_of(self, command_ids: Iterable[str | None], parent: QWidget) -> QMenu:
        menu = QMenu(parent)
        for command_id in command_ids:
            menu.addAction(self[command_id]) if command_id else menu.addSeparator()
        return menu

    def _show_tree_menu(self, point: QPoint) -> None:
        self.refresh()
        menu = self.menu_of((each for each in TREE_MENU if not each or self[each].isEnabled()), self._tree)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.popup(self._tree.viewport().mapToGlobal(point))
