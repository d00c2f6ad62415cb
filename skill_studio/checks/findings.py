"""Rules, what they report, and what the user is shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum

from skill_studio.app.i18n import _
from skill_studio.library.fixes import Fix

Span = tuple[int, int]


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"

    @property
    def rank(self) -> int:
        """0 for the worst."""
        return _RANKS[self]

    @property
    def word(self) -> str:
        return (_("error"), _("warning"), _("hint"))[self.rank]


_RANKS = {severity: rank for rank, severity in enumerate(Severity)}


@dataclass(frozen=True)
class Rule:
    """How much a fault matters is `least`, or more if hosts.yaml says that a chosen target minds it."""

    id: str
    about: str  # for docs/rules.md
    least: Severity = Severity.HINT
    repair: str = ""  # likewise
    counts_as: str = ""  # the name under which hosts.yaml knows it, if not its id


@dataclass(frozen=True)
class Fault:
    rule: Rule
    message: str
    span: Span | None = None
    fix: Fix | None = None
    file: str = ""  # by default SKILL.md
    affects: frozenset[str] | None = None  # the only targets that can mind this one
    least: Severity | None = None  # in place of the rule's
    counts_as: str = ""  # in place of the rule's
    spares: frozenset[str] = frozenset()  # targets that would refuse it, but mend this case for themselves


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    file: str
    line: int | None
    span: Span | None
    message: str
    targets: tuple[str, ...]  # those that mind it; for an error, those that will not load the skill
    fix: Fix | None = None
    silenced: bool = False
    refused_by: frozenset[str] = frozenset()  # every target that would not load the skill, chosen or not

    @property
    def is_problem(self) -> bool:
        return self.severity is not Severity.HINT and not self.silenced

    @property
    def is_fixable(self) -> bool:
        """What `check --fix` repairs."""
        return bool(self.fix and self.fix.is_sure and not self.silenced)

    @property
    def is_worth_offering(self) -> bool:
        """What "Fix all" proposes, where the user sees the diff first."""
        return self.is_fixable or bool(self.is_problem and self.fix and not self.fix.needs_an_encoding)

    def is_minded_by(self, target_id: str) -> bool:
        return self.severity is not Severity.HINT and target_id in self.targets


def count(findings: Iterable[Finding], severity: Severity) -> int:
    return sum(finding.severity is severity and not finding.silenced for finding in findings)
