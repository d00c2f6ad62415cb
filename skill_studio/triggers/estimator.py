"""Estimates which skill a phrase would make an agent load, from names and descriptions alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING

from skill_studio.skill.description.clauses import Clause
from skill_studio.triggers.words.evidence import Evidence, gather_evidence
from skill_studio.triggers.words.exclusions import BLOCKING_FIT
from skill_studio.triggers.words.features import credits
from skill_studio.triggers.words.index import Index
from skill_studio.triggers.words.key_words import missing_words
from skill_studio.triggers.words.phrase import Phrase, marks_in, read_phrase
from skill_studio.triggers.words.profile import read_profile
from skill_studio.triggers.words.rarity import shipped_rarity
from skill_studio.triggers.words.regression import shipped_regression
from skill_studio.triggers.words.tokens import spans_with, tokenize

if TYPE_CHECKING:
    from skill_studio.triggers.meaning.encoder import Encoder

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
    phrase_marks: tuple[tuple[int, int], ...] = ()
    """The spans of those words within the phrase."""


class Estimator:
    """A library of skills. The first in `rank` is chosen if it reaches CHOSEN_PROBABILITY."""

    def __init__(self, encoder: "Encoder | None" = None) -> None:
        self._index = Index()
        self._meaning = None
        if encoder:
            from skill_studio.triggers.meaning.scorer import Scorer

            self._meaning = Scorer(self._index, encoder)

    def put(self, name: str, description: str) -> None:
        """Add or replace a skill, at a cost that does not depend on the others."""
        self._index.put(name, read_profile(name, description, shipped_rarity()))
        if self._meaning:
            self._meaning.changed(name)

    def remove(self, name: str) -> None:
        self._index.remove(name)
        if self._meaning:
            self._meaning.changed(name)

    @property
    def pending(self) -> int:
        return len(self._meaning.waiting) if self._meaning else 0

    def prepare(self) -> Iterator[None]:
        if self._meaning:
            yield from self._meaning.prepare()

    def shares_words(self, phrase: str) -> bool:
        return bool(self._index.strengths(read_phrase(phrase, shipped_rarity())))

    def key_words(self, phrase: str, name: str) -> list[str]:
        profile = self._index.profiles.get(name)
        return missing_words(phrase, profile, shipped_rarity()) if profile else []

    def rank(self, phrase: str) -> list[Score]:
        """Every skill, best first and ties by name. One that shares nothing with the phrase scores exactly 0."""
        probability = shipped_regression().probability
        probabilities = dict.fromkeys(sorted(self._index.profiles), 0.0)
        for name, evidence in gather_evidence(self._index, read_phrase(phrase, shipped_rarity())).items():
            probabilities[name] = probability(evidence)
        if self._meaning:
            probabilities.update(self._meaning.probabilities(read_phrase(phrase, shipped_rarity())))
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
            reason = _reason(exclusion.clause, phrase, read)
            return reason if evidence or reason.marks else None
        if evidence is None:
            return (
                _reason(self._meaning.nearest_use(read, name), phrase, read) if self._meaning and read.words else None
            )
        # The name wins only where the description shares nothing: its clauses are what the author can reword.
        *described, named = profile.uses
        clause, keys = max(described, key=lambda use: sum(credits(read, use[1])), default=named)
        return _reason(named[0] if keys.isdisjoint(read.keys) else clause, phrase, read)


def _tipped_by_exclusion(evidence: Evidence) -> bool:
    probability = shipped_regression().probability
    without = evidence._replace(features=evidence.features._replace(exclusion_fit=0, excluded_share=0))
    return probability(evidence) < CHOSEN_PROBABILITY <= probability(without)


def _reason(clause: Clause, text: str, phrase: Phrase) -> Reason:
    shared = phrase.keys.intersection(key for token in tokenize(clause.text) for key, _ in token.keys)
    return Reason(clause.text, clause.excludes, spans_with(clause.text, shared), marks_in(text, shared))
