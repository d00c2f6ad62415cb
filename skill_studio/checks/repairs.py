"""Staging many fixes at once. Each is followed by a fresh check, since one repair can move or uncover another."""

from collections.abc import Callable

from skill_studio.app.errors import StudioError
from skill_studio.checks.engine import check_skill
from skill_studio.checks.findings import Finding
from skill_studio.checks.subject import Subject
from skill_studio.library.fixes import Fix

_MOST_FIXES = 100


def stage_fixes(subject: Subject, wanted: Callable[[Finding], bool]) -> tuple[list[Finding], tuple[Finding, ...]]:
    """Apply the wanted fixes to `subject.staged`. Returns the findings that were fixed, and those that remain."""
    fixed: list[Finding] = []
    tried: set[tuple[Fix, int]] = set()
    while True:
        findings, state = check_skill(subject), hash((subject.text, len(subject.staged.disk_changes)))
        finding = next(
            (each for each in findings if each.fix and wanted(each) and (each.fix, state) not in tried), None
        )
        if not finding or not finding.fix or len(tried) >= _MOST_FIXES:
            return fixed, findings
        tried.add((finding.fix, state))
        try:
            subject.staged.apply(finding.fix)
        except StudioError:
            continue
        fixed.append(finding)
        subject = subject.renewed()
