"""Gathers what speaks for and against each skill of a library, given a phrase."""

from typing import NamedTuple

from skill_studio.triggers.words.exclusions import BLOCKING_FIT
from skill_studio.triggers.words.features import Features, lead, measure
from skill_studio.triggers.words.index import Index
from skill_studio.triggers.words.phrase import Phrase

# Only the strongest few can win, and measuring hundreds would be felt while typing.
_CONTENDERS = 12


class Evidence(NamedTuple):
    features: Features
    ruled_out: bool
    """An exclusion blocks the phrase, or too many skills match it better."""


def gather_evidence(index: Index, phrase: Phrase) -> dict[str, Evidence]:
    """The evidence for each skill whose use clauses share something with the phrase, strongest first."""
    strengths = index.strengths(phrase)
    names = sorted(sorted(strengths), key=strengths.__getitem__, reverse=True)
    fits: dict[str, float] = {}
    # A skill that excludes the phrase is no rival for it.
    rivals: list[str] = []
    for name in names:
        fits[name] = max((exclusion.fit(phrase) for exclusion in index.profiles[name].exclusions), default=0.0)
        if fits[name] < BLOCKING_FIT:
            rivals.append(name)
        if len(rivals) == _CONTENDERS:
            break
    best, second = [*(strengths[name] for name in rivals), 0.0, 0.0][:2]
    evidence = {}
    for name in names:
        ahead = lead(phrase, strengths[name], second if name in rivals[:1] else best)
        if name in fits:
            evidence[name] = Evidence(measure(phrase, index.profiles[name], ahead, fits[name]), name not in rivals)
        else:
            evidence[name] = Evidence(Features(ahead), ruled_out=True)
    return evidence
