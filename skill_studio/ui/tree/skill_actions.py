"""What can be done to a whole skill: start one, duplicate it, rename it."""

from pathlib import Path

from PySide6.QtWidgets import QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _
from skill_studio.library.files import real_path
from skill_studio.skill.editing import set_value
from skill_studio.ui.dialogs import NameDialog
from skill_studio.ui.folder_actions import FolderActions
from skill_studio.ui.notices import Notices
from skill_studio.ui.state.worker_link import WorkerLink
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.tree.file_actions import FileActions


class SkillActions:
    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        link: WorkerLink,
        files: FileActions,
        folders: FolderActions,
        notices: Notices,
    ) -> None:
        self._parent = parent
        self._workspace = workspace
        self._link = link
        self._files = files
        self._folders = folders
        self._notices = notices

    def new(self) -> None:
        from skill_studio.ui.tree.new_skill_dialog import NewSkillDialog

        NewSkillDialog(self._parent, self._link, self._files.selected_parent, self._folders.show_new).exec()

    def duplicate(self) -> None:
        from skill_studio.authoring.duplicating import duplicate
        from skill_studio.ui.waiting import patiently

        if not (skill := self._folders.saved_skill()):
            return

        def copy(name: str) -> None:
            folder, left_out = patiently(self._parent, _("Copying…"), lambda progress: duplicate(skill, name, progress))
            self._folders.show_new(folder)
            advice = _("Give the copy a description of its own, or the two will compete for the same phrases.")
            self._notices.tell("\n".join([advice, *left_out.notes]), "")

        NameDialog(
            self._parent, _("Duplicate the skill"), _("The name of the copy:"), f"{skill.name}-copy", copy
        ).exec()

    def rename_selected(self) -> None:
        (self.rename if self._files.selected == self._workspace.skill else self._files.rename)()

    def rename(self) -> None:
        if skill := self._folders.saved_skill():
            prompt = _("The folder is renamed, and the skill's name with it. Its history is kept.")
            NameDialog(
                self._parent, _("Rename the skill"), prompt, skill.name, lambda name: self._rename(skill, name)
            ).exec()

    def _rename(self, old: Path, name: str) -> None:
        from skill_studio.library.naming import folder_for
        from skill_studio.sharing.renaming import follow_rename

        new, was_at = folder_for(old.parent, name), real_path(old)
        if old.is_symlink():
            raise StudioError(
                _("This is a link to {path}. Open that folder to rename the skill.").format(path=shorten(was_at))
            )
        document = self._workspace.open(old, self._workspace.skill_file)
        # Worked out first: if the name cannot be written, the folder keeps its name too.
        head = document.head[0]
        renamed = set_value(head, ["name"], new.name)
        self._files.move(old, new)
        if str(old) != str(new):
            with self._notices.guard():
                follow_rename(was_at, real_path(new))
        document.change(head, renamed)
        self._workspace.save([document])
