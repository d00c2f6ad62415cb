"""`.skill-studio.yaml`: what a team has chosen for the skills below it."""

import os
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.hosts.targets import Target, default_targets, targets_named
from skill_studio.library.files import TextFile, read_text_file, save_text_file
from skill_studio.skill.editing import Value, set_value
from skill_studio.skill.edits import line_number
from skill_studio.skill.fields import shown_items
from skill_studio.skill.frontmatter import read_fields

FILE_NAME = ".skill-studio.yaml"


@dataclass(frozen=True)
class Preferences:
    file: Path  # where they are, or would be stored
    targets: tuple[Target, ...]
    chosen: bool = False  # the targets are the user's choice, not the default
    trouble: str = ""  # why the file could not be used
    silenced: frozenset[tuple[str, str]] = frozenset()  # a skill's path from the file ("" for all), and a rule

    def silenced_for(self, skill: Path) -> frozenset[str]:
        return frozenset(rule for scope, rule in self.silenced if scope in ("", _scope(self.file, skill)))


def preferences_for(parent: Path) -> Preferences:
    """For the skills in the folder `parent`. The nearest file at or above it counts."""
    files = (folder / FILE_NAME for folder in (parent, *parent.parents))
    file = next(filter(os.path.isfile, files), None)
    if file is None:
        return Preferences(parent / FILE_NAME, default_targets(parent))
    try:
        text = read_text_file(file).stored.text
        fields, slips = read_fields(text, 0, len(text))
        if slips:
            raise StudioError(
                _("Line {line}: {problem}").format(line=line_number(text, slips[0].start), problem=slips[0].message)
            )
        chosen = targets_named(shown_items(fields.get("targets")))
    except StudioError as error:
        trouble = _("{path} is ignored. {problem}").format(path=file, problem=error)
        return Preferences(file, default_targets(parent), trouble=trouble)
    by_skill = fields.get("silenced-in")
    scopes = [
        ("", fields.get("silenced")),
        *((entry.key.text.strip("/"), entry.value) for entry in (by_skill.entries if by_skill else ())),
    ]
    silenced = frozenset((scope, rule) for scope, rules in scopes for rule in shown_items(rules))
    return Preferences(file, chosen or default_targets(parent), bool(chosen), silenced=silenced)


def choose_targets(file: Path, target_ids: tuple[str, ...]) -> None:
    """Store the choice, or with no ids go back to the default."""
    _store(file, ("targets",), target_ids or None)


def silence(skill: Path, rule: str, everywhere: bool) -> Path:
    """Silence a rule for one skill, or for all that share its file. Returns that file."""
    preferences = preferences_for(skill.parent)
    scope = "" if everywhere else _scope(preferences.file, skill)
    _store_silenced(preferences.file, scope, preferences.silenced | {(scope, rule)})
    return preferences.file


def unsilence(skill: Path, rule: str) -> Path:
    preferences = preferences_for(skill.parent)
    for scope in ("", _scope(preferences.file, skill)):
        if (scope, rule) in preferences.silenced:
            _store_silenced(preferences.file, scope, preferences.silenced - {(scope, rule)})
    return preferences.file


def _scope(file: Path, skill: Path) -> str:
    return skill.relative_to(file.parent).as_posix()


def _store_silenced(file: Path, scope: str, silenced: frozenset[tuple[str, str]]) -> None:
    rules = tuple(sorted(rule for where, rule in silenced if where == scope))
    _store(file, ("silenced-in", scope) if scope else ("silenced",), rules or None)


def _store(path: Path, keys: tuple[str, ...], value: Value) -> None:
    file = read_text_file(path) if path.exists() else TextFile.of(path, b"")
    # Fenced like frontmatter, it is edited with the same care for comments and other keys.
    marker = "---\n" if file.stored.text.startswith("---\n") else ""
    fields = file.stored.text.removeprefix(marker)
    fields += "\n" if fields and not fields.endswith("\n") else ""
    edited = set_value(f"---\n{fields}---\n", keys, value)
    save_text_file(file, marker + edited.removeprefix("---\n").removesuffix("---\n"))
