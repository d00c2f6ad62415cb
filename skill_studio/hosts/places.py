"""Whether an agent looks in the folder where a skill lies, and where it should go if not."""

import os
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _
from skill_studio.hosts.targets import Target


@dataclass(frozen=True)
class Place:
    project: Path | None  # None for the user's own folders, which apply in every project
    depth: int  # 1 for a skill right in the skills folder


def place_for(target: Target, parent: Path) -> Place | None:
    """Where the skills in `parent` stand among the folders that the target reads; None if outside all of them."""
    return _place(target, parent, tuple(target.home_folder(folder) for folder in target.user))


@lru_cache(maxsize=4096)
def _place(target: Target, parent: Path, user_folders: tuple[Path, ...]) -> Place | None:
    for folder in user_folders:
        if parent.is_relative_to(folder):
            return Place(None, len(parent.parts) - len(folder.parts) + 1)
    for depth, folder in enumerate((parent, *parent.parents), 1):
        for read in target.project:
            if folder.as_posix().endswith(f"/{read}"):
                return Place(folder.parents[read.count("/")], depth)
    return None


def why_not_found(target: Target, skill: Path) -> str:
    """Why the target would not come across the skill, or "" if it would."""
    if not target.project:
        return ""
    place = place_for(target, skill.parent)
    if place and place.depth <= (target.depth or place.depth):
        return ""
    if place:
        message = _(
            "{agent} does not look this far below its skills folder. Move the skill up, right into that folder."
        )
        return message.format(agent=target.title)
    if (
        target.id == "claude-code"
        and skill.parent.name == "skills"
        and os.path.isdir(skill.parent.parent / ".claude-plugin")
    ):
        return ""
    message = _(
        "{agent} does not read this folder. That is fine while you write the skill. "
        "To use it, copy or link its folder into {project} in a project, or into {user} for all projects."
    )
    return message.format(
        agent=target.title, project=target.project[0], user=shorten(target.home_folder(target.user[0]))
    )
