"""A library's profiles, and the evidence that they give for a phrase."""

import heapq
import math
from collections import defaultdict
from collections.abc import Set
from itertools import chain, islice

from skill_studio.triggers.words.phrase import Phrase
from skill_studio.triggers.words.profile import Profile

_MOST_LOOKED_AT = 150


class Index:
    def __init__(self) -> None:
        self.profiles: dict[str, Profile] = {}
        self._holders: dict[str, dict[str, float]] = {}

    def put(self, name: str, profile: Profile) -> None:
        self.remove(name)
        self.profiles[name] = profile
        for key, emphasis in profile.emphasis.items():
            self._holders.setdefault(key, {})[name] = emphasis

    def remove(self, name: str) -> None:
        if profile := self.profiles.pop(name, None):
            for key in profile.emphasis:
                del self._holders[key][name]
                if not self._holders[key]:
                    del self._holders[key]

    def strongest(self, phrase: Phrase, count: int) -> list[str]:
        """Of those that hold the phrase's rarest words, so the cost does not grow with the library."""
        holders = sorted((self._holders.get(key, {}) for key in sorted(phrase.keys)), key=len)
        strengths = self.strengths(phrase, set(islice(chain.from_iterable(holders), _MOST_LOOKED_AT)))
        return heapq.nlargest(count, sorted(strengths), key=strengths.__getitem__)

    def strengths(self, phrase: Phrase, among: Set[str] | None = None) -> dict[str, float]:
        """A BM25 score for each skill, or each of `among`, that shares something with the phrase."""
        totals: dict[str, float] = defaultdict(float)
        for word in phrase.words:
            best: dict[str, float] = {}
            for key, credit in word.items():
                holders = self._holders.get(key, {})
                # What every sibling says cannot choose between them.
                worth = credit * (1 - 0.5 * math.log(len(holders) or 1) / math.log(len(self.profiles) + 4))
                for name in holders if among is None else holders.keys() & among:
                    if (value := worth * holders[name]) > best.get(name, 0):
                        best[name] = value
            for name, value in best.items():
                totals[name] += value
        return totals
