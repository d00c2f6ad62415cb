"""The copies of a skill on this machine, and how each stands to it."""

import contextlib
import os
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import data_folder
from skill_studio.app.i18n import _
from skill_studio.app.json_store import table_in, update_store
from skill_studio.hosts.targets import user_folders
from skill_studio.library.contents import contents_of, fingerprint
from skill_studio.library.discovery import skill_at
from skill_studio.library.files import read_skill, real_path
from skill_studio.library.history import snapshots_of
from skill_studio.skill.versions import compare_versions, version_in

FORMAT = 1


class Relation(StrEnum):
    LINKED = "linked"
    SAME = "same"
    OLDER = "older"
    NEWER = "newer"
    EDITED = "edited"

    @property
    def word(self) -> str:
        return (_("linked"), _("same"), _("older"), _("newer"), _("edited"))[list(Relation).index(self)]


@dataclass(frozen=True)
class Copy:
    folder: Path
    relation: Relation
    version: str = ""
    fingerprint: str = ""
    is_untouched: bool = False  # it is known to hold nothing that the skill has not had

    @property
    def identity(self) -> str:
        parts = (
            _("version {version}") if self.version else "",
            _("fingerprint {fingerprint}") if self.fingerprint else "",
        )
        return " · ".join(filter(None, parts)).format(version=self.version[:24], fingerprint=self.fingerprint)


def copy_at(folder: Path) -> Copy:
    """A skill as it stands to itself."""
    try:
        version = version_in(read_skill(skill_at(folder)).frontmatter)
        return Copy(folder, Relation.SAME, version, fingerprint(contents_of(folder)), True)
    except StudioError:
        return Copy(folder, Relation.EDITED)


def compared(skill: Copy, folder: Path) -> Copy:
    other = copy_at(folder)
    relation, is_untouched = _relation(skill, other)
    return Copy(folder, relation, other.version, other.fingerprint, is_untouched)


def _relation(skill: Copy, other: Copy) -> tuple[Relation, bool]:
    if real_path(other.folder) == real_path(skill.folder):
        return Relation.LINKED, True
    if other.fingerprint == skill.fingerprint != "":
        return Relation.SAME, True
    order = compare_versions(other.version, skill.version)
    if order <= 0 and _is_a_past_of(other, skill):
        return Relation.OLDER, True
    if order > 0 or (order == 0 and _is_a_past_of(skill, other)):
        return Relation.NEWER, False
    installed_as = _installs().get(str(real_path(other.folder)), {}).get("fingerprint", other.fingerprint)
    return Relation.OLDER if order < 0 and installed_as == other.fingerprint else Relation.EDITED, False


def _is_a_past_of(earlier: Copy, later: Copy) -> bool:
    record = _installs().get(str(real_path(earlier.folder)), {})
    if (record.get("source"), record.get("fingerprint")) == (str(real_path(later.folder)), earlier.fingerprint):
        return True
    with contextlib.suppress(StudioError):
        # What an install wrote over is in the history too, but it was lost there and not built on.
        pasts = (each for each in snapshots_of(later.folder) if each.is_whole and each.reason != "replace")
        return any(past.fingerprint == earlier.fingerprint for past in pasts)
    return False


def copies_of(skill: Copy, namesakes: Iterable[Path] = ()) -> list[Copy]:
    """Those in the agents' own folders, those that the studio installed, and `namesakes` from the open library."""
    names = dict.fromkeys([skill.folder.name, read_skill(skill_at(skill.folder)).name])
    own, folders = real_path(skill.folder), list(namesakes)
    folders += [parent / name for parent in user_folders() for name in names if name == Path(name).name != ".."]
    source = Path(str(_installs().get(str(own), {}).get("source", own)))
    folders += [source, *recorded_copies(own), *recorded_copies(source)]
    places = {place_of(folder): folder for folder in reversed(folders) if os.path.isdir(folder)}
    places.pop(place_of(skill.folder), None)
    return [compared(skill, folder) for folder in sorted(places.values())]


def recorded_copies(source: Path) -> list[Path]:
    return [Path(path) for path, record in _installs().items() if record.get("source") == str(source)]


def record_install(skill: Copy, folder: Path) -> None:
    record = {"source": str(real_path(skill.folder)), "fingerprint": skill.fingerprint}
    update_store(_file(), FORMAT, {"copies": _installs() | {str(place_of(folder)): record}})


def move_installs(old: Path, new: Path) -> None:
    """After a rename. Both are real paths."""
    installs = _installs()
    moved = {
        str(new) if path == str(old) else path: record
        | ({"source": str(new)} if record.get("source") == str(old) else {})
        for path, record in installs.items()
    }
    if moved != installs:
        update_store(_file(), FORMAT, {"copies": moved})


def place_of(folder: Path) -> Path:
    """One name for where it lies, which for a link is not where it leads."""
    return real_path(folder.parent) / folder.name


def _installs() -> dict[str, dict[str, object]]:
    return table_in(_file(), "copies")


def _file() -> Path:
    return data_folder() / "installs.json"
