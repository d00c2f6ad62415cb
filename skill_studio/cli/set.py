"""`skill-studio set`."""

import argparse
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.cli.output import complain
from skill_studio.hosts.fields import shape_at
from skill_studio.library.discovery import skill_at
from skill_studio.library.files import read_text_file
from skill_studio.library.saving import save_in_skill
from skill_studio.skill.fields import set_field, version_path
from skill_studio.skill.frontmatter import Frontmatter, read_frontmatter


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser("skill-studio set", description=_("Change one field, and nothing else."))
    parser.add_argument("skill", type=Path, metavar="SKILL", help=_("the skill's folder or its SKILL.md"))
    parser.add_argument("key", metavar="KEY", help=_("a field such as description, or metadata.author"))
    parser.add_argument("value", metavar="VALUE", help=_("the new value; an empty one removes an optional field"))
    if len(words) == 3:
        # Taken as they are, so that a value may start with a hyphen.
        skill, key, value = Path(words[0]), words[1], words[2]
    else:
        options = parser.parse_args(words)
        skill, key, value = options.skill, options.key, options.value
    if not all(part.strip() for part in key.split(".")):
        parser.error(_("KEY must name a field"))

    found = skill_at(skill)
    file = read_text_file(found.file)
    frontmatter = read_frontmatter(file.stored.text)
    path = _path_of(frontmatter, key)
    text = set_field(file.stored.text, path, shape_at(frontmatter, path), value)
    if warning := save_in_skill(found.folder, found.file_name, file, text)[1]:
        complain(warning)
    return 0


def _path_of(frontmatter: Frontmatter, key: str) -> tuple[str, ...]:
    """Dots lead into nested fields, unless the key that is there has dots in it."""
    if key == "version":
        return version_path(frontmatter, top_level=True)
    return next(
        (path for path in ((key,), tuple(key.split(".", 1))) if frontmatter.fields.get(*path)), tuple(key.split("."))
    )
