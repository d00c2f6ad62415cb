"""Everything about a run that is decided before it starts."""

import os
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.running.environment import script_environment
from skill_studio.running.interpreters import interpreter_for, is_script


@dataclass(frozen=True)
class Script:
    path: str  # relative to the skill
    example: str  # the arguments that SKILL.md shows for it


@dataclass(frozen=True)
class Plan:
    command: tuple[str, ...]
    folder: Path
    environment: Mapping[str, str]
    seconds: float

    @property
    def shown(self) -> str:
        """The command as it could be typed in a terminal."""
        return " ".join(word if re.fullmatch(r"[\w@%+=:,./-]+", word) else _quoted(word) for word in self.command)


def scripts_of(folder: Path, files: Iterable[str], body: str) -> tuple[Script, ...]:
    """A skill's scripts, those that its instructions mention first."""
    scripts = []
    for file in sorted((file for file in files if is_script(folder, file)), key=lambda file: file not in body):
        shown = re.search(rf"{re.escape(file)}[\"']? +([-\"'<][^\n`]*)", body) if file in body else None
        scripts.append(Script(file, shown[1].strip(" \\") if shown else ""))
    return tuple(scripts)


def split_arguments(typed: str) -> list[str]:
    """Split at spaces outside quotation marks. Nothing is expanded, and a backslash is only a backslash."""
    lexer = shlex.shlex(typed, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    lexer.whitespace += "\u3000"
    try:
        return list(lexer)
    except ValueError:
        message = _('The arguments have a quotation mark with no partner. Put text with an apostrophe inside "…".')
        raise StudioError(message) from None


def plan_run(
    folder: Path,
    script: str,
    arguments: Sequence[str],
    granted: Iterable[str] = (),
    seconds: float = limits.RUN_SECONDS,
) -> Plan:
    path = Path(os.path.normpath(folder / script.replace("\\", "/")))
    if not path.is_relative_to(folder):
        raise StudioError(_("{name} is outside the skill's folder.").format(name=script))
    if not os.path.isfile(path) and os.path.isfile(folder / "scripts" / path.relative_to(folder)):
        path = folder / "scripts" / path.relative_to(folder)
    if not os.path.isfile(path):
        raise StudioError(_("There is no {name} in {folder}.").format(name=script, folder=folder))
    relative = path.relative_to(folder).as_posix()
    command = (*interpreter_for(path), f"./{relative}" if relative.startswith("-") else relative, *arguments)
    return Plan(command, folder, script_environment(granted), seconds)


def _quoted(word: str) -> str:
    if os.name != "nt":
        return shlex.quote(word)
    import subprocess

    return subprocess.list2cmdline([word])
