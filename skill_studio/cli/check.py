"""`skill-studio check`."""

import argparse
import gc
from functools import cache
from operator import attrgetter
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.checks.engine import check_skill
from skill_studio.checks.findings import Severity
from skill_studio.checks.repairs import stage_fixes
from skill_studio.checks.shelves import Shelves
from skill_studio.checks.subject import Subject
from skill_studio.cli.check_reports import REPORTS, Checked
from skill_studio.cli.inputs import find_skills
from skill_studio.cli.output import complain
from skill_studio.cli.parallel import in_parallel
from skill_studio.hosts.targets import Target, all_targets, targets_named
from skill_studio.library.discovery import FoundSkill
from skill_studio.library.files import read_skill, read_text_file, save_text_file
from skill_studio.library.preferences import preferences_for
from skill_studio.library.staging import StagedSkill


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
    parser.add_argument("--fix", action="store_true", help=_("make the repairs that have one right answer"))
    parser.add_argument("--hints", action="store_true", help=_("list hints for many skills, as is done for one"))
    parser.add_argument("--strict", action="store_true", help=_("fail on warnings too"))
    parser.add_argument("--format", choices=list(REPORTS), default="text", help=_("how to print the findings"))
    options = parser.parse_intermixed_args(words)

    # The command is short and makes no cycles, so collecting would only cost time.
    gc.disable()
    chosen = targets_named(options.target)
    found, complete = find_skills(options.paths)
    with_hints = options.hints or len(found) == 1 or options.format == "json"
    checker = _Checker(found, chosen, options.fix, with_hints)
    checked = in_parallel(checker.check, list(found)) if not options.fix else list(map(checker.check, found))
    REPORTS[options.format](checked, with_hints)
    for skill in checked:
        if skill.trouble:
            complain(skill.trouble)
    if not complete or any(skill.trouble for skill in checked):
        return 2
    failing = (Severity.ERROR, Severity.WARNING) if options.strict else (Severity.ERROR,)
    return int(any(finding.severity in failing for skill in checked for finding in skill.findings))


class _Checker:
    def __init__(
        self, found: dict[FoundSkill, Path], chosen: tuple[Target, ...], fixing: bool, with_hints: bool
    ) -> None:
        self._with_hints = with_hints
        self._skills = {skill: read_skill(skill) for skill in found}
        self._chosen = chosen
        self._fixing = fixing
        self._shelves = Shelves()
        self._preferences = cache(preferences_for)
        for skill, root in found.items():
            self._shelves.put(self._skills[skill], root)
            if trouble := self._preferences(skill.folder.parent).trouble:
                raise StudioError(trouble)

    def check(self, found: FoundSkill) -> Checked:
        subject, trouble = self._subject(found), ""
        fixed, findings = (
            stage_fixes(subject, attrgetter("is_fixable"))
            if self._fixing
            else ([], check_skill(subject, self._with_hints))
        )
        if fixed:
            try:
                _repair(found, subject.staged)
            except StudioError as error:
                subject, trouble = self._subject(found), f"{found.folder}: {error}"
                fixed, findings = [], check_skill(subject)
        skill = subject.staged.skill
        heard = tuple(finding for finding in findings if not finding.silenced)
        return Checked(skill.folder, skill.name, skill.description, heard, tuple(fixed), trouble)

    def _subject(self, found: FoundSkill) -> Subject:
        preferences = self._preferences(found.folder.parent)
        targets = self._chosen or preferences.targets
        # A fix to one skill may have changed another that links to the same file.
        staged = StagedSkill(found, read=None if self._fixing else self._skills[found])
        return Subject(staged, targets, self._shelves, preferences.silenced_for(found.folder))


def _repair(found: FoundSkill, staged: StagedSkill) -> None:
    from skill_studio.library.repairing import carry_out

    def write(text: str) -> None:
        file = read_text_file(found.folder / staged.skill.file_name)
        if file.stored.text != staged.first_text:
            raise StudioError(_("{name} has been changed since, so it was left alone.").format(name=file.path.name))
        save_text_file(file, text)

    carry_out(staged, write)
