"""Estimates which skill a phrase would make an agent load, from names and descriptions alone."""

from dataclasses import dataclass

from skill_studio.skill.description.clauses import Clause
from skill_studio.triggers.words.evidence import Evidence, gather_evidence
from skill_studio.triggers.words.exclusions import BLOCKING_FIT
from skill_studio.triggers.words.features import credits
from skill_studio.triggers.words.index import Index
from skill_studio.triggers.words.phrase import Phrase, read_phrase
from skill_studio.triggers.words.profile import read_profile
from skill_studio.triggers.words.rarity import shipped_rarity
from skill_studio.triggers.words.regression import shipped_regression
from skill_studio.triggers.words.tokens import spans_with

CHOSEN_PROBABILITY = 0.5


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    probability: float


@dataclass(frozen=True, slots=True)
class Reason:
    clause: str
    """Verbatim from the description, or the name: the part that decided."""
    excludes: bool
    """Whether it is a "do not use" clause that blocked the phrase."""
    marks: tuple[tuple[int, int], ...]
    """The spans within `clause` of the words shared with the phrase."""


class Estimator:
    """A library of skills. The first in `rank` is chosen if it reaches CHOSEN_PROBABILITY."""

    def __init__(self) -> None:
        self._index = Index()

    def put(self, name: str, description: str) -> None:
        """Add or replace a skill, at a cost that does not depend on the others."""
        self._index.put(name, read_profile(name, description, shipped_rarity()))

    def remove(self, name: str) -> None:
        self._index.remove(name)

    def rank(self, phrase: str) -> list[Score]:
        """Every skill, best first and ties by name. One that shares nothing with the phrase scores exactly 0."""
        probability = shipped_regression().probability
        probabilities = dict.fromkeys(sorted(self._index.profiles), 0.0)
        for name, evidence in gather_evidence(self._index, read_phrase(phrase, shipped_rarity())).items():
            probabilities[name] = probability(evidence)
        names = sorted(probabilities, key=probabilities.__getitem__, reverse=True)
        return [Score(name, probabilities[name]) for name in names]

    def explain(self, phrase: str, name: str) -> Reason | None:
        """The clause that decided, or None when nothing links the phrase to the skill."""
        profile = self._index.profiles.get(name)
        if profile is None:
            return None
        read = read_phrase(phrase, shipped_rarity())
        evidence = gather_evidence(self._index, read).get(name)
        exclusion = max(profile.exclusions, key=lambda exclusion: exclusion.fit(read), default=None)
        if exclusion and (exclusion.fit(read) >= BLOCKING_FIT or (evidence and _tipped_by_exclusion(evidence))):
            reason = _reason(exclusion.clause, read)
            return reason if evidence or reason.marks else None
        if evidence is None:
            return None
        # The name wins only where the description shares nothing: its clauses are what the author can reword.
        *described, named = profile.uses
        clause, keys = max(described, key=lambda use: sum(credits(read, use[1])), default=named)
        return _reason(named[0] if keys.isdisjoint(read.keys) else clause, read)


def _tipped_by_exclusion(evidence: Evidence) -> bool:
    probability = shipped_regression().probability
    without = evidence._replace(features=evidence.features._replace(exclusion_fit=0, excluded_share=0))
    return probability(evidence) < CHOSEN_PROBABILITY <= probability(without)


def _reason(clause: Clause, phrase: Phrase) -> Reason:
    return Reason(clause.text, clause.excludes, spans_with(clause.text, phrase.keys))
