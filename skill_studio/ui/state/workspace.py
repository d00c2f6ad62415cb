"""The open files, and which of them is showing."""

import os
from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from skill_studio.app.errors import StudioError
from skill_studio.library.discovery import skill_at
from skill_studio.library.files import TextFile, read_text_file, real_path
from skill_studio.skill.names import SKILL_FILE, is_picture
from skill_studio.ui.state.document import Document
from skill_studio.ui.state.watcher import Watcher

_UNTOUCHED_KEPT = 30


class Workspace(QObject):
    about_to_switch = Signal()
    typing_ends = Signal()  # whatever is typed but not yet in a document must go there now
    disk_step_taken = Signal(Document, object)
    switched = Signal()
    skill_changed = Signal()
    edited = Signal(Document, object)  # and who made the edit
    state_changed = Signal(Document)
    saved = Signal(Document)
    closed = Signal(Document)
    failed = Signal(str)
    reveal = Signal(int, int)  # asks the editor to show a span of the current file

    def __init__(self, watcher: Watcher, parent: QObject) -> None:
        super().__init__(parent)
        self.skill: Path | None = None
        self.skill_file = SKILL_FILE
        self.file = ""  # within the skill
        self.document: Document | None = None  # None for a picture, or a file that cannot be edited
        self.refusal = ""  # why it cannot
        self.documents: dict[Path, Document] = {}  # by real path, the one shown longest ago first
        self._watcher = watcher

    @property
    def shows_skill_file(self) -> bool:
        return self.skill is not None and self.file == self.skill_file

    def unsaved(self, below: Path | None = None) -> list[Document]:
        return [document for document in self.documents.values() if document.dirty and document.is_below(below)]

    def has_unsaved(self, skill: str) -> bool:
        return any(str(folder) == skill for document in self.unsaved() for folder, _name in document.places)

    def show(self, skill: Path | None, file: str = "") -> None:
        """Show one of a skill's files, by default its SKILL.md."""
        self.typing_ends.emit()
        self.about_to_switch.emit()
        if skill != self.skill:
            self.skill_changed.emit()
        self.skill, self.document, self.refusal = skill, None, ""
        if skill:
            try:
                self.skill_file = skill_at(skill).file_name
            except StudioError:
                self.skill_file = SKILL_FILE
        self.file = (file or self.skill_file) if skill else ""
        if skill and not is_picture(self.file):
            try:
                self.document = self.open(skill, self.file)
            except StudioError as error:
                self.refusal = str(error)
        self.switched.emit()
        self._forget_untouched()

    def open(self, skill: Path, name: str, if_missing: TextFile | None = None) -> Document:
        """The file's one document, however many links lead to the file."""
        path = real_path(skill / name)
        if document := self.documents.get(path):
            self._follow(document)
        if document := self.documents.pop(path, None):
            document.skill, document.name = skill, name
            document.places.add((skill, name))
        else:
            file = if_missing if if_missing and not path.exists() else read_text_file(skill / name)
            document = self._adopt(Document(replace(file, path=path), skill, name, self))
        self.documents[path] = document
        self._watcher.watch("documents", (str(path) for file in self.documents for path in (file, file.parent)))
        return document

    def save(self, documents: list[Document]) -> bool:
        """Try every one, and report those that fail."""
        self.typing_ends.emit()
        failures = []
        for document in documents:
            try:
                warning = document.save()
            except StudioError as error:
                failures.append((document, str(error)))
            else:
                self.saved.emit(document)
                if warning:
                    self.failed.emit(warning)
        if failures:
            if all(document is not self.document for document, _message in failures):
                self.show(failures[0][0].skill, failures[0][0].name)
            self.failed.emit("\n".join(message for _document, message in failures))
        return not failures

    def save_for_running(self, skill: Path) -> bool:
        """A script, and what it reads, must be the ones on screen. It does not read SKILL.md."""
        return self.save([document for document in self.unsaved(skill) if document.name != SKILL_FILE])

    def follow_disk(self) -> None:
        showing = self.document
        for document in list(self.documents.values()):
            self._follow(document)
        if self.skill and (showing is not self.document or self._has_changed_kind()):
            self.show(self.skill, self.file if os.path.lexists(self.skill / self.file) else "")

    def close_below(self, path: Path) -> None:
        """Forget the documents at or below a path, unsaved edits included."""
        for document in self._below(path):
            elsewhere = {(skill, name) for skill, name in document.places if not (skill / name).is_relative_to(path)}
            if elsewhere and document.dirty and document.file.path.exists():
                document.places, (document.skill, document.name) = elsewhere, min(elsewhere)
                self.state_changed.emit(document)
            else:
                self._close(document)
        if self.skill and (self.skill / self.file).is_relative_to(path):
            self.show(None if self.skill.is_relative_to(path) else self.skill)

    def moved(self, old: Path, new: Path) -> None:
        """Follow a rename, with text and undo history."""

        def after(skill: Path, name: str) -> tuple[Path, str]:
            if skill.is_relative_to(old):
                return new / skill.relative_to(old), name
            path = new / (skill / name).relative_to(old) if (skill / name).is_relative_to(old) else skill / name
            return skill, path.relative_to(skill).as_posix()

        for document in self._below(old):
            self.closed.emit(self.documents.pop(document.file.path))
            document.skill, document.name = after(document.skill, document.name)
            document.places = {after(*place) for place in document.places}
            document.file = replace(document.file, path=real_path(document.skill / document.name))
            self.documents[document.file.path] = document
            self.state_changed.emit(document)
        if self.skill:
            self.show(*after(self.skill, self.file))

    def _below(self, path: Path | None) -> list[Document]:
        return [document for document in self.documents.values() if document.is_below(path)]

    def _has_changed_kind(self) -> bool:
        """Whether what could not be edited may be now, or a picture has gone."""
        assert self.skill
        return not self.document and (bool(self.refusal) or not os.path.exists(self.skill / self.file))

    def _adopt(self, document: Document) -> Document:
        document.edited.connect(lambda origin: self.edited.emit(document, origin))
        document.disk_step_taken.connect(lambda changes: self.disk_step_taken.emit(document, changes))
        document.state_changed.connect(lambda: self.state_changed.emit(document))
        return document

    def _follow(self, document: Document) -> None:
        try:
            document.follow_disk()
            gone = document.deleted
        except StudioError:
            gone = True
        if gone and not document.dirty:
            self._close(document)

    def _close(self, document: Document) -> None:
        if document is self.document:
            self.about_to_switch.emit()
            self.document = None
        self.closed.emit(self.documents.pop(document.file.path))
        document.deleteLater()

    def _forget_untouched(self) -> None:
        """Browsing through a library must not fill the memory. A file that has been edited keeps its history."""
        for document in list(self.documents.values())[:-_UNTOUCHED_KEPT]:
            if not (document.dirty or document.qt.isUndoAvailable() or document.qt.isRedoAvailable()):
                self._close(document)
