"""A skill as it would be with its unsaved text and some fixes, worked out without touching the disk."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.discovery import FoundSkill, files_of
from skill_studio.library.files import read_bytes, read_skill, real_path
from skill_studio.library.fixes import Create, Fix, MakeExecutable, Operation, Recode, Rename, Replace, SetField
from skill_studio.skill.editing import set_value
from skill_studio.skill.frontmatter import read_frontmatter
from skill_studio.skill.model import Skill
from skill_studio.skill.stored_text import StoredText, decode, encode


@dataclass(frozen=True)
class FileState:
    name: str
    data: bytes | None  # None when there is no such file
    mode: int = 0


@dataclass(frozen=True)
class DiskChange:
    before: FileState
    after: FileState


def undoing(changes: Sequence[DiskChange]) -> list[DiskChange]:
    return [DiskChange(change.after, change.before) for change in reversed(changes)]


class StagedSkill:
    def __init__(self, found: FoundSkill, unsaved: Mapping[Path, str] | None = None, read: Skill | None = None) -> None:
        """`read` is the skill, if it has just been read."""
        self.folder = found.folder
        self.skill = read or read_skill(found, unsaved)
        self.first_text = self.skill.text
        self.disk_changes: list[DiskChange] = []
        self.text_is_edited = False
        self._unsaved = unsaved or {}
        self._states: dict[str, FileState] = {}
        self._read: dict[str, bytes | None] = {}

    @cached_property
    def files(self) -> tuple[str, ...]:
        return files_of(self.folder)

    def data_of(self, name: str) -> bytes | None:
        """A file's bytes, for the checks; None if it is unreadable or past their limit."""
        if name not in self._read:
            try:
                self._read[name] = self._with_unsaved(name, self._data(name, limits.CHECKED_FILE_BYTES))
            except StudioError:
                self._read[name] = None
        return self._read[name]

    def stored(self, name: str) -> StoredText | None:
        data = self.data_of(name)
        return None if data is None else decode(data)

    def size_of(self, name: str) -> int:
        try:
            return os.stat(os.path.join(self.folder, name)).st_size
        except OSError:
            return 0

    def is_executable(self, name: str) -> bool:
        """Windows has no such bit, and so nothing to miss."""
        return os.name == "nt" or self.has_execute_bit(name)

    def has_execute_bit(self, name: str) -> bool:
        return bool(self._mode(name) & 0o100)

    def apply(self, fix: Fix) -> None:
        before, text, changes_before = self.skill, self.skill.text, len(self.disk_changes)
        for operation in fix.operations:
            if isinstance(operation, Replace | SetField):
                text = self._edited(text, operation)
            else:
                self._set_text(text)
                self._change_file(operation)
                text = self.skill.text
        broke = read_frontmatter(text).slips and not before.frontmatter.slips and before.frontmatter.closed
        if (broke and text != before.text) or (text == before.text and len(self.disk_changes) == changes_before):
            raise StudioError(_("This cannot be repaired safely for you. Nothing was changed."))
        self._set_text(text)

    def _edited(self, text: str, operation: Replace | SetField) -> str:
        if self.skill.stored.garbled or self.skill.unreadable:
            raise StudioError(_("The file cannot be edited until it is readable UTF-8 text."))
        if isinstance(operation, SetField):
            return set_value(text, operation.path, operation.value)
        end = operation.start + len(operation.old)
        if text[operation.start : end] != operation.old:
            raise StudioError(_("The text has changed since this fix was offered. Try again."))
        return text[: operation.start] + operation.new + text[end:]

    def _set_text(self, text: str) -> None:
        if text != self.skill.text:
            self.text_is_edited = True
            self.skill = replace(
                self.skill, stored=replace(self.skill.stored, text=text), frontmatter=read_frontmatter(text)
            )

    def _change_file(self, operation: Operation) -> None:
        assert not isinstance(operation, Replace | SetField)
        name = operation.file
        if isinstance(operation, Create):
            before, after = FileState(name, None), FileState(name, operation.text.encode())
        else:
            before = FileState(name, self._data(name, limits.TEXT_FILE_BYTES), self._mode(name))
            if isinstance(operation, Rename):
                after = replace(before, name=operation.new_name)
            elif isinstance(operation, MakeExecutable):
                # Whoever may read it may now run it.
                after = replace(before, mode=before.mode | (before.mode & 0o444) >> 2)
            else:
                after = replace(before, data=recoded(before.data or b"", operation))
        self.files = tuple(after.name if file == name else file for file in dict.fromkeys([*self.files, name]))
        self._states[after.name] = after
        self._read.pop(name, None)
        self.disk_changes.append(DiskChange(before, after))
        if name == self.skill.file_name:
            old, stored = self.skill, decode(after.data or b"")
            if old.text != decode(before.data or b"").text:
                stored = replace(stored, text=old.text)
            self.skill = replace(old, file_name=after.name, stored=stored, frontmatter=read_frontmatter(stored.text))

    def _data(self, name: str, limit: int) -> bytes:
        return self._states[name].data or b"" if name in self._states else read_bytes(self.folder / name, limit)

    def _mode(self, name: str) -> int:
        try:
            return self._states[name].mode if name in self._states else os.stat(self.folder / name).st_mode & 0o7777
        except OSError:
            return 0

    def _with_unsaved(self, name: str, data: bytes) -> bytes:
        text = self._unsaved.get(real_path(self.folder / name)) if self._unsaved else None
        return data if text is None else encode(decode(data), text.encode(errors="replace").decode())


def recoded(data: bytes, how: Recode) -> bytes:
    stored = decode(data)
    source, content = (how.source, data) if how.source else (stored.encoding, data[len(stored.bom) :])
    try:
        text = content.decode(source).lstrip("\ufeff")
    except UnicodeDecodeError:
        raise StudioError(_("{name} is not {encoding} text.").format(name=how.file, encoding=source.upper())) from None
    return (text.replace("\r\n", "\n") if how.unix_line_ends else text).encode()
