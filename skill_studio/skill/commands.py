"""The commands in a body that run one of the skill's own scripts."""

import posixpath
import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from skill_studio.skill.edits import line_end, line_start
from skill_studio.skill.references import Reference

SCRIPT_EXTENSIONS = (".py", ".sh", ".bash", ".js", ".mjs", ".cjs", ".ts", ".ps1", ".rb", ".pl")
_FOLDER_VARIABLE = r"[\"']?(?:\$\{?\w+\}?/|\{baseDir\}/)?$"
_INTERPRETER = re.compile(
    rf"(?:^|[\s`(;&|])(python[\d.]*|py|node|bash|sh|zsh|pwsh|ruby|perl|deno|bun|uv(?= run)|npx|source)(?: run| tsx)?"
    rf"(?: -[\w-]+)* +{_FOLDER_VARIABLE}"
)
_STARTS_COMMAND = re.compile(rf"(?:^\s*(?:\$ )?|&& |\| )(?:\w+=\S* +)*{_FOLDER_VARIABLE}")


@dataclass(frozen=True)
class Command:
    script: str  # relative to the skill
    interpreter: str  # "" when the script is run by its own name
    arguments: str
    start: int  # of the script's path, in the body
    end: int


def interpreter_before(before: str) -> str:
    """The program that the text ends with, if a script's path would come next."""
    return found[1] if (found := _INTERPRETER.search(before[-120:])) else ""


def commands_in(body: str, references: Iterable[Reference], files: Collection[str]) -> list[Command]:
    commands = []
    for reference in references:
        if reference.place == "link" or not reference.path.endswith(SCRIPT_EXTENSIONS):
            continue
        script = posixpath.normpath(reference.path)
        if script not in files:
            continue
        before = body[max(line_start(body, reference.start), reference.start - 200) : reference.start]
        after = body[reference.end : min(line_end(body, reference.end), reference.end + 400)]
        arguments = after.partition("`")[0].removeprefix('"').strip() if reference.place != "prose" else ""
        interpreter = interpreter_before(before)
        if reference.place == "command":
            is_direct = _STARTS_COMMAND.search(before) and "/" in reference.path and not re.match("[-#—←] ", arguments)
        else:
            # Without ./ an agent reads `scripts/a.py` as a name, and supplies Python. For a shell script it does not.
            is_runnable = reference.path.startswith("./") or before.endswith("/") or script.endswith(".sh")
            starts = re.search(f"`{_FOLDER_VARIABLE}", before) and arguments
            is_direct = is_runnable and bool(
                starts or re.search(rf"(?i)(?:\b(?:run|execute)\b:?|运行|执行) *`?{_FOLDER_VARIABLE}", before)
            )
        if interpreter or is_direct:
            commands.append(Command(script, interpreter, arguments, reference.start, reference.end))
    return commands
