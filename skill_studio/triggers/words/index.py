"""A library's profiles, and the evidence that they give for a phrase."""

import math
from collections import defaultdict

from skill_studio.triggers.words.phrase import Phrase
from skill_studio.triggers.words.profile import Profile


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

    def strengths(self, phrase: Phrase) -> dict[str, float]:
        """A BM25 score for each skill that shares something with the phrase."""
        totals: dict[str, float] = defaultdict(float)
        for word in phrase.words:
            best: dict[str, float] = {}
            for key, credit in word.items():
                holders = self._holders.get(key, {})
                # What every sibling says cannot choose between them.
                worth = credit * (1 - 0.5 * math.log(len(holders) or 1) / math.log(len(self.profiles) + 4))
                for name, emphasis in holders.items():
                    if worth * emphasis > best.get(name, 0):
                        best[name] = worth * emphasis
            for name, value in best.items():
                totals[name] += value
        return totals
