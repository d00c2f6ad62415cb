"""`skill-studio prepare-offline`."""

import argparse
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.cli.download_model import ensure_model
from skill_studio.cli.output import complain
from skill_studio.cli.script_options import show_progress, stop_on_signals
from skill_studio.library.demo import demo_home, stock_demo
from skill_studio.running.offline import needs_the_network, scripts_of
from skill_studio.running.trial import Request, Trial


def main(words: list[str]) -> int:
    description = _("Fetch all that the demo and the samples need, to use them without a network.")
    parser = argparse.ArgumentParser("skill-studio prepare-offline", description=description)
    parser.add_argument("--from", dest="source", type=Path, metavar="FOLDER", help=_("take the model from a folder"))
    parser.add_argument("--progress-lines", action="store_true", help=_('also print "DONE TOTAL" lines, in bytes'))
    options = parser.parse_args(words)

    failures = []
    try:
        print(_("Getting the meaning model…"), flush=True)
        ensure_model(options.source, options.progress_lines)
        print(_("The meaning model is ready."), flush=True)
    except StudioError as error:
        failures.append(str(error))
    trial = Trial(show_progress, show_progress)
    stop_on_signals(trial.stop)
    # The samples as shipped: the user's own copies may have been edited.
    with demo_home():
        for skill in sorted(stock_demo().iterdir()):
            if not (scripts := list(scripts_of(skill))):
                continue
            troubles = [trouble for script in scripts if (trouble := trial.prepare(Request(skill, script)))]
            failures += [f"{skill.name}: {trouble}" for trouble in troubles]
            if not troubles:
                ready = (
                    _("{name} is ready, but needs the network each time it runs.")
                    if needs_the_network(skill)
                    else _("{name} is ready.")
                )
                print(ready.format(name=skill.name), flush=True)
    for failure in failures:
        complain(failure)
    return 2 if failures else 0
