"""The command line: picks a command, and turns what goes wrong into a message and an exit status."""

import importlib
import io
import os
import sys
from collections.abc import Sequence

from skill_studio.app.errors import StudioError
from skill_studio.app.json_store import take_damage_report

# Each command is imported only when it is asked for, which keeps every start quick.
COMMANDS = ("check", "set", "trigger", "test", "run", "pack", "import", "install", "download-model", "prepare-offline")
# The window's own processes. They start here because a bundle has no Python to run a module with.
_HELPERS = {"--worker": "skill_studio.worker.process", "--draw-icons": "skill_studio.ui.icons"}


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    name = words.pop(0) if words and words[0] in (*COMMANDS, *_HELPERS) else "window"
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Windows would give a pipe its legacy code page, which cannot hold every skill's text.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        status: int = importlib.import_module(_HELPERS.get(name, f"skill_studio.cli.{name.replace('-', '_')}")).main(
            words
        )
        if report := take_damage_report():
            print(f"skill-studio: {report}", file=sys.stderr)
        if sys.stdout:
            sys.stdout.flush()
        return status
    except StudioError as error:
        from skill_studio.cli.output import complain

        complain(str(error))
        return 2
    except KeyboardInterrupt:
        return 130
    except BrokenPipeError:
        # The reader left early, as `head` does. Python would complain again when it flushes at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 2
