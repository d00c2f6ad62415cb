"""One open text file: the only copy of its text, with its undo history and its relation to the disk."""

import os
from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QTextCursor, QTextDocument
from PySide6.QtWidgets import QPlainTextDocumentLayout

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.files import ChangedOnDisk, TextFile, read_text_file
from skill_studio.library.saving import save_in_skill
from skill_studio.library.staging import DiskChange, undoing
from skill_studio.skill.edits import difference
from skill_studio.skill.frontmatter import Frontmatter, read_frontmatter
from skill_studio.ui.state.positions import Positions

_USUAL_HEAD = 4096


def raw_text(document: QTextDocument) -> str:
    """`toPlainText` would turn no-break spaces into spaces."""
    return document.toRawText().replace("\u2029", "\n")


class Document(QObject):
    edited = Signal(object)  # who made the edit; None for typing, undo and the disk
    state_changed = Signal()  # saved or not, in conflict, deleted
    disk_step_taken = Signal(object)  # an undo or redo needs these changes made on disk

    def __init__(self, file: TextFile, skill: Path, name: str, parent: QObject) -> None:
        super().__init__(parent)
        self.file = file
        self.skill = skill
        self.name = name  # within the skill
        self.places = {(skill, name)}  # links can give one file several
        self.rival: TextFile | None = None  # what another program wrote while there were unsaved edits
        self.deleted = False
        self.qt = QTextDocument(self)
        self.qt.setDocumentLayout(QPlainTextDocumentLayout(self.qt))
        self.qt.setPlainText(file.stored.text)
        self.qt.setModified(False)
        # Where the editor was, kept here so that each file has its own.
        self.cursor: QTextCursor | None = None
        self.scroll = 0
        self.folded: bool | None = None
        self.hidden_lines = 0
        self._text: str | None = None
        self._positions: Positions | None = None
        self._head: tuple[str, Frontmatter] | None = None
        self._origin: object = None
        self._restyling = False
        self._stepping = False
        self._disk_steps: dict[int, Sequence[DiskChange]] = {}  # by the length of the history just after each
        self._history_length = 0
        self._survived_loading = self.text == file.stored.text
        self.qt.contentsChange.connect(self._on_change)
        self.qt.modificationChanged.connect(self.state_changed)

    @property
    def text(self) -> str:
        if self._text is None:
            self._text = raw_text(self.qt)
        return self._text

    @property
    def positions(self) -> Positions:
        if self._positions is None:
            self._positions = Positions(self.text)
        return self._positions

    @property
    def head(self) -> tuple[str, Frontmatter]:
        """The text up to the body, and its frontmatter: all that the form needs, however long the file is."""
        if self._head is None:
            last_block = self.qt.findBlock(min(_USUAL_HEAD, self.qt.characterCount() - 1))
            cursor = QTextCursor(self.qt)
            cursor.setPosition(last_block.position() + last_block.length() - 1, QTextCursor.MoveMode.KeepAnchor)
            text = cursor.selectedText().replace("\u2029", "\n")
            frontmatter = read_frontmatter(text)
            if frontmatter.opening is not None and not (frontmatter.closed and frontmatter.body_start < len(text)):
                text, frontmatter = self.text, read_frontmatter(self.text)
            self._head = text[: frontmatter.body_start], frontmatter
        return self._head

    @property
    def dirty(self) -> bool:
        return self.qt.isModified()

    @property
    def read_only_reason(self) -> str:
        if self.file.stored.garbled:
            return _("This file is not saved as UTF-8, so some characters are wrong here. It is shown read-only.")
        return "" if self._survived_loading else _("Editing would damage this file, so it is shown read-only.")

    def is_below(self, path: Path | None) -> bool:
        return path is None or any((skill / name).is_relative_to(path) for skill, name in self.places)

    def cursor_over(self, start: int, end: int) -> QTextCursor:
        return self._select(self.positions, min(start, len(self.text)), min(end, len(self.text)))

    def change(self, old: str, new: str, origin: object = None, *, join: bool = False) -> None:
        """Turn the text's beginning, `old`, into `new` as one undo step, or as part of the previous one."""
        if old == new:
            return
        if self.read_only_reason:
            raise StudioError(self.read_only_reason)
        edit = difference(old, new)
        cursor = self._select(Positions(old[: edit.end]), edit.start, edit.end)
        self._origin = origin
        if join and self.dirty:
            cursor.joinPreviousEditBlock()
        else:
            cursor.beginEditBlock()
        cursor.insertText(edit.text)
        cursor.endEditBlock()
        self._origin = None

    def add_disk_step(self, changes: Sequence[DiskChange], join: bool) -> None:
        """Give changes on disk a place in the history. Qt's holds only edits, so the place is an edit of no effect."""
        cursor = QTextCursor(self.qt)
        cursor.movePosition(QTextCursor.MoveOperation.End)
        (cursor.joinPreviousEditBlock if join else cursor.beginEditBlock)()
        cursor.insertText(" ")
        cursor.deletePreviousChar()
        cursor.endEditBlock()
        self._disk_steps[self.qt.availableUndoSteps()] = changes
        self.settle()

    def step_history(self, forwards: bool, cursor: QTextCursor) -> None:
        before, self._stepping = self.qt.availableUndoSteps(), True
        (self.qt.redo if forwards else self.qt.undo)(cursor)
        after, self._stepping = self.qt.availableUndoSteps(), False
        if before != after and (changes := self._disk_steps.get(max(before, after))):
            self.settle()
            self.disk_step_taken.emit(changes if forwards else undoing(changes))

    def restyle(self, position: int, length: int) -> None:
        """Lay out again a stretch whose colours or folding changed. Qt reports that like an edit."""
        self._restyling = True
        self.qt.markContentsDirty(position, length)
        self._restyling = False

    def settle(self) -> None:
        """Typing something and deleting it again leaves nothing to save."""
        if self.dirty and not self.deleted and self.text == self.file.stored.text:
            self.qt.setModified(False)
        if self.rival and (not self.dirty or self.text == self.rival.stored.text):
            self.take_rival()

    def save(self) -> str:
        """Returns a warning, if all did not go well."""
        if self.read_only_reason:
            raise StudioError(self.read_only_reason)
        try:
            self.file, warning = save_in_skill(self.skill, self.name, self.file, self.text)
        except ChangedOnDisk:
            self.follow_disk()
            raise
        self.rival, self.deleted = None, False
        self.qt.setModified(False)
        self.state_changed.emit()
        return warning

    def follow_disk(self) -> None:
        """Take in an outside change, unless that would lose unsaved edits."""
        before = self.rival, self.deleted
        self.deleted = not os.path.exists(self.file.path)
        on_disk = self.file if self.deleted else read_text_file(self.file.path)
        self.rival = None if on_disk.data == self.file.data else on_disk
        if self.rival and (not self.dirty or self.text == self.rival.stored.text):
            self.take_rival()
        elif self.rival and self.rival.stored.text == self.file.stored.text:
            # Only its encoding or line ends changed, which no edit conflicts with.
            self.overrule_rival()
        elif before != (self.rival, self.deleted):
            self.state_changed.emit()

    def take_rival(self) -> None:
        """Show what is on disk. Undo brings back what was here."""
        assert self.rival
        garbled = self.file.stored.garbled
        self.file, self.rival = self.rival, None
        edit = difference(self.text, self.file.stored.text)
        if edit.text or edit.end > edit.start:
            cursor = self.cursor_over(edit.start, edit.end)
            cursor.beginEditBlock()
            cursor.insertText(edit.text)
            cursor.endEditBlock()
        self._survived_loading = self.text == self.file.stored.text
        if garbled or self.read_only_reason:
            self.qt.clearUndoRedoStacks()
            self._disk_steps.clear()
        self.qt.setModified(False)
        self.state_changed.emit()

    def overrule_rival(self) -> None:
        """Keep the edits: the next save replaces what is on disk."""
        assert self.rival
        # Unreadable bytes have no form worth keeping, so the file is written as it was before them.
        stored = self.file.stored if self.rival.stored.garbled else self.rival.stored
        self.file, self.rival = TextFile(self.file.path, self.rival.data, stored), None
        self.qt.setModified(True)
        self.state_changed.emit()

    def _select(self, positions: Positions, start: int, end: int) -> QTextCursor:
        cursor = QTextCursor(self.qt)
        cursor.setPosition(positions.to_qt(start))
        cursor.setPosition(positions.to_qt(end), QTextCursor.MoveMode.KeepAnchor)
        return cursor

    def _on_change(self, position: int, _removed: int, _added: int) -> None:
        if self._restyling:
            return
        self._text = self._positions = None
        if not self._stepping:
            # A new edit ends what could have been redone.
            self._disk_steps = {at: step for at, step in self._disk_steps.items() if at <= self._history_length}
        self._history_length = self.qt.availableUndoSteps()
        # A character is at most two units long, so an edit past this point is surely in the body.
        if self._head and not (self._head[1].closed and position > 2 * len(self._head[0])):
            self._head = None
        self.edited.emit(self._origin)
