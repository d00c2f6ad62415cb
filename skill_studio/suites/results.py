"""How one test ended, whether it was a saved phrase or a regression case."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING

from skill_studio.app.i18n import _

if TYPE_CHECKING:
    from skill_studio.running.explaining import Explanation


class Status(StrEnum):
    PASSED = "passed"
    FAILED = "failed"
    NOT_RUN = "not-run"  # neither a pass nor a regression


@dataclass(frozen=True)
class Judged:
    skill: Path
    kind: str  # "phrase" or "case"
    name: str
    status: Status
    message: str = ""
    expected: str = ""
    actual: str | None = None  # what a script printed, if it ran
    exit_status: int = 0
    seconds: float = 0
    explanation: "Explanation | None" = None


def summary(results: Sequence[Judged]) -> str:
    passed, failed, not_run = (sum(result.status is status for result in results) for status in Status)
    text = _("{passed:,} passed, {failed:,} failed").format(passed=passed, failed=failed)
    return text + (_(", {count:,} could not run").format(count=not_run) if not_run else "")
