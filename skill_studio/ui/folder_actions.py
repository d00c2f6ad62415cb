"""Opening and closing folders, and choosing the skill to show when they change."""

import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _
from skill_studio.library.discovery import folder_of, skill_holding
from skill_studio.library.samples import FIRST_SAMPLE, copy_samples
from skill_studio.ui.dialogs import ask_to_save, confirm
from skill_studio.ui.notices import Notices
from skill_studio.ui.state.library import Library, first_skill_nearby
from skill_studio.ui.state.workspace import Workspace


class FolderActions:
    def __init__(self, parent: QWidget, workspace: Workspace, library: Library, notices: Notices) -> None:
        self._parent = parent
        self._workspace = workspace
        self._library = library
        self._notices = notices
        self._awaited: Path | None = None  # a folder whose first skill lies too deep for a quick look
        self._trouble: tuple[str, ...] = ()
        library.listed.connect(self._follow_listing)

    def open(self, folders: Sequence[Path]) -> None:
        self._library.open_folders(list(folders))
        if skill := next(filter(None, map(first_skill_nearby, folders)), None):
            self._workspace.show(skill)
        elif folders:
            self._awaited = folders[0]

    def show_new(self, *skills: Path) -> None:
        """Skills that the studio has just written, which may lie outside every open folder."""
        self._library.refresh(skills)
        self._library.open_folders([skills[0].parent if len(skills) > 1 else skills[0]])
        self._workspace.show(skills[0])

    def saved_skill(self) -> Path | None:
        """The current skill, once what is on disk is what is on screen; None if the user goes back."""
        skill = self._workspace.skill
        self._workspace.typing_ends.emit()
        if not skill or not (unsaved := self._workspace.unsaved(skill)):
            return skill
        agreed = confirm(
            self._parent, _("Save your changes first?"), _("This works on the skill as it is saved."), _("Save")
        )
        return skill if agreed and self._workspace.save(unsaved) else None

    def choose(self) -> None:
        start = self._workspace.skill.parent if self._workspace.skill else Path.home()
        if chosen := QFileDialog.getExistingDirectory(
            self._parent, _("Open a skill, or a folder with skills"), str(start)
        ):
            self.open([Path(chosen)])

    def open_samples(self) -> None:
        folder = copy_samples()
        self._library.open_folders([folder])
        self._workspace.show(folder / FIRST_SAMPLE)

    def open_dropped(self, paths: Sequence[Path]) -> None:
        """A folder is opened; any file of a skill opens that skill, on that file."""
        for path in paths:
            skill = None if path.is_dir() else skill_holding(path)
            self.open([skill.folder if skill else folder_of(path)])
            if skill:
                self._workspace.show(skill.folder, path.relative_to(skill.folder).as_posix())

    def close(self, root: Path | None) -> None:
        if root and self.settle_unsaved(root):
            self._workspace.close_below(root)
            self._library.close_folder(root)

    def settle_unsaved(self, below: Path | None = None) -> bool:
        """Ask what to do with unsaved work. False if the user goes back, or a save fails."""
        self._workspace.typing_ends.emit()
        for document in self._workspace.unsaved(below):
            document.settle()
        unsaved = self._workspace.unsaved(below)
        if not unsaved:
            return True
        save = ask_to_save(self._parent, [f"{document.skill.name}/{document.name}" for document in unsaved])
        return save is False or (save is True and self._workspace.save(unsaved))

    def _follow_listing(self) -> None:
        library, workspace = self._library, self._workspace
        assert library.contents
        trouble, news = library.contents.trouble, ""
        if trouble and trouble != self._trouble:
            news = trouble[-1]
        self._trouble = trouble
        if self._awaited and library.is_up_to_date:
            awaited, self._awaited = self._awaited, None
            if skill := library.first_skill(awaited):
                workspace.show(skill)
            elif not self._trouble:
                news = _("There is no SKILL.md in or below {path}.").format(path=shorten(awaited))
        skill = workspace.skill
        if not skill or not (
            library.holds(skill) or workspace.unsaved(skill) or os.path.lexists(skill / workspace.skill_file)
        ):
            workspace.show(library.first_skill())
        if news:
            self._notices.tell(news, "warning")
