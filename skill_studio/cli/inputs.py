"""Turning a command's paths into skills."""

import sys
from collections.abc import Sequence
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.cli.output import one_line
from skill_studio.library.discovery import FoundSkill, folder_of, scan, skill_at


def find_skills(paths: Sequence[Path]) -> tuple[list[FoundSkill], bool]:
    """The skills at or below the paths, and whether every folder could be searched."""
    skills: dict[FoundSkill, None] = {}
    complete = True
    for path in paths:
        folder = folder_of(path)
        if not path.expanduser().is_dir():
            skills[skill_at(path)] = None
            continue
        search = scan(folder)
        for trouble in search.trouble:
            print(f"skill-studio: {one_line(trouble)}", file=sys.stderr)
        if not search.skills:
            raise StudioError(_("There is no SKILL.md in or below {path}.").format(path=folder))
        skills.update(dict.fromkeys(search.skills))
        complete = complete and not search.trouble
    return list(skills), complete
