"""A skill's name and its folder's, which go together."""

import re
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.contents import Content, Contents
from skill_studio.library.operations import path_inside
from skill_studio.skill.editing import set_value
from skill_studio.skill.names import is_skill_file
from skill_studio.skill.stored_text import decode, encode


def folder_for(parent: Path, typed: str) -> Path:
    """Where a skill goes that the user has called "Plant care"."""
    return path_inside(parent, re.sub(r"[\s/\\]+", "-", typed.strip()).lower())


def named(contents: Contents, name: str) -> dict[str, Content]:
    """The contents with another name in SKILL.md, and no other change."""
    renamed = dict(contents)
    for file in filter(is_skill_file, contents):
        stored = decode(contents[file].read())
        if stored.garbled:
            raise StudioError(_("The file cannot be edited until it is readable UTF-8 text."))
        renamed[file] = Content.of(encode(stored, set_value(stored.text, ["name"], name)), contents[file].mode)
        break
    return renamed
