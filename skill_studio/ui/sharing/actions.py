"""Install, pack and import, as the menus start them."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QMessageBox, QWidget

from skill_studio.app.folders import home_folder, shorten
from skill_studio.app.i18n import _, ngettext
from skill_studio.hosts.destinations import destinations
from skill_studio.hosts.targets import all_targets
from skill_studio.library.preferences import preferences_for
from skill_studio.sharing.importing import Delivery
from skill_studio.sharing.packing import UPLOAD, Package, plan_package, write_package
from skill_studio.ui.dialogs import message_box
from skill_studio.ui.folder_actions import FolderActions
from skill_studio.ui.notices import Notices
from skill_studio.ui.sharing.import_dialog import ImportDialog, SourceDialog
from skill_studio.ui.sharing.install_dialog import InstallDialog
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.waiting import patiently

_MOST_LISTED = 5


class SharingActions:
    def __init__(
        self,
        parent: QWidget,
        library: Library,
        workspace: Workspace,
        folders: FolderActions,
        theme: Theme,
        notices: Notices,
        repair_for: Callable[[str], object],
    ) -> None:
        self._parent = parent
        self._library = library
        self._workspace = workspace
        self._folders = folders
        self._theme = theme
        self._notices = notices
        self._repair_for = repair_for

    def install(self, target_id: str = "") -> None:
        if skill := self._folders.saved_skill():
            InstallDialog(
                self._parent,
                skill,
                target_id,
                self._library,
                self._workspace,
                self._theme,
                self._repair_for,
                self._folders.show_new,
            ).exec()

    def pack(self) -> None:
        skill = self._folders.saved_skill()
        if not skill or not (package := self._fit_package(skill, UPLOAD)):
            return
        kinds = f"{_('Skill packages')} (*.skill);;{_('Zip files')} (*.zip)"
        if chosen := QFileDialog.getSaveFileName(
            self._parent, _("Pack"), str(home_folder() / package.file_name), kinds
        )[0]:
            patiently(self._parent, _("Packing…"), lambda progress: write_package(package, Path(chosen), progress))
            done = _("Packed as {path}, fingerprint {fingerprint}.").format(
                path=shorten(Path(chosen)), fingerprint=package.fingerprint
            )
            notes = [*(f"▲ {problem.message}" for problem in package.problems[:_MOST_LISTED]), *package.left_out.notes]
            self._notices.tell("\n".join([done, *notes]), "warning" if package.problems else "")

    def import_from(self, source: str, beside: Path | None) -> None:
        """With no source, it asks for one."""
        targets, deliveries = preferences_for(destinations(beside)[0].folder).targets, list[Delivery]()

        def fetch(parent: QWidget, source: str) -> None:
            deliveries.append(
                patiently(parent, _("Looking inside…"), lambda progress: Delivery(source, targets, progress))
            )

        if source:
            fetch(self._parent, source)
        else:
            SourceDialog(self._parent, fetch).exec()
        for delivery in deliveries:
            with closing(delivery):
                ImportDialog(self._parent, delivery, beside, self._theme, self._show_imported).exec()

    def _show_imported(self, folders: list[Path]) -> None:
        self._folders.show_new(*folders)
        message = ngettext("Imported {count:,} skill.", "Imported {count:,} skills.", len(folders))
        self._notices.tell(message.format(count=len(folders)), "")

    def _fit_package(self, skill: Path, target_id: str) -> Package | None:
        package = patiently(
            self._parent, _("Checking…"), lambda _progress: plan_package(skill, all_targets()[target_id])
        )
        if not package.obstacles:
            return package
        lead = _("{name} was not packed:").format(name=package.name)
        box = message_box(self._parent, QMessageBox.Icon.Warning, lead, "\n\n".join(package.obstacles[:_MOST_LISTED]))
        role, repair, anyway = QMessageBox.ButtonRole.AcceptRole, None, None
        if any(problem.is_worth_offering for problem in package.problems):
            repair = box.addButton(_("Fix…"), role)
        if target_id == UPLOAD and not package.keys:
            anyway = box.addButton(_("Pack it, but not for claude.ai"), role)
        box.addButton(QMessageBox.StandardButton.Close)
        box.exec()
        box.deleteLater()
        if repair and box.clickedButton() is repair:
            self._repair_for(target_id)
        return self._fit_package(skill, "spec") if anyway and box.clickedButton() is anyway else None
