"""Holds a library's vectors, and weighs them with its words."""

import math
from collections.abc import Iterator

from skill_studio.skill.description.clauses import Clause
from skill_studio.triggers.meaning.encoder import Encoder, Vectors
from skill_studio.triggers.words.evidence import gather_evidence
from skill_studio.triggers.words.index import Index
from skill_studio.triggers.words.phrase import Phrase
from skill_studio.triggers.words.regression import shipped_regression


class Scorer:
    def __init__(self, index: Index, encoder: Encoder) -> None:
        self._index = index
        self._encoder = encoder
        self.waiting: dict[str, None] = {}
        self._vectors: dict[str, Vectors] = {}

    def changed(self, name: str) -> None:
        self._vectors.pop(name, None)
        self.waiting.pop(name, None)
        if name in self._index.profiles:
            self.waiting[name] = None

    def prepare(self) -> Iterator[None]:
        while self.waiting:
            name = next(iter(self.waiting))
            text = " ".join(clause.text for clause, _ in self._index.profiles[name].uses)
            self._vectors[name] = self._encoder.vector(text, lasting=True)
            del self.waiting[name]
            yield
        self._encoder.save()

    def probabilities(self, phrase: Phrase) -> dict[str, float]:
        for _ in self.prepare():
            pass
        if not phrase.words:
            return {}
        vector = self._encoder.vector(phrase.text)
        evidence = gather_evidence(self._index, phrase)
        found = {}
        for name, other in self._vectors.items():
            near = 1 / (1 + math.exp(10 * (0.3 - float(vector @ other))))
            if name in evidence:
                near = (near + shipped_regression().probability(evidence[name])) / 2
                near *= 0.4 if evidence[name].ruled_out else 1
            found[name] = near
        return found

    def nearest_use(self, phrase: Phrase, name: str) -> Clause:
        vector = self._encoder.vector(phrase.text)
        clauses = [clause for clause, _ in self._index.profiles[name].uses[:8]]
        return max(clauses, key=lambda clause: float(vector @ self._encoder.vector(clause.text)))
