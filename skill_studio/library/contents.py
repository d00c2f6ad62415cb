"""The files of a skill that are kept, compared and passed on: not its private ones, nor links that leave it."""

import hashlib
import os
import stat
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache, partial
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.app.private import is_litter, is_private
from skill_studio.library.discovery import files_of
from skill_studio.library.files import read_bytes
from skill_studio.skill.names import is_skill_file


@dataclass(frozen=True)
class Content:
    size: int
    mode: int
    read: Callable[[], bytes]

    @classmethod
    def of(cls, data: bytes, mode: int = 0o644) -> "Content":
        return cls(len(data), mode, lambda: data)

    def is_like(self, other: "Content") -> bool:
        same_bit = os.name == "nt" or not (self.mode ^ other.mode) & 0o100
        return self.size == other.size and same_bit and self.read() == other.read()


Contents = Mapping[str, Content]  # by path in the skill, with forward slashes


@dataclass
class LeftOut:
    private: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)  # to something outside, or to nothing

    @property
    def notes(self) -> list[str]:
        kinds = (
            (_("Left out as private: {files}"), self.private),
            (_("Left out as links that leave the skill: {files}"), self.links),
        )
        return [text.format(files=some_of(names)) for text, names in kinds if names]


def some_of(names: Iterable[str], most: int = 6) -> str:
    listed = list(names)
    return _(", ").join(listed[:most]) + "…" * (len(listed) > most)


def contents_of(skill: Path, left_out: LeftOut | None = None) -> dict[str, Content]:
    """A skill past the limits of a package, or with a folder that cannot be read, is refused."""
    names = files_of(skill, limits.PACKAGE_FILES + 1, trouble := list[str]())
    if trouble:
        raise StudioError(trouble[0])
    require_within_limits(skill.name, len(names), 0)
    contents = dict(own_files(skill, names, left_out or LeftOut()))
    require_within_limits(skill.name, len(contents), sum(content.size for content in contents.values()))
    return contents


def require_within_limits(name: str, files: int, size: int) -> None:
    if files > limits.PACKAGE_FILES:
        raise StudioError(
            _("{name} is past the limit of {count:,} files.").format(name=name, count=limits.PACKAGE_FILES)
        )
    if size > limits.PACKAGE_BYTES:
        message = _("{name} is past the limit of {limit} MB.")
        raise StudioError(message.format(name=name, limit=limits.PACKAGE_BYTES // limits.MB))


def own_files(skill: Path, names: Iterable[str], left_out: LeftOut) -> Iterator[tuple[str, Content]]:
    real_folder = cache(lambda inner: os.path.join(os.path.realpath(os.path.join(skill, inner)), ""))
    inside = real_folder("")
    for name in (name for name in names if not is_litter(name)):
        inner, _slash, base = name.rpartition("/")
        path = real_folder(inner) + base
        path = os.path.realpath(path) if os.path.islink(path) else path
        # SKILL.md is the skill wherever it is kept. Other links may lead to anything, a private file included.
        is_own = path.startswith(inside) or is_skill_file(name)
        if is_private(name) or (is_own and is_private(path.removeprefix(inside).replace(os.sep, "/"))):
            left_out.private.append(name)
            continue
        try:
            status = os.stat(path) if is_own else None
        except OSError:
            status = None
        if not status:
            left_out.links.append(name)
        elif stat.S_ISREG(status.st_mode):
            yield name, Content(status.st_size, status.st_mode & 0o777, partial(_read, path))


def evals_in(contents: Contents) -> dict[str, Content]:
    return {name: content for name, content in contents.items() if name.lower().startswith("evals/")}


def without_evals(contents: Contents) -> dict[str, Content]:
    return {name: content for name, content in contents.items() if not name.lower().startswith("evals/")}


def is_text(data: bytes) -> bool:
    return b"\0" not in data[:8000] or data.startswith((b"\xff\xfe", b"\xfe\xff"))


def fingerprint(contents: Contents) -> str:
    """It ignores what a system or a package changes on the way: line ends, modes, the spelling of accents, evals/."""
    whole = hashlib.sha256()
    names = {unicodedata.normalize("NFC", name): content for name, content in without_evals(contents).items()}
    for name in sorted(names):
        data = names[name].read()
        whole.update(name.encode(errors="surrogateescape") + b"\0")
        whole.update(hashlib.sha256(data.replace(b"\r\n", b"\n") if is_text(data) else data).digest())
    digits = whole.hexdigest()
    return f"{digits[:4]}-{digits[4:8]}"


def _read(path: str) -> bytes:
    return read_bytes(Path(path), limits.PACKAGE_BYTES)
