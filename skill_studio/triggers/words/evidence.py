"""Gathers what speaks for and against each skill of a library, given a phrase."""

from collections.abc import Set
from typing import Generic, NamedTuple, TypeVar

from skill_studio.triggers.words.exclusions import BLOCKING_FIT
from skill_studio.triggers.words.features import Features, lead, measure
from skill_studio.triggers.words.index import Index
from skill_studio.triggers.words.phrase import Phrase

# Only the strongest few can win, and measuring hundreds would be felt while typing.
_CONTENDERS = 40

Measured = TypeVar("Measured", bound=tuple[float, ...], covariant=True)


class Evidence(NamedTuple, Generic[Measured]):
    features: Measured
    ruled_out: bool
    """An exclusion blocks the phrase, or too many skills match it better."""


def gather_evidence(index: Index, phrase: Phrase, among: Set[str] | None = None) -> dict[str, Evidence[Features]]:
    """The evidence for each skill whose use clauses share something with the phrase, strongest first."""
    strengths = index.strengths(phrase, among)
    names = sorted(sorted(strengths), key=strengths.__getitem__, reverse=True)
    fits = contenders(index, phrase, names)
    rivals = [name for name, fit in fits.items() if fit < BLOCKING_FIT]
    best, second = [*(strengths[name] for name in rivals), 0.0, 0.0][:2]
    evidence = {}
    for name in names:
        ahead = lead(phrase, strengths[name], second if name in rivals[:1] else best)
        if name in fits:
            evidence[name] = Evidence(measure(phrase, index.profiles[name], ahead, fits[name]), name not in rivals)
        else:
            evidence[name] = Evidence(Features(ahead), ruled_out=True)
    return evidence


def contenders(index: Index, phrase: Phrase, strongest_first: list[str]) -> dict[str, float]:
    """The skills worth measuring, each with its exclusions' fit. One that excludes the phrase takes no place."""
    fits: dict[str, float] = {}
    places = _CONTENDERS
    for name in strongest_first[: 2 * _CONTENDERS]:
        fits[name] = max((exclusion.fit(phrase) for exclusion in index.profiles[name].exclusions), default=0.0)
        places -= fits[name] < BLOCKING_FIT
        if not places:
            break
    return fits
