"""How a skill fares in each chosen target, in a few words and then in full."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from skill_studio.app.i18n import _, ngettext
from skill_studio.checks.findings import Finding, Severity
from skill_studio.hosts.places import why_not_found
from skill_studio.hosts.targets import Target


class State(StrEnum):
    LOADS = "loads"
    FAULTS = "faults"
    ELSEWHERE = "elsewhere"
    REFUSED = "refused"


@dataclass(frozen=True)
class Standing:
    target_id: str
    title: str
    state: State
    summary: str
    reasons: tuple[str, ...]
    can_be_repaired: bool


def standing(target: Target, skill: Path, findings: Sequence[Finding]) -> Standing:
    """Silenced findings count: an agent does not know that they are silenced."""
    minded = [finding for finding in findings if finding.is_minded_by(target.id)]
    elsewhere = why_not_found(target, skill)
    is_loader = target.id != "spec"
    if any(finding.severity is Severity.ERROR for finding in minded):
        state, summary = State.REFUSED, _("{agent}: will not load") if is_loader else _("Spec: not valid")
    elif elsewhere:
        state, summary = State.ELSEWHERE, _("{agent}: not read here")
    elif minded and is_loader:
        state, summary = (
            State.FAULTS,
            ngettext("{agent}: loads, {count} fault", "{agent}: loads, {count} faults", len(minded)),
        )
    elif minded:
        state, summary = State.FAULTS, ngettext("Spec: {count} fault", "Spec: {count} faults", len(minded))
    else:
        state, summary = State.LOADS, _("{agent}: loads") if is_loader else _("Spec: valid")
    reasons = [*filter(None, [elsewhere]), *(finding.message for finding in minded)]
    summary = summary.format(agent=target.title, count=len(minded))
    return Standing(
        target.id,
        target.title,
        state,
        summary,
        tuple(reasons) or (_("Nothing stands in its way."),),
        any(finding.is_worth_offering for finding in minded),
    )
