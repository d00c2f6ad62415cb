"""Noticing changes on disk."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QFileSystemWatcher, QObject, QTimer, Signal

from skill_studio.app import limits

_SETTLE_MS = 80
_PER_TURN = 100
_JUST_NOW_SECONDS = 3


class Watcher(QObject):
    changed = Signal(tuple)  # of paths
    overflowed = Signal()  # some paths go unwatched, for the system's limit or the studio's

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._wanted: dict[str, tuple[str, ...]] = {}
        self._watched: set[str] = set()
        self._changed: set[str] = set()
        self._to_add: list[str] = []
        self._to_remove: list[str] = []
        self._system = QFileSystemWatcher(self)
        self._system.fileChanged.connect(self._note)
        self._system.directoryChanged.connect(self._note)
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._report)
        self._catch_up = QTimer(self, interval=0)
        self._catch_up.timeout.connect(self._adjust_some)

    def watch(self, purpose: str, paths: Iterable[str]) -> None:
        """Replace the paths that are watched for one purpose."""
        self._wanted[purpose] = tuple(paths)
        if len(self._wanted[purpose]) >= limits.WATCHED_PATHS:
            self.overflowed.emit()
        self._plan()

    def release(self, path: Path) -> None:
        """Windows will not move a folder while something in it is watched."""
        inside = [watched for watched in self._watched if Path(watched).is_relative_to(path)]
        if inside:
            self._system.removePaths(inside)
            self._watched.difference_update(inside)

    def close(self) -> None:
        self._system.blockSignals(True)
        self._settle.stop()
        self._catch_up.stop()

    def _plan(self) -> None:
        # The shortest lists are those of the open files, which matter most.
        wanted = dict.fromkeys(path for paths in sorted(self._wanted.values(), key=len) for path in paths)
        self._to_add = [path for path in wanted if path not in self._watched]
        self._to_remove = list(self._watched - wanted.keys())
        self._catch_up.start()

    def _adjust_some(self) -> None:
        """Thousands of watches at once would stall the window."""
        adding, self._to_add = self._to_add[:_PER_TURN], self._to_add[_PER_TURN:]
        removing, self._to_remove = self._to_remove[:_PER_TURN], self._to_remove[_PER_TURN:]
        if removing:
            self._system.removePaths(removing)
            self._watched.difference_update(removing)
        if adding := [path for path in adding if os.path.exists(path)]:
            if any(os.access(path, os.R_OK) for path in set(self._system.addPaths(adding)) - self._watched):
                self._to_add = []
                self.overflowed.emit()
            self._watched.update(adding)
            # A change between the search that found a path and this moment would otherwise never be reported.
            for path in filter(_has_just_changed, adding):
                self._note(path)
        if not self._to_add and not self._to_remove:
            self._catch_up.stop()

    def _note(self, path: str) -> None:
        self._changed.add(path)
        if not self._settle.isActive():
            self._settle.start()

    def _report(self) -> None:
        changed, self._changed = self._changed, set()
        # Qt drops a file that has been replaced, as an atomic save does.
        self._watched = {*self._system.files(), *self._system.directories()}
        self._plan()
        self.changed.emit(tuple(map(Path, changed)))


def _has_just_changed(path: str) -> bool:
    try:
        return abs(time.time() - os.stat(path).st_mtime) < _JUST_NOW_SECONDS
    except OSError:
        return False
