"""Reading a skill's text files, and saving them without damage."""

import os
import stat
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.atomic import write_atomically
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _
from skill_studio.library.discovery import FoundSkill
from skill_studio.skill.frontmatter import Frontmatter, read_frontmatter
from skill_studio.skill.model import Skill
from skill_studio.skill.names import is_skill_file
from skill_studio.skill.stored_text import StoredText, decode, encode

_SNIFFED_BYTES = 8000


class ChangedOnDisk(StudioError):
    """Saving would overwrite what another program wrote."""


@dataclass(frozen=True)
class TextFile:
    """A file as it was last read or written."""

    path: Path
    data: bytes
    stored: StoredText

    @classmethod
    def of(cls, path: Path, data: bytes) -> "TextFile":
        return cls(path, data, decode(data))


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        status = os.stat(path)
        # Opening a pipe or a device would wait for ever.
        if not stat.S_ISREG(status.st_mode):
            raise StudioError(_("{name} is not an ordinary file.").format(name=path.name))
        if status.st_size > limit:
            message = _("{name} is {size:.1f} MB, and the limit is {limit} MB.")
            raise StudioError(message.format(name=path.name, size=status.st_size / limits.MB, limit=limit // limits.MB))
        return path.read_bytes()
    except OSError as error:
        if isinstance(error, FileNotFoundError) and os.path.islink(path):
            message = _("{name} is a link to {target}, which does not exist.")
            raise StudioError(message.format(name=path.name, target=os.readlink(path))) from None
        raise StudioError(_("{name} cannot be read: {cause}.").format(name=path.name, cause=cause(error))) from None


def size_limit(path: Path) -> int:
    return limits.SKILL_FILE_BYTES if is_skill_file(path.name) else limits.TEXT_FILE_BYTES


def read_text_file(path: Path) -> TextFile:
    file = TextFile.of(path, read_bytes(path, size_limit(path)))
    # Git's rule, and PDF's signature: a small PDF can be free of NUL bytes.
    looks_binary = "\0" in file.stored.text[:_SNIFFED_BYTES] or file.data.startswith(b"%PDF-")
    if looks_binary and not is_skill_file(path.name):
        raise StudioError(_("{name} is not a text file.").format(name=path.name))
    return file


def save_text_file(file: TextFile, text: str) -> TextFile:
    """Write `text` as `file` was written. A file that has been deleted is made again."""
    name = file.path.name
    if file.stored.garbled:
        raise StudioError(_("{name} is not UTF-8 text, so saving it here would damage it.").format(name=name))
    try:
        data = encode(file.stored, text)
    except UnicodeEncodeError:
        raise StudioError(_("{name} was not saved: it holds half of a character.").format(name=name)) from None
    if len(data) > size_limit(file.path):
        message = _("{name} was not saved: it would pass the limit of {limit} MB. Move part of it to another file.")
        raise StudioError(message.format(name=name, limit=size_limit(file.path) // limits.MB))
    on_disk = read_bytes(file.path, size_limit(file.path)) if os.path.exists(file.path) else None
    if on_disk not in (None, file.data, data):
        raise ChangedOnDisk(_("{name} was not saved: another program has changed it.").format(name=name))
    if on_disk != data:
        try:
            file.path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(file.path, data)
        except OSError as error:
            raise StudioError(_("{name} was not saved: {cause}.").format(name=name, cause=cause(error))) from None
    return TextFile.of(file.path, data)


def read_skill(found: FoundSkill, unsaved: Mapping[Path, str] | None = None) -> Skill:
    """The skill as it is on disk, or as `unsaved` has it under its real path. A broken one is still a skill."""
    try:
        stored, unreadable = decode(read_bytes(found.file, limits.SKILL_FILE_BYTES)), ""
    except StudioError as error:
        stored, unreadable = StoredText(""), str(error)
    if unsaved and (text := unsaved.get(real_path(found.file))) is not None:
        stored, unreadable = replace(stored, text=text), ""
    frontmatter = Frontmatter() if unreadable else read_frontmatter(stored.text)
    return Skill(found.folder, found.file_name, stored, frontmatter, unreadable)


def real_path(path: Path) -> Path:
    """One name for a file, however many links lead to it."""
    return Path(os.path.realpath(path))
