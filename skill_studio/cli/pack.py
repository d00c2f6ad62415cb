"""`skill-studio pack`."""

import argparse
from pathlib import Path

from skill_studio.app.i18n import _, ngettext
from skill_studio.app.progress import Progress
from skill_studio.cli.output import complain, one_line
from skill_studio.cli.sharing_reports import refusals_as_status
from skill_studio.hosts.targets import targets_named
from skill_studio.library.discovery import skill_at
from skill_studio.sharing.packing import UPLOAD, plan_package, write_package
from skill_studio.sharing.vetting import described


@refusals_as_status
def main(words: list[str]) -> None:
    parser = argparse.ArgumentParser("skill-studio pack", description=_("Make one file of a skill, to upload or send."))
    parser.add_argument("skill", type=Path, metavar="SKILL", help=_("the skill's folder or its SKILL.md"))
    parser.add_argument(
        "-o", "--output", type=Path, metavar="FILE", help=_("a .skill or .zip file; NAME-VERSION.skill by default")
    )
    parser.add_argument(
        "--target", default=UPLOAD, metavar="ID", help=_("check it for this target instead of claude.ai")
    )
    options = parser.parse_args(words)

    output: Path = (options.output or Path()).expanduser()
    package = plan_package(skill_at(options.skill).folder, targets_named([options.target])[0], output)
    output = output / package.file_name if output.is_dir() else output
    write_package(package, output, Progress())
    for note in [*map(described, package.problems), *package.left_out.notes]:
        complain(note)
    count = len(package.contents)
    message = ngettext(
        "{path}: {count:,} file, fingerprint {fingerprint}", "{path}: {count:,} files, fingerprint {fingerprint}", count
    )
    print(one_line(message.format(path=output, count=count, fingerprint=package.fingerprint)))
