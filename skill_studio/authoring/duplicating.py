"""A copy of a skill under another name."""

from pathlib import Path

from skill_studio.app.progress import Progress
from skill_studio.library.contents import LeftOut, contents_of
from skill_studio.library.naming import folder_for, named
from skill_studio.library.operations import require_free
from skill_studio.library.placing import place_new
from skill_studio.running.setups import mark_imported, untried_imports


def duplicate(skill: Path, name: str, progress: Progress) -> tuple[Path, LeftOut]:
    folder, left_out = folder_for(skill.parent, name), LeftOut()
    require_free(folder)
    place_new(folder, named(contents_of(skill, left_out), folder.name), progress)
    if untried_imports([skill]):
        mark_imported(folder)
    return folder, left_out
