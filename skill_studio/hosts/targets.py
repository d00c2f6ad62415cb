"""The places where a skill must work, read from resources/hosts.yaml."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

import yaml

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import RESOURCES, demo_folder, home_folder
from skill_studio.app.i18n import N_, _

# The two labels that are words and not product names.
N_("the open spec")
N_("a home-grown agent")


@dataclass(frozen=True, eq=False)
class Target:
    """One entry of hosts.yaml, whose header explains the keys."""

    id: str
    label: str
    source: str
    own_folders: list[str] = field(default_factory=list)
    project: list[str] = field(default_factory=list)
    user: list[str] = field(default_factory=list)
    home_variable: Mapping[str, str] = field(default_factory=dict)
    fields: list[str] = field(default_factory=list)
    names: str = "(?s:.+)"
    refuses: Mapping[str, str] = field(default_factory=dict)
    suffers: Mapping[str, str] = field(default_factory=dict)
    also_reads: list[str] = field(default_factory=list)
    mends_first: str = ""
    mends_colon_in: str = ".*"
    depth: int | None = None
    same_name: str = ""
    tools: str = ""
    substitutes: list[str] = field(default_factory=list)
    listing: Mapping[str, Any] = field(default_factory=dict)

    @property
    def title(self) -> str:
        """The label, to stand on its own."""
        label = _(self.label)
        return label if "." in label else label[0].upper() + label[1:]

    def home_folder(self, folder: str) -> Path:
        """Where one of its user folders is on this machine."""
        first, _slash, rest = folder.partition("/")
        for variable, replaced in self.home_variable.items():
            if first == replaced and os.environ.get(variable) and not demo_folder():
                return Path(os.environ[variable], rest).expanduser().absolute()
        return home_folder() / folder


@cache
def facts() -> dict[str, Any]:
    loaded: dict[str, Any] = yaml.load((RESOURCES / "hosts.yaml").read_bytes(), Loader=yaml.CSafeLoader)
    return loaded


@cache
def all_targets() -> dict[str, Target]:
    return {target_id: Target(target_id, **entry) for target_id, entry in facts()["targets"].items()}


def targets_named(ids: Iterable[str]) -> tuple[Target, ...]:
    try:
        return tuple(all_targets()[target_id] for target_id in dict.fromkeys(name.lower() for name in ids))
    except KeyError as error:
        message = _("There is no target called “{name}”. The targets are: {names}.")
        raise StudioError(message.format(name=error.args[0], names=", ".join(all_targets()))) from None


def listed(targets: Iterable[Target]) -> str:
    """Their labels for a sentence: "Codex, Cursor and Kimi Code"."""
    *others, last = (_(target.label) for target in targets)
    return _("{others} and {last}").format(others=_(", ").join(others), last=last) if others else last


def default_targets(parent: Path) -> tuple[Target, ...]:
    """The targets of the skills in `parent`, when the user has chosen none."""
    owner = folder_owner(parent)
    return (owner,) if owner else targets_named(facts()["default_targets"])


def folder_owner(folder: Path) -> Target | None:
    """The agent whose own skills folder this is, or lies in. The innermost counts."""
    path, owner, depth = f"{folder.as_posix()}/", None, -1
    for target in all_targets().values():
        for own in target.own_folders:
            found = path.rfind(f"/{own}/")
            if target.home_variable and folder.is_relative_to(moved := target.home_folder(own)):
                found = max(found, len(moved.as_posix()) - len(own) - 1, 0)
            if found > depth:
                owner, depth = target, found
    return owner


def user_folders() -> list[Path]:
    """The agents' personal skills folders that exist on this machine."""
    folders = (target.home_folder(folder) for target in all_targets().values() for folder in target.user)
    return [folder for folder in dict.fromkeys(folders) if os.path.isdir(folder)]


def is_installed(target: Target) -> bool:
    return any(os.path.isdir(target.home_folder(own).parent) for own in target.own_folders if own in target.user)
