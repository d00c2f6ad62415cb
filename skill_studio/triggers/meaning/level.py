"""The `meaning` level, as the estimator sees it."""

from collections.abc import Iterator, Set

import numpy as np

from skill_studio.skill.description.clauses import Clause
from skill_studio.triggers.meaning.blend import blended
from skill_studio.triggers.meaning.encoder import Encoder
from skill_studio.triggers.meaning.evidence import WEIGHTS_FILE, Features, gather_evidence
from skill_studio.triggers.meaning.index import MeaningIndex
from skill_studio.triggers.words import evidence as words
from skill_studio.triggers.words.level import WordsLevel
from skill_studio.triggers.words.phrase import Phrase
from skill_studio.triggers.words.rarity import shipped_rarity
from skill_studio.triggers.words.regression import read_regression
from skill_studio.triggers.words.tokens import spans_with

# Below this, the nearest clause is no reason for anything.
_WORTH_EXPLAINING = 0.15


class MeaningLevel(WordsLevel):
    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self._own_regression = read_regression(WEIGHTS_FILE, Features._fields)
        self._vectors = MeaningIndex(encoder, shipped_rarity())

    def put(self, name: str, description: str) -> None:
        super().put(name, description)
        self._vectors.put(name, self.index.profiles[name])

    def remove(self, name: str) -> None:
        super().remove(name)
        self._vectors.remove(name)

    @property
    def pending(self) -> int:
        return len(self._vectors.waiting)

    def prepare(self) -> Iterator[None]:
        return self._vectors.prepare()

    def shortlist(self, phrase: Phrase, count: int) -> set[str]:
        return super().shortlist(phrase, count // 2) | set(self._vectors.nearest(phrase.text, count))

    def probabilities(self, phrase: Phrase, among: Set[str] | None = None) -> dict[str, float]:
        evidence = gather_evidence(self.index, self._vectors, phrase, among)
        own = {name: self._own_regression.probability(found) for name, found in evidence.items()}
        return blended(own, words.gather_evidence(self.index, phrase, among), self.regression)

    def deciding_clause(self, phrase: Phrase, name: str) -> Clause | None:
        found, shared = gather_evidence(self.index, self._vectors, phrase).get(name), self.sharing_clause(phrase, name)
        if excluding := self.excluding_clause(phrase, name):
            is_near = found is not None and found.features.lead > 0
            return excluding if shared or is_near or spans_with(excluding.text, phrase.keys) else None
        if found is None:
            return shared
        meaning, (sense, _) = self._vectors.meanings[name], self._vectors.read(phrase.text)
        probability = self.probabilities(phrase)[name]
        if meaning.exclusions and probability < 0.5:
            unhindered = found.features._replace(exclusion_fit=0, excluded_share=0, excluded_meaning=0)
            weigh = self._own_regression.probability
            if weigh(found) < 0.5 <= weigh(found._replace(features=unhindered)):
                return meaning.exclusions[int(np.argmax(meaning.excluded_vectors @ sense.vector))]
        if shared or probability < _WORTH_EXPLAINING:
            return shared
        # The description's clauses are what the author can reword, so the name is only a last resort.
        nearness = meaning.use_vectors[:-1] @ sense.vector
        return meaning.uses[int(np.argmax(nearness)) if len(nearness) else -1]
