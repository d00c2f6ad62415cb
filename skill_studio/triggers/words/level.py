"""The `words` level, as the estimator sees it. `meaning` builds on it."""

from collections.abc import Iterator, Mapping

from skill_studio.skill.description.clauses import Clause
from skill_studio.triggers.words.evidence import Evidence, gather_evidence
from skill_studio.triggers.words.exclusions import BLOCKING_FIT
from skill_studio.triggers.words.features import Features, credits
from skill_studio.triggers.words.index import Index
from skill_studio.triggers.words.phrase import Phrase
from skill_studio.triggers.words.profile import read_profile
from skill_studio.triggers.words.rarity import shipped_rarity
from skill_studio.triggers.words.regression import WEIGHTS_FILE, read_regression
from skill_studio.triggers.words.tokens import spans_with


class WordsLevel:
    def __init__(self) -> None:
        self.index = Index()
        self.regression = read_regression(WEIGHTS_FILE, Features._fields)

    def put(self, name: str, description: str) -> None:
        self.index.put(name, read_profile(name, description, shipped_rarity()))

    def remove(self, name: str) -> None:
        self.index.remove(name)

    @property
    def pending(self) -> int:
        return 0

    def prepare(self) -> Iterator[None]:
        return iter(())

    def evidence(self, phrase: Phrase) -> Mapping[str, Evidence[tuple[float, ...]]]:
        return gather_evidence(self.index, phrase)

    def deciding_clause(self, phrase: Phrase, name: str) -> Clause | None:
        found = gather_evidence(self.index, phrase).get(name)
        if blocking := self.blocking_exclusion(phrase, name):
            return blocking if found or spans_with(blocking.text, phrase.keys) else None
        if found is None:
            return None
        unhindered = found._replace(features=found.features._replace(exclusion_fit=0, excluded_share=0))
        if self.is_tipped(found, unhindered):
            return max(self.index.profiles[name].exclusions, key=lambda exclusion: exclusion.fit(phrase)).clause
        return self.sharing_clause(phrase, name)

    def blocking_exclusion(self, phrase: Phrase, name: str) -> Clause | None:
        exclusion = max(self.index.profiles[name].exclusions, key=lambda exclusion: exclusion.fit(phrase), default=None)
        return exclusion.clause if exclusion and exclusion.fit(phrase) >= BLOCKING_FIT else None

    def sharing_clause(self, phrase: Phrase, name: str) -> Clause | None:
        # The name wins only where the description shares nothing: its clauses are what the author can reword.
        *described, named = self.index.profiles[name].uses
        best = max(described, key=lambda use: sum(credits(phrase, use[1])), default=named)
        return next((clause for clause, keys in (best, named) if any(credits(phrase, keys))), None)

    def is_tipped(self, found: Evidence[tuple[float, ...]], unhindered: Evidence[tuple[float, ...]]) -> bool:
        return self.regression.probability(found) < 0.5 <= self.regression.probability(unhindered)
