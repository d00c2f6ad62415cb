"""The folders offered for a skill that is new or imported, likeliest first."""

from dataclasses import dataclass
from pathlib import Path

from skill_studio.app.folders import demo_folder, shorten
from skill_studio.app.i18n import _
from skill_studio.hosts.places import why_not_found
from skill_studio.hosts.targets import Target, all_targets, is_installed, listed

_MOST_NAMED = 4


@dataclass(frozen=True)
class Destination:
    title: str
    folder: Path


def agents() -> list[Target]:
    """The targets that read folders, with those on this machine first."""
    return sorted(
        (target for target in all_targets().values() if target.project), key=lambda each: not is_installed(each)
    )


def readers_of(parent: Path) -> list[Target]:
    return [target for target in agents() if not why_not_found(target, parent / "skill")]


def destinations(current: Path | None) -> list[Destination]:
    """`current` is the folder of skills that the user is working in. It comes first only if an agent reads it."""
    own = [
        Destination(_("{agent}, for all projects").format(agent=target.title), target.home_folder(target.user[0]))
        for target in agents()
    ]
    if not current or any(each.folder == current for each in own):
        return sorted(own, key=lambda each: each.folder != current)
    beside = Destination(_("Beside the open skill"), current)
    # Any folder called "skills" could be OpenClaw's, which says nothing unless that is on this machine.
    is_read = any(
        current.name != "skills" or current.parent.name.startswith(".") or is_installed(each)
        for each in readers_of(current)
    )
    return [beside, *own] if is_read or demo_folder() else [*own, beside]


def whereabouts(folder: Path) -> str:
    if readers := readers_of(folder.parent)[:_MOST_NAMED]:
        return _("It goes into {path}, where {agents} will find it.").format(
            path=shorten(folder), agents=listed(readers)
        )
    return _("It goes into {path}. No agent reads that folder, so install it when it is ready.").format(
        path=shorten(folder)
    )
