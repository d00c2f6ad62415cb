"""What can be done to the row that is selected: add to it, rename it, delete it, find it on disk."""

import sys
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QProcess, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QFileDialog

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library import operations
from skill_studio.skill.names import is_skill_file
from skill_studio.ui.dialogs import NameDialog, confirm
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.watcher import Watcher
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.tree.rows import FileRow, GroupRow
from skill_studio.ui.tree.view import SkillTree


class FileActions:
    def __init__(self, tree: SkillTree, workspace: Workspace, library: Library, watcher: Watcher) -> None:
        self._tree = tree
        self._workspace = workspace
        self._library = library
        self._watcher = watcher

    @property
    def selected(self) -> Path | None:
        """The selected file or skill folder; None on a heading."""
        row = self._tree.currentItem()
        if isinstance(row, GroupRow):
            return None
        return row.skill / row.file if isinstance(row, FileRow) else self._workspace.skill

    @property
    def selected_root(self) -> Path | None:
        """The open folder that the selection was found in."""
        row = self._tree.currentItem()
        while row and not isinstance(row, GroupRow):
            row = row.parent()
        return row.group.root if isinstance(row, GroupRow) else None

    @property
    def selected_parent(self) -> Path | None:
        """The folder of skills that the selection is in."""
        row, skill = self._tree.currentItem(), self._workspace.skill
        return row.group.parent if isinstance(row, GroupRow) else skill.parent if skill else None

    def new_file(self) -> None:
        skill, file = self._skill(), self._workspace.file

        def create(name: str) -> None:
            path = operations.path_inside(skill, name)
            operations.create_file(path)
            self._show_new(skill, path)

        prompt = _("The file's path in {skill}, such as references/guide.md or scripts/run.py:")
        NameDialog(
            self._tree, _("New file"), prompt.format(skill=skill.name), file[: file.rfind("/") + 1], create
        ).exec()

    def add_files(self) -> None:
        skill = self._skill()
        chosen, _filter = QFileDialog.getOpenFileNames(self._tree, _("Add files to {skill}").format(skill=skill.name))
        for source in map(Path, chosen):
            path = skill / operations.usual_folder(source.name) / source.name
            operations.copy_file_in(source, path)
            self._show_new(skill, path)

    def rename(self) -> None:
        skill, old = self._skill(), self.selected
        if old:
            NameDialog(
                self._tree,
                _("Rename the file"),
                _("A path with another folder in it moves the file there."),
                old.relative_to(skill).as_posix(),
                lambda name: self._rename_file(old, operations.path_inside(skill, name)),
            ).exec()

    def delete(self) -> None:
        if self.selected:
            self.trash([self.selected])

    def trash(self, paths: Sequence[Path]) -> bool:
        from skill_studio.running.setups import end_grants

        details = [_("Unsaved changes will be lost.")] if any(map(self._workspace.unsaved, paths)) else []
        if self._skill() / self._workspace.skill_file in paths:
            details.append(_("Without its SKILL.md the folder would no longer be a skill."))
        question = _("Move {name} to the trash?").format(name=_(", ").join(path.name for path in paths))
        if not confirm(self._tree, question, " ".join(details), _("Move to &Trash")):
            return False
        for path in paths:
            self._watcher.release(path)
            try:
                if path.is_dir() and not path.is_symlink():
                    end_grants(path)
                if path.is_symlink() or path.exists():
                    operations.move_to_trash(path)
                self._workspace.close_below(path)
            finally:
                self._library.refresh((path,))
        return True

    def reveal(self) -> None:
        row = self._tree.currentItem()
        path = row.group.parent if isinstance(row, GroupRow) else self.selected
        if not path:
            return
        if sys.platform in ("win32", "darwin"):
            program, option = ("explorer", "/select,") if sys.platform == "win32" else ("open", "-R")
            opened = QProcess.startDetached(program, [option, str(path)])[0]
        else:
            opened = QDesktopServices.openUrl(QUrl.fromLocalFile(path if path.is_dir() else path.parent))
        if not opened:
            raise StudioError(_("No file manager could be started. It is at {path}.").format(path=path))

    def _skill(self) -> Path:
        assert self._workspace.skill
        return self._workspace.skill

    def _show_new(self, skill: Path, path: Path) -> None:
        self._library.refresh((path,))
        self._workspace.show(skill, path.relative_to(skill).as_posix())

    def _rename_file(self, old: Path, new: Path) -> None:
        if old == self._skill() / self._workspace.skill_file and (
            new.parent != old.parent or not is_skill_file(new.name)
        ):
            raise StudioError(_("Without its SKILL.md the folder would no longer be a skill."))
        self.move(old, new)

    def move(self, old: Path, new: Path) -> None:
        if str(old) == str(new):
            return
        self._watcher.release(old)
        try:
            operations.rename(old, new)
            self._workspace.moved(old, new)
            self._library.moved(old, new)
        finally:
            self._library.refresh((old, new))
