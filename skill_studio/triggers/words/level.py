"""The `words` level, as the estimator sees it. `meaning` builds on it."""

from collections.abc import Iterator, Set

from skill_studio.skill.description.clauses import Clause
from skill_studio.triggers.words.evidence import Evidence, gather_evidence
from skill_studio.triggers.words.exclusions import BLOCKING_FIT
from skill_studio.triggers.words.features import Features, credits
from skill_studio.triggers.words.index import Index
from skill_studio.triggers.words.phrase import Phrase
from skill_studio.triggers.words.profile import read_profile
from skill_studio.triggers.words.rarity import shipped_rarity
from skill_studio.triggers.words.regression import WEIGHTS_FILE, Regression, read_regression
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

    def shortlist(self, phrase: Phrase, count: int) -> set[str]:
        return set(self.index.strongest(phrase, count))

    def probabilities(self, phrase: Phrase, among: Set[str] | None = None) -> dict[str, float]:
        """For each skill that something links to the phrase."""
        return {
            name: self.regression.probability(found)
            for name, found in gather_evidence(self.index, phrase, among).items()
        }

    def deciding_clause(self, phrase: Phrase, name: str) -> Clause | None:
        shared = self.sharing_clause(phrase, name)
        if excluding := self.excluding_clause(phrase, name):
            return excluding if shared or spans_with(excluding.text, phrase.keys) else None
        return shared

    def excluding_clause(self, phrase: Phrase, name: str) -> Clause | None:
        exclusion = max(self.index.profiles[name].exclusions, key=lambda exclusion: exclusion.fit(phrase), default=None)
        if exclusion is None or not exclusion.fit(phrase):
            return None
        found = gather_evidence(self.index, phrase).get(name)
        if exclusion.fit(phrase) >= BLOCKING_FIT or (found and is_tipped_by_exclusion(found, self.regression)):
            return exclusion.clause
        return None

    def sharing_clause(self, phrase: Phrase, name: str) -> Clause | None:
        # The name wins only where the description shares nothing: its clauses are what the author can reword.
        *described, named = self.index.profiles[name].uses
        best = max(described, key=lambda use: sum(credits(phrase, use[1])), default=named)
        return next((clause for clause, keys in (best, named) if any(credits(phrase, keys))), None)


def is_tipped_by_exclusion(found: Evidence[Features], regression: Regression) -> bool:
    """Whether the skill would load but for a partial match in its exclusions."""
    if not found.features.exclusion_fit:
        return False
    unhindered = found._replace(features=found.features._replace(exclusion_fit=0, excluded_share=0))
    return regression.probability(found) < 0.5 <= regression.probability(unhindered)
