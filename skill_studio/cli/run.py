"""`skill-studio run`."""

import argparse
import signal
import sys
import threading
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.i18n import _
from skill_studio.cli.output import complain
from skill_studio.library.discovery import skill_at
from skill_studio.running.plan import plan_run
from skill_studio.running.runner import Run


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser(
        "skill-studio run",
        description=_("Run one of a skill's scripts in the skill's folder. Its arguments follow --."),
    )
    parser.add_argument("skill", type=Path, metavar="SKILL", help=_("the skill's folder or its SKILL.md"))
    parser.add_argument("script", metavar="SCRIPT", help=_("a path in the skill, such as scripts/forecast.py"))
    parser.add_argument(
        "--timeout", type=float, default=limits.RUN_SECONDS, metavar="S", help=_("the time limit in seconds")
    )
    parser.add_argument(
        "--env", action="append", default=[], metavar="NAME", help=_("pass this variable on; may be repeated")
    )
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:split])
    if not options.timeout > 0:
        parser.error(_("--timeout must be more than 0"))

    plan = plan_run(skill_at(options.skill).folder, options.script, words[split + 1 :], options.env, options.timeout)
    reader_left = threading.Event()

    def relay(text: str, is_error: bool) -> None:
        stream = sys.stderr if is_error else sys.stdout
        try:
            stream.buffer.write(text.encode())
            stream.buffer.flush()
        except OSError:
            reader_left.set()

    run = Run(plan, relay, share_input=True)
    # The script has a session of its own, so these would otherwise leave it running.
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), lambda *_signal: run.stop())

    def stop_when_unread() -> None:
        reader_left.wait()
        run.stop()

    threading.Thread(target=stop_when_unread, daemon=True).start()
    outcome = run.wait()
    if not outcome.succeeded or outcome.output_cut:
        complain(outcome.summary)
    return 0 if outcome.succeeded else 1
