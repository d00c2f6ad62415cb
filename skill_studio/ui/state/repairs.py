"""Applies fixes in the window. Text goes to the document and the rest to the disk, together one undo step."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from skill_studio.app.errors import StudioError
from skill_studio.library.discovery import FoundSkill
from skill_studio.library.fixes import Fix
from skill_studio.library.staging import DiskChange, StagedSkill
from skill_studio.ui.state.document import Document
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.workspace import Workspace


class Repairs(QObject):
    def __init__(self, workspace: Workspace, library: Library, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._library = library
        workspace.disk_step_taken.connect(self._step)

    def apply(self, fix: Fix) -> None:
        from skill_studio.library.repairing import carry_out

        workspace = self._workspace
        assert workspace.skill
        # SKILL.md's history holds the step, so that is where Undo must be pressed.
        workspace.show(workspace.skill)
        unsaved = {document.file.path: document.text for document in workspace.unsaved()}
        staged = StagedSkill(FoundSkill(workspace.skill, workspace.skill_file), unsaved)
        staged.apply(fix)

        def write(text: str) -> None:
            self._follow(staged.disk_changes)
            if workspace.document:
                workspace.document.change(workspace.document.text, text)

        carry_out(staged, write)
        if not staged.text_is_edited:
            self._follow(staged.disk_changes)
        if staged.disk_changes and workspace.document:
            workspace.document.add_disk_step(staged.disk_changes, join=staged.text_is_edited)

    def _step(self, document: Document, changes: Sequence[DiskChange]) -> None:
        from skill_studio.library.repairing import change_disk

        try:
            change_disk(document.skill, changes)
        except StudioError as error:
            self._workspace.failed.emit(str(error))
        else:
            self._follow(changes)

    def _follow(self, changes: Sequence[DiskChange]) -> None:
        if (skill := self._workspace.skill) and changes:
            for change in changes:
                if change.before.name != change.after.name:
                    self._workspace.moved(skill / change.before.name, skill / change.after.name)
            self._library.refresh((skill,))
