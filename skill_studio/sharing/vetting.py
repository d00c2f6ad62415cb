"""The checks that a skill must pass before it is sent somewhere."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.checks.engine import check_skill
from skill_studio.checks.findings import Finding, Severity
from skill_studio.checks.subject import Subject
from skill_studio.hosts.targets import Target
from skill_studio.library.contents import Contents, is_text
from skill_studio.library.discovery import skill_at
from skill_studio.library.preferences import preferences_for
from skill_studio.library.staging import StagedSkill
from skill_studio.skill.edits import line_number
from skill_studio.skill.keys_in_text import may_hold_key, pasted_keys
from skill_studio.skill.stored_text import decode

# A copy holds the file itself, so these do not travel with it.
_OF_LINKS = ("linked-skill-file", "dead-link")


class Unfit(StudioError):
    """The skill has faults that stop it. The message lists them."""

    def __init__(self, lead: str, faults: Sequence[str]) -> None:
        super().__init__("\n".join([lead, *(f"  {fault}" for fault in faults)]))


class NeedsConsent(StudioError):
    """Going on would replace something of the user's."""


def problems_of(
    skill: Path, targets: tuple[Target, ...], copied: Contents | None = None, own: bool = True
) -> list[Finding]:
    """Errors, silenced or not, and warnings. With `copied`, those of a copy that holds only these files.

    What came with a skill that is not the user's `own` silences nothing.
    """
    staged = StagedSkill(skill_at(skill))
    if copied is not None:
        staged.files = tuple(copied)
    silenced = preferences_for(skill.parent).silenced_for(skill) if own else frozenset()
    findings = check_skill(Subject(staged, targets, silenced=silenced), coaching=False)
    return [
        finding
        for finding in findings
        if (finding.is_problem or finding.severity is Severity.ERROR) and not (copied and finding.rule in _OF_LINKS)
    ]


def errors_in(findings: Sequence[Finding]) -> list[str]:
    return [described(finding) for finding in findings if finding.severity is Severity.ERROR]


def described(finding: Finding) -> str:
    return f"{finding.file}{f':{finding.line}' if finding.line else ''}: {finding.message}"


def keys_in(contents: Contents) -> Iterator[str]:
    """Where keys are, in files of any size. The key itself is never repeated."""
    for name, content in contents.items():
        data = content.read()
        if is_text(data) and (b"\0" in data[:100] or may_hold_key(data)):
            text = decode(data).text
            for start, _end in pasted_keys(text):
                message = _("This looks like a secret key. Take it out, and have the script read a variable instead.")
                yield f"{name}:{line_number(text, start)}: {message}"
                break
