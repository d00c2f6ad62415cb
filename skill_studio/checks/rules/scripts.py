"""Scripts that would not start."""

import re
import warnings
from collections.abc import Iterator
from functools import lru_cache

from skill_studio.app import limits
from skill_studio.app.i18n import _
from skill_studio.checks.findings import Fault, Rule, Severity
from skill_studio.checks.subject import Subject
from skill_studio.library.fixes import Fix, MakeExecutable, Recode
from skill_studio.skill.commands import SCRIPT_EXTENSIONS
from skill_studio.skill.edits import line_end

SYNTAX = Rule(
    "python-syntax",
    "A Python script has a syntax error. Syntax newer than the studio's Python is let pass.",
    Severity.WARNING,
)
LINE_ENDS = Rule(
    "script-line-ends",
    "A shell script, or one run by its `#!` line, has CRLF line ends.",
    Severity.WARNING,
    "Writes LF.",
)
BOM = Rule("script-byte-order-mark", "Such a script starts with a byte-order mark.", Severity.WARNING, "Removes it.")
NOT_EXECUTABLE = Rule(
    "script-not-executable", "A script is run by its name, and lacks the execute bit.", Severity.WARNING, "Sets it."
)
TOO_LARGE = Rule("script-too-large", "A script is over 256 kB, and is not checked.")

_NEWER_SYNTAX = re.compile(
    r"^\s*(?:type \w+(?:\[.*\])? *=|(?:async )?(?:def|class) \w+\[|except\*? [\w.]+, [\w., ]+:|lazy (?:import|from) )"
    r"|[=(] ?t\"[^\"]*\{|\b[rR]?[fF][rR]?[\"'][^\"']*\{\s*$"
)
_F_STRING = re.compile(r"\b[rR]?[fF][rR]?[\"']")
_MOST_RETRIES = 20


def script_files(subject: Subject) -> list[str]:
    """Templates and examples need not run as they are."""
    return [
        file
        for file in subject.files
        if (file.endswith(SCRIPT_EXTENSIONS) or (file.startswith("scripts/") and "." not in file))
        and not re.search(
            r"(?i)(?:^|/)(?:assets|references?|templates?|examples?|fixtures?|tests?|evals)/|\.template\.", file
        )
    ]


def check(subject: Subject) -> Iterator[Fault]:
    run_directly = {command.script: command for command in reversed(subject.commands) if not command.interpreter}
    for file in script_files(subject):
        data = subject.staged.data_of(file)
        if data is None and subject.staged.size_of(file) > limits.CHECKED_FILE_BYTES:
            yield Fault(TOO_LARGE, _("The script is over 256 kB, so it was not checked."), file=file)
        if not data or not (stored := subject.staged.stored(file)):
            continue
        text, first_line = stored.text, (0, line_end(stored.text, 0))
        by_shebang = text.startswith("#!") and (
            file in run_directly or "." not in file or subject.staged.has_execute_bit(file)
        )
        if file.endswith((".sh", ".bash")) or by_shebang:
            if "\r\n" in stored.line_ends:
                message = _("The script has Windows line ends (CRLF), so it fails on Linux and macOS. Save it with LF.")
                yield Fault(
                    LINE_ENDS,
                    message,
                    first_line,
                    None if stored.garbled else Fix(_("Write LF line ends"), (Recode(file, "", True),)),
                    file,
                )
            if stored.bom:
                message = _("The script starts with a byte-order mark (BOM), which spoils its first line. Remove it.")
                yield Fault(BOM, message, first_line, Fix(_("Remove the byte-order mark"), (Recode(file),)), file)
        if file.endswith(".py") and (error := _syntax_error(data)):
            lines = text.split("\n")
            number = min(error[0], len(lines)) - 1
            start = sum(map(len, lines[:number])) + number
            message = _("Python cannot read this line, so the script will not start. Its syntax error says: {error}")
            yield Fault(SYNTAX, message.format(error=error[1]), (start, start + len(lines[number])), file=file)
    for file, command in run_directly.items():
        if not subject.staged.is_executable(file):
            message = _(
                "{file} is run by its name but is not executable, so it fails with “Permission denied”. "
                "Set its execute bit."
            )
            fix = Fix(_("Make it executable"), (MakeExecutable(file),))
            yield Fault(NOT_EXECUTABLE, message.format(file=file), subject.in_file(command.start, command.end), fix)


@lru_cache(maxsize=64)
def _syntax_error(source: bytes) -> tuple[int, str] | None:
    """The first error that a later Python than the studio's would have too."""
    lines = source.split(b"\n")
    for _retry in range(_MOST_RETRIES):
        if not (error := _first_error(b"\n".join(lines))):
            return None
        number = min(error[0], len(lines)) - 1
        line = lines[number].decode(errors="replace")
        if _NEWER_SYNTAX.search(line[:500]):
            return None
        # Since 3.12 an f-string's fields may hold any quotation mark. Without them the line is as old as ever.
        simpler = re.sub(r"(?<!\{)\{[^{}]*(?:\{[^{}]*\}[^{}]*)?\}", "", line[:2000]) if _F_STRING.search(line) else line
        if simpler == line:
            return error
        lines[number] = simpler.encode()
    return None


def _first_error(source: bytes) -> tuple[int, str] | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            compile(source, "script", "exec", dont_inherit=True, optimize=2)
    except SyntaxError as error:
        return error.lineno or 1, error.msg
    except ValueError as error:
        return 1, str(error)
    except (RecursionError, MemoryError):
        return None
    return None
