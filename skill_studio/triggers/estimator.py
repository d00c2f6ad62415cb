"""Estimates which skill a phrase would make an agent load, from names and descriptions alone."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import starmap
from typing import TYPE_CHECKING

from skill_studio.triggers.words.key_words import missing_words
from skill_studio.triggers.words.level import WordsLevel
from skill_studio.triggers.words.phrase import marks_in, read_phrase
from skill_studio.triggers.words.rarity import shipped_rarity
from skill_studio.triggers.words.tokens import spans_with, tokenize

if TYPE_CHECKING:
    from skill_studio.triggers.meaning.encoder import Encoder

CHOSEN_PROBABILITY = 0.5
_SHORTLIST = 10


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
        """The `meaning` level with an encoder, and `words` without."""
        self._level = WordsLevel()
        if encoder:
            from skill_studio.triggers.meaning.level import MeaningLevel

            self._level = MeaningLevel(encoder)

    def put(self, name: str, description: str) -> None:
        """Add or replace a skill, at a cost that does not depend on the others. Embedding it is put off."""
        self._level.put(name, description)

    def remove(self, name: str) -> None:
        self._level.remove(name)

    @property
    def pending(self) -> int:
        """How many skills are still to be embedded."""
        return self._level.pending

    def prepare(self) -> Iterator[None]:
        """Do the put-off work in short steps. It may be abandoned, or the library changed, after any of them."""
        return self._level.prepare()

    def rank(self, phrase: str) -> list[Score]:
        """Every skill, best first and ties by name. One that nothing links to the phrase scores exactly 0."""
        probabilities = dict.fromkeys(sorted(self._level.index.profiles), 0.0)
        probabilities.update(self._level.probabilities(read_phrase(phrase, shipped_rarity())))
        names = sorted(probabilities, key=probabilities.__getitem__, reverse=True)
        return [Score(name, probabilities[name]) for name in names]

    def rivals(self, phrase: str, owner: str) -> list[Score]:
        """The best few if `owner` were not there. It weighs only a shortlist, so it suits a whole library's phrases."""
        read = read_phrase(phrase, shipped_rarity())
        among = self._level.shortlist(read, _SHORTLIST) - {owner} if read.words else None
        probabilities = self._level.probabilities(read, among) if among else {}
        return sorted(starmap(Score, probabilities.items()), key=lambda score: (-score.probability, score.name))

    def explain(self, phrase: str, name: str) -> Reason | None:
        """The clause that decided, or None when nothing links the phrase to the skill."""
        read = read_phrase(phrase, shipped_rarity())
        clause = self._level.deciding_clause(read, name) if name in self._level.index.profiles else None
        if clause is None:
            return None
        shared = read.keys.intersection(key for token in tokenize(clause.text) for key, _ in token.keys)
        return Reason(clause.text, clause.excludes, spans_with(clause.text, shared), marks_in(phrase, shared))

    def shares_words(self, phrase: str) -> bool:
        """Whether any skill has a word in common with the phrase."""
        return bool(self._level.index.strengths(read_phrase(phrase, shipped_rarity())))

    def key_words(self, phrase: str, name: str) -> list[str]:
        """The phrase's telling words that the skill lacks, verbatim and rarest first."""
        profile = self._level.index.profiles.get(name)
        return missing_words(phrase, profile, shipped_rarity()) if profile else []
