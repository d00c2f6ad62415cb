"""The open folders, and what the worker has found in them."""

import os
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from skill_studio.app.settings import Settings
from skill_studio.hosts.targets import user_folders
from skill_studio.library.discovery import Scan
from skill_studio.ui.state.watcher import Watcher
from skill_studio.ui.state.worker_link import WorkerLink
from skill_studio.worker import messages

_QUICK_LOOK_FOLDERS = 200


class Library(QObject):
    listed = Signal()
    summarised = Signal(tuple)  # of messages.Summary
    disk_changed = Signal(tuple)  # of paths; empty when anything may have changed

    def __init__(self, settings: Settings, link: WorkerLink, watcher: Watcher, parent: QObject) -> None:
        super().__init__(parent)
        self.contents: messages.Contents | None = None
        self.summaries: dict[str, messages.Summary] = {}
        self.waiting = 0
        self._settings = settings
        self._link = link
        self._watcher = watcher
        self._folders = messages.Folders((), ())
        link.replied.connect(self._on_reply)
        link.restarted.connect(lambda: link.send(self._folders))
        watcher.changed.connect(self.refresh)

    @property
    def roots(self) -> tuple[Path, ...]:
        return *self._folders.opened, *self._folders.of_agents

    @property
    def is_up_to_date(self) -> bool:
        return self.contents is not None and self.contents.folders == self._folders

    def open_folders(self, folders: list[Path]) -> None:
        """Add folders at the top of the tree. One that is in the tree already stays where it is."""
        known = [*map(Path, self._settings.folders), *self._folders.of_agents]
        new = [str(folder) for folder in dict.fromkeys(folders) if not any(map(folder.is_relative_to, known))]
        self._settings.folders = [*new, *self._settings.folders]
        self._tell_worker(always=True)

    def close_folder(self, folder: Path) -> None:
        self._settings.folders = [opened for opened in self._settings.folders if Path(opened) != folder]
        if folder in user_folders():
            self._settings.closed_folders.append(str(folder))
        self._tell_worker()

    def moved(self, old: Path, new: Path) -> None:
        """An open folder that was renamed stays open."""
        self._settings.folders = [str(new) if Path(folder) == old else folder for folder in self._settings.folders]

    def refresh(self, paths: tuple[Path, ...] = ()) -> None:
        self._tell_worker()
        self._link.send(messages.DiskChanged(paths))
        self.disk_changed.emit(paths)

    def skills(self) -> Iterator[Path]:
        return (
            group.parent / name for group in (self.contents.groups if self.contents else ()) for name in group.skills
        )

    def first_skill(self, below: Path | None = None) -> Path | None:
        return next((skill for skill in self.skills() if below is None or skill.is_relative_to(below)), None)

    def namesakes_of(self, skill: Path) -> list[Path]:
        names = {folder: summary.name for folder, summary in self.summaries.items()}
        name = names.get(str(skill), skill.name)
        return [other for other in self.skills() if other.name == skill.name or names.get(str(other)) == name]

    def covers(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self.roots))

    def holds(self, skill: Path) -> bool:
        groups = self.contents.groups if self.contents else ()
        parent = skill.parent
        return any(group.parent == parent and skill.name in group.skills for group in groups)

    def _tell_worker(self, always: bool = False) -> None:
        # A folder on a drive that is not there today stays in the settings.
        opened = tuple(Path(folder) for folder in self._settings.folders if os.path.isdir(folder))
        of_agents = tuple(
            folder for folder in user_folders() if str(folder) not in self._settings.closed_folders or folder in opened
        )
        folders = messages.Folders(opened, of_agents)
        if always or folders != self._folders:
            self._folders = folders
            self._link.send(folders)

    def _on_reply(self, reply: object) -> None:
        if isinstance(reply, messages.Contents):
            self.contents = reply
            self.listed.emit()
            self._watcher.watch("library", reply.watched)
        elif isinstance(reply, messages.Summaries):
            self.summaries.update((summary.folder, summary) for summary in reply.skills)
            self.waiting = reply.waiting
            self.summarised.emit(reply.skills)


def first_skill_nearby(folder: Path) -> Path | None:
    """A quick look, so that there is a skill to edit before the worker has started."""
    search = Scan(folder)
    for _step in islice(search.steps(), _QUICK_LOOK_FOLDERS):
        if search.skills:
            return search.skills[0].folder
    return None
