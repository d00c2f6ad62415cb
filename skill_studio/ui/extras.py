"""The parts of the window that are loaded when first used, so that they cost the launch nothing."""

from functools import cached_property
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from skill_studio.ui.commands import MODEL_MENU

if TYPE_CHECKING:
    from skill_studio.ui.model.actions import ModelActions
    from skill_studio.ui.sharing.actions import SharingActions
    from skill_studio.ui.window import Window


class Extras:
    def __init__(self, window: "Window") -> None:
        self._window = window

    @cached_property
    def sharing(self) -> "SharingActions":
        from skill_studio.ui.sharing.actions import SharingActions

        window = self._window
        return SharingActions(
            window,
            window.library,
            window.workspace,
            window.folder_actions,
            window.theme,
            window.notices,
            window.fixing.fix_all,
        )

    @cached_property
    def model(self) -> "ModelActions":
        from skill_studio.ui.model.actions import ModelActions
        from skill_studio.ui.model.desk import Desk

        window = self._window
        desk = Desk(window, window.workspace, window.analysis, window.notices)
        window.closing.connect(desk.shut_down)
        return ModelActions(
            desk, window.playground, window.form.binding, window.theme, window.commands.menu_of(MODEL_MENU, window)
        )

    def history(self) -> QWidget:
        from skill_studio.ui.history.panel import HistoryPanel

        window = self._window
        panel = HistoryPanel(
            window.workspace, window.library, window.theme, window.notices, window.commands["new_version"].trigger
        )
        window.closing.connect(panel.shut_down)
        return panel

    def install_for(self, target_id: str) -> None:
        with self._window.notices.guard():
            self.sharing.install(target_id)

    def import_from(self, source: str) -> None:
        with self._window.notices.guard():
            self.sharing.import_from(source, self._window.file_actions.selected_parent)

    def new_version(self) -> None:
        from skill_studio.ui.history.version_dialog import VersionDialog

        VersionDialog(self._window, self._window.workspace, self._window.library).exec()

    def show_palette(self) -> None:
        from skill_studio.ui.picker import Palette

        Palette(self._window, self._window.theme, self._window.commands.available()).open()

    def show_finder(self, in_text: bool) -> None:
        from skill_studio.ui.picker import Finder

        window = self._window
        Finder(window, window.theme, window.link, window.workspace, in_text).open()

    def show_overview(self) -> None:
        from skill_studio.ui.overview.dialog import OverviewDialog
        from skill_studio.ui.overview.remedies import Remedies

        window = self._window
        remedies = Remedies(window.workspace, window.library, window.form.binding, window.file_actions, window.notices)
        OverviewDialog(window, window.link, window.library, window.workspace, window.theme, remedies).open()

    def prepare_offline(self) -> None:
        from skill_studio.ui.demo.offline_dialog import OfflineDialog

        OfflineDialog(self._window, self._window.link).open()
