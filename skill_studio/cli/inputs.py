"""Turning a command's paths into skills."""

from collections.abc import Sequence
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.cli.output import complain
from skill_studio.library.discovery import FoundSkill, folder_of, scan, skill_at


def find_skills(paths: Sequence[Path]) -> tuple[dict[FoundSkill, Path], bool]:
    """The skills at or below the paths, each with the path that it was found in; and whether all could be searched."""
    skills: dict[FoundSkill, Path] = {}
    complete = True
    for path in paths:
        folder = folder_of(path)
        if not path.expanduser().is_dir():
            skills.setdefault(skill_at(path), folder)
            continue
        search = scan(folder)
        for trouble in search.trouble:
            complain(trouble)
        if not search.skills:
            raise StudioError(_("There is no SKILL.md in or below {path}.").format(path=folder))
        skills.update(dict.fromkeys(search.skills, folder))
        complete = complete and not search.trouble
    return skills, complete
