"""Finding the skills in a folder, and the files in a skill."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.atomic import TEMPORARY_SUFFIX
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _
from skill_studio.app.private import TOOL_FILES, TOOL_FOLDERS
from skill_studio.skill.names import DOUBTFUL_SPELLINGS, SKILL_FILE, is_skill_file

_JUNCTION = 0xA0000003


@dataclass(frozen=True)
class FoundSkill:
    folder: Path
    file_name: str = SKILL_FILE

    @property
    def file(self) -> Path:
        return self.folder / self.file_name


@dataclass
class Scan:
    """A search of one folder, which its caller can take a step at a time."""

    root: Path
    skills: list[FoundSkill] = field(default_factory=list)
    folders: list[str] = field(default_factory=list)  # every folder entered
    trouble: list[str] = field(default_factory=list)  # why some skills may be missing
    _holders: set[str] = field(default_factory=set)

    def steps(self) -> Iterator[None]:
        for folder, names in _walk(self.root, self.trouble):
            if len(self.folders) >= limits.SCAN_FOLDERS:
                message = _("The search of {path} stopped at the limit of {count:,} folders. Open a smaller folder.")
                self.trouble.append(message.format(path=self.root, count=limits.SCAN_FOLDERS))
                return
            self.folders.append(folder)
            if name := self._skill_file(folder, names):
                self.skills.append(FoundSkill(Path(folder), name))
                self._holders.add(folder)
            yield

    def _skill_file(self, folder: str, names: list[str]) -> str | None:
        if SKILL_FILE in names:
            return SKILL_FILE
        misspelt = [name for name in names if is_skill_file(name) and _could_be_a_skill(folder, name)]
        if not misspelt:
            return None
        # Inside a skill, references/skill.md is just a reference.
        is_inside = any(str(above) in self._holders for above in Path(folder).parents)
        return None if is_inside and Path(folder).parent.name != "skills" else misspelt[0]


def _could_be_a_skill(folder: str, name: str) -> bool:
    if name.lower() not in DOUBTFUL_SPELLINGS:
        return True
    try:
        if not os.path.isfile(path := os.path.join(folder, name)):
            return False
        with open(path, "rb") as file:
            start = file.read(2048)
    except OSError:
        return False
    return b"---" in start[:8] and b"\nname:" in start and b"\ndescription:" in start


def scan(root: Path) -> Scan:
    search = Scan(root)
    for _step in search.steps():
        pass
    return search


def folder_of(path: Path) -> Path:
    """The folder to search for a path that the user gave: a folder, or a skill's file."""
    # Not resolved: the folder that holds a link decides which agent reads the skill.
    path = Path(os.path.abspath(path.expanduser()))
    if os.path.isdir(path):
        return path
    if not os.path.lexists(path):
        raise StudioError(_("{path} does not exist.").format(path=path))
    if not is_skill_file(path.name):
        raise StudioError(_("{path} is neither a folder nor a SKILL.md.").format(path=path))
    return path.parent


def skill_at(path: Path) -> FoundSkill:
    """The skill whose own folder or SKILL.md this is."""
    search = Scan(folder_of(path))
    next(search.steps(), None)
    if not search.skills:
        raise StudioError("\n".join(search.trouble) or _("There is no SKILL.md in {path}.").format(path=search.root))
    return search.skills[0]


def skill_holding(file: Path) -> FoundSkill | None:
    """The innermost skill that a file is part of."""
    for folder in Path(os.path.abspath(file)).parents:
        search = Scan(folder)
        next(search.steps(), None)
        if search.skills:
            return search.skills[0]
    return None


def files_of(folder: Path, most: int = limits.LISTED_FILES, trouble: list[str] | None = None) -> tuple[str, ...]:
    """A skill's files as relative paths with forward slashes, SKILL.md first."""
    files: list[str] = []
    cut = len(os.path.join(folder, ""))
    for count, (inner, names) in enumerate(_walk(folder, [] if trouble is None else trouble)):
        prefix = os.path.join(inner, "")[cut:].replace(os.sep, "/")
        files += [prefix + name for name in names]
        if max(count, len(files)) >= most:
            break
    return tuple(sorted(files, key=lambda file: (file != SKILL_FILE, not is_skill_file(file)))[:most])


def _walk(root: Path, trouble: list[str]) -> Iterator[tuple[str, list[str]]]:
    """Each folder with the names of its files, in order. Links are followed unless they lead back up."""
    pending: list[tuple[str, tuple[str, ...]]] = [(str(root), (os.path.join(os.path.realpath(root), ""),))]
    while pending:
        folder, trail = pending.pop()  # the trail has the real path of this folder, and of each link's holder
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: (entry.name.lower(), entry.name))
        except OSError as error:
            trouble.append(_("{path} cannot be searched: {cause}.").format(path=folder, cause=cause(error)))
            continue
        names, inner = [], []
        for entry in entries:
            if not _is_folder(entry):
                if entry.name not in TOOL_FILES and not entry.name.endswith(TEMPORARY_SUFFIX):
                    names.append(entry.name)
            elif entry.name in TOOL_FOLDERS or entry.name.endswith(TEMPORARY_SUFFIX):
                continue
            elif not is_link(entry):
                inner.append((entry.path, (*trail[:-1], f"{trail[-1]}{entry.name}{os.sep}")))
            else:
                real = os.path.join(os.path.realpath(entry.path), "")
                if not any(visited.startswith(real) for visited in trail):
                    inner.append((entry.path, (*trail, real)))
        if "pyvenv.cfg" not in names or folder == str(root):
            yield folder, names
            pending += reversed(inner)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link to itself
        return False


def is_link(entry: os.DirEntry[str] | Path) -> bool:
    # A Windows junction is a reparse point, but no symlink. OneDrive's files are reparse points of other kinds.
    return entry.is_symlink() or (
        os.name == "nt" and os.path.lexists(entry) and getattr(os.lstat(entry), "st_reparse_tag", 0) == _JUNCTION
    )
