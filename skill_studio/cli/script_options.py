"""What `run` and `test` share: the options for a script's surroundings, and stopping it."""

import argparse
import signal
import sys
import threading
from collections.abc import Callable, Sequence
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.i18n import _
from skill_studio.cli.output import complain
from skill_studio.running.environment import granted_from_environment
from skill_studio.running.explaining import Cause, Explanation
from skill_studio.running.setups import allow_to_run, first_run_notice, untried_imports
from skill_studio.running.trial import Request


def add_script_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--timeout", type=_seconds, default=limits.RUN_SECONDS, metavar="S", help=_("a script's time limit")
    )
    parser.add_argument(
        "--env", action="append", default=[], metavar="NAME", help=_("pass this variable on; may be repeated")
    )
    parser.add_argument(
        "--python", default="", metavar="PROGRAM", help=_("a Python or virtual environment other than PATH's")
    )
    parser.add_argument(
        "--install-packages", action="store_true", help=_("install missing packages, outside the skill")
    )


def request_from(options: argparse.Namespace, skill: Path, script: str = "", arguments: Sequence[str] = ()) -> Request:
    granted = granted_from_environment(options.env)
    return Request(skill, script, arguments, None, options.timeout, options.python, granted, options.install_packages)


def tell_of_first_run(skill: Path) -> None:
    if untried_imports([skill]):
        complain(first_run_notice([skill]))
        allow_to_run(skill)


def remedy(explanation: Explanation, options: argparse.Namespace) -> str:
    if explanation.cause is Cause.VARIABLE:
        return _("Set it, and add {options}.").format(
            options=" ".join(f"--env {name}" for name in explanation.variables)
        )
    if explanation.cause is Cause.PACKAGE and not options.install_packages:
        return _("--install-packages installs what is missing, outside the skill.")
    return ""


def show_progress(text: str, _is_error: bool) -> None:
    sys.stderr.write(text)
    sys.stderr.flush()


def stop_on_signals(stop: Callable[[], None]) -> None:
    """A script has a session of its own, so these would otherwise leave it running.

    In a thread, because a second signal can interrupt the handler of the first.
    """
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_signal: threading.Thread(target=stop).start())


def _seconds(text: str) -> float:
    if not (seconds := float(text)) > 0:
        raise argparse.ArgumentTypeError(_("it must be more than 0"))
    return seconds
