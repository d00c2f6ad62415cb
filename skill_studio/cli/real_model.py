"""`--engine llm`, for `trigger` and `test`."""

import argparse
import sys
from collections.abc import Sequence

from skill_studio.app.progress import Progress
from skill_studio.cli.output import printable
from skill_studio.cli.script_options import stop_on_signals
from skill_studio.llm.catalogue import Catalogue
from skill_studio.llm.connections import connection_from_options
from skill_studio.llm.model import Model
from skill_studio.llm.trials import Tally, run_trials, trials_announcement


def ask_the_model(options: argparse.Namespace, catalogue: Catalogue, phrases: Sequence[str]) -> dict[str, Tally]:
    """Ctrl+C keeps what has been measured."""
    model = Model(connection_from_options(options.provider, options.base_url, options.model), Progress())
    distinct = list(dict.fromkeys(phrases))
    print(printable(trials_announcement(model.connection, catalogue, distinct, options.runs)), file=sys.stderr)
    stop_on_signals(model.progress.cancel)

    def show_progress(_tally: Tally) -> None:
        if sys.stderr.isatty():
            print(f"{model.progress.done}/{len(distinct) * options.runs}", end="\r", file=sys.stderr, flush=True)

    tallies = run_trials(model, catalogue, distinct, options.runs, show_progress)
    print(model.usage, file=sys.stderr)
    return tallies
