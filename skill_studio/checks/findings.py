"""What rules report, and what the user is shown."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum


class Severity(StrEnum):
    ERROR = "error"
    WARNING = "warning"
    HINT = "hint"

    @property
    def rank(self) -> int:
        """0 for the worst."""
        return list(Severity).index(self)


@dataclass(frozen=True)
class Fault:
    """Something that a rule saw. How much it matters depends on the targets."""

    rule: str
    message: str
    span: tuple[int, int] | None = None  # in SKILL.md
    affects: frozenset[str] | None = None  # the targets that it can matter to; None for all
    counts_as: str = ""  # the name under which hosts.yaml knows it, if not the rule's
    at_least: Severity = Severity.HINT


@dataclass(frozen=True)
class Finding:
    rule: str
    severity: Severity
    file: str
    line: int | None
    span: tuple[int, int] | None
    message: str
    targets: tuple[str, ...]


def count(findings: Iterable[Finding], severity: Severity) -> int:
    return sum(finding.severity is severity for finding in findings)
