"""`skill-studio check`."""

import argparse
from functools import cache
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.checks.engine import check_skill
from skill_studio.checks.findings import Severity
from skill_studio.checks.subject import Subject
from skill_studio.cli.check_reports import REPORTS, Checked
from skill_studio.cli.inputs import find_skills
from skill_studio.hosts.targets import all_targets, targets_named
from skill_studio.library.files import read_skill
from skill_studio.library.preferences import preferences_for


def main(words: list[str]) -> int:
    parser = argparse.ArgumentParser("skill-studio check", description=_("Say what would keep skills from working."))
    parser.add_argument("paths", nargs="+", type=Path, metavar="PATH", help=_("a skill, or a folder of skills"))
    parser.add_argument(
        "--target",
        action="append",
        default=[],
        metavar="ID",
        help=_("where the skills must work; may be repeated: {names}").format(names=", ".join(all_targets())),
    )
    parser.add_argument("--strict", action="store_true", help=_("fail on warnings too"))
    parser.add_argument("--format", choices=list(REPORTS), default="text", help=_("how to print the findings"))
    options = parser.parse_intermixed_args(words)

    chosen = targets_named(options.target)
    found, complete = find_skills(options.paths)
    preferences_in = cache(preferences_for)
    checked = []
    for skill in map(read_skill, found):
        preferences = preferences_in(skill.folder.parent)
        if preferences.trouble:
            raise StudioError(preferences.trouble)
        findings = check_skill(Subject(skill, chosen or preferences.targets))
        checked.append(Checked(skill.folder, skill.name, skill.description, findings))
    REPORTS[options.format](checked)

    failing = (Severity.ERROR, Severity.WARNING) if options.strict else (Severity.ERROR,)
    if not complete:
        return 2
    return int(any(finding.severity in failing for skill in checked for finding in skill.findings))
