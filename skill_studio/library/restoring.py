"""Bringing a skill back to one of its snapshots."""

import contextlib
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.progress import Progress
from skill_studio.library.contents import Content, contents_of
from skill_studio.library.history import Snapshot, contents_in, snapshots_of
from skill_studio.library.naming import named
from skill_studio.library.placing import place_over


def as_restored(skill: Path, snapshot: Snapshot) -> dict[str, Content]:
    """What the skill would hold. A name from before a rename is not brought back: the folder keeps its new one."""
    contents = contents_in(snapshot)
    if any(each.reason == "rename" and each.id >= snapshot.id for each in snapshots_of(skill)):
        with contextlib.suppress(StudioError):  # its fields were broken then, and come back as they were
            contents = named(contents, skill.name)
    # A snapshot of a very large skill says nothing of the files that it had no room for.
    return contents if snapshot.is_whole else contents_of(skill) | contents


def restore(skill: Path, snapshot: Snapshot, progress: Progress) -> tuple[Snapshot | None, list[str]]:
    """Returns the snapshot that undoes it, or None if nothing changed; and the files that it brought back."""
    contents = as_restored(skill, snapshot)
    added = [name for name in contents if not (skill / name).exists()]
    return place_over(skill, contents, "restore", progress, restoring=True), added


def undo_restore(skill: Path, before: Snapshot, added: list[str], progress: Progress) -> None:
    contents = {name: content for name, content in as_restored(skill, before).items() if name not in added}
    place_over(skill, contents, "restore", progress, restoring=True)
