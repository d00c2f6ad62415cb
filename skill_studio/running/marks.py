"""A variable that every process of a run inherits, so that one which has left its parent can still be found."""

import contextlib
import os

MARK_VARIABLE = "SKILL_STUDIO_RUN"


def new_mark() -> str:
    return marks_of(os.getpid()) + os.urandom(8).hex()


def marks_of(studio_process_id: int) -> str:
    """How the marks of all of one studio's runs begin."""
    return f"{studio_process_id}-"


def end_marked(beginning: str) -> None:
    import psutil

    for process in psutil.process_iter():
        with contextlib.suppress(psutil.Error, OSError):
            if process.environ().get(MARK_VARIABLE, "").startswith(beginning):
                process.kill()
