"""`skill-studio import`."""

import argparse
import os
from contextlib import closing
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress
from skill_studio.cli.output import complain, one_line
from skill_studio.cli.sharing_reports import refusals_as_status
from skill_studio.library.preferences import preferences_for
from skill_studio.sharing.importing import Delivery, bring_in
from skill_studio.sharing.vetting import described


@refusals_as_status
def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser(
        "skill-studio import", description=_("Bring in skills from elsewhere. Nothing is run.")
    )
    parser.add_argument(
        "source", metavar="SOURCE", help=_("a folder, a .skill or zip file, or a GitHub or zip address")
    )
    parser.add_argument("--into", required=True, type=Path, metavar="FOLDER", help=_("the folder that will hold them"))
    parser.add_argument("--replace", action="store_true", help=_("replace a skill of the same name"))
    parser.add_argument(
        "--dry-run", action="store_true", help=_("only list the skills, their scripts and their problems")
    )
    options = parser.parse_args(words)

    into = Path(os.path.abspath(options.into.expanduser()))
    with closing(Delivery(options.source, preferences_for(into).targets, Progress())) as delivery:
        for arrival in delivery.arrivals:
            print(one_line(f"{arrival.name}: {arrival.summary}"))
            scripts = [_("Script: {file}").format(file=file) for file in arrival.scripts]
            for line in [*scripts, *map(described, arrival.problems), *arrival.left_out.notes]:
                print(f"  {one_line(line)}")
        for note in delivery.notes:
            complain(note)
        if not options.dry_run:
            for folder in bring_in(delivery.arrivals, into, options.replace, Progress()):
                print(one_line(_("Imported {path}").format(path=folder)))
