"""`skill-studio run`."""

import argparse
import sys
import threading
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.cli.output import complain
from skill_studio.cli.script_options import (
    add_script_options,
    remedy,
    request_from,
    show_progress,
    stop_on_signals,
    tell_of_first_run,
)
from skill_studio.library.discovery import skill_at
from skill_studio.running.explaining import Cause
from skill_studio.running.trial import Trial


def main(words: list[str]) -> int:
    description = _("Run one of a skill's scripts in the skill's folder. Its arguments follow --.")
    parser = argparse.ArgumentParser("skill-studio run", description=description)
    parser.add_argument("skill", type=Path, metavar="SKILL", help=_("the skill's folder or its SKILL.md"))
    parser.add_argument("script", metavar="SCRIPT", help=_("a path in the skill, such as scripts/forecast.py"))
    add_script_options(parser)
    split = words.index("--") if "--" in words else len(words)
    options = parser.parse_args(words[:split])

    def relay(text: str, is_error: bool) -> None:
        stream = sys.stderr if is_error else sys.stdout
        try:
            stream.buffer.write(text.encode())
            stream.buffer.flush()
        except OSError:
            # The reader has left, as `head` does.
            threading.Thread(target=trial.stop, daemon=True).start()

    skill = skill_at(options.skill).folder
    tell_of_first_run(skill)
    trial = Trial(relay, show_progress)
    stop_on_signals(trial.stop)
    result = trial.perform(request_from(options, skill, options.script, words[split + 1 :]))
    outcome, explanation = result.outcome, result.explanation
    advice = f"{explanation.sentence} {remedy(explanation, options)}".strip() if explanation else ""
    if not outcome or (explanation and explanation.cause is Cause.PACKAGE):
        raise StudioError(advice)
    if not outcome.succeeded or outcome.output_cut:
        complain(f"{outcome.summary} {advice}".strip())
    if result.borrowed and options.install_packages:
        complain(_("It ran with packages that the studio installed. The agent's Python will need them too."))
    return 0 if outcome.succeeded else 1
