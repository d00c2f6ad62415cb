"""A library of skills as an agent chooses among them."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from skill_studio.hosts.listing import Budget, Listing, shown_description
from skill_studio.hosts.targets import Target
from skill_studio.triggers.estimator import CHOSEN_PROBABILITY, Estimator, Score

if TYPE_CHECKING:
    from skill_studio.triggers.meaning.encoder import Encoder

_NEAR_TIE = 0.15


@dataclass(frozen=True)
class Ranking:
    phrase: str
    scores: list[Score]  # every skill that an agent could pick, best first

    @property
    def chosen(self) -> str | None:
        return self.scores[0].name if self.scores and self.scores[0].probability >= CHOSEN_PROBABILITY else None


def as_listed(
    listing: Listing, target: Target | None, own_targets: Sequence[Target], budget: Budget | None = None
) -> Listing:
    """The listing as `target` would show it. With none it is whole, and its own targets say if priority counts."""
    honoured = any("priority" in each.fields for each in ([target] if target else own_targets))
    priority = listing.priority if honoured else 0
    if not target:
        return listing if priority == listing.priority else replace(listing, priority=priority)
    description = shown_description(listing, target, budget) if listing.description else ""
    return Listing(listing.folder, listing.name, description, "", listing.is_hidden_by(target), priority)


class Playground:
    """Skills with one name are copies, not rivals: one of them stands for all."""

    def __init__(self, encoder: "Encoder | None" = None) -> None:
        self.engine = "meaning" if encoder else "words"
        self.estimator = Estimator(encoder)
        self.listings: dict[Path, Listing] = {}
        self.standing: dict[str, Listing] = {}  # by name, those that can be picked
        self._copies: dict[str, dict[Path, None]] = {}
        self._preferred: Path | None = None

    def put(self, listing: Listing) -> None:
        if self.listings.get(listing.folder, listing).name != listing.name:
            self.remove(listing.folder)
        self.listings[listing.folder] = listing
        self._copies.setdefault(listing.name, {})[listing.folder] = None
        self._elect(listing.name)

    def remove(self, folder: Path) -> None:
        if listing := self.listings.pop(folder, None):
            del self._copies[listing.name][folder]
            self._elect(listing.name)

    def set(self, folder: Path, listing: Listing | None) -> None:
        if listing:
            self.put(listing)
        else:
            self.remove(folder)

    def prefer(self, folder: Path | None) -> None:
        """Let this copy stand for its name: it is the one being edited."""
        previous, self._preferred = self._preferred, folder
        for changed in (previous, folder):
            if changed in self.listings:
                self._elect(self.listings[changed].name)

    @contextmanager
    def trying(self, listing: Listing) -> Iterator[None]:
        """For a while, a skill is as `listing` has it."""
        before, preferred = self.listings.get(listing.folder), self._preferred
        self.put(listing)
        self.prefer(listing.folder)
        try:
            yield
        finally:
            self.set(listing.folder, before)
            self.prefer(preferred)

    def rank(self, phrase: str) -> Ranking:
        return Ranking(phrase, self._with_ties_broken(phrase, self.estimator.rank(phrase)))

    def _with_ties_broken(self, phrase: str, scores: list[Score]) -> list[Score]:
        floor = max(scores[0].probability - _NEAR_TIE, scores[0].probability / 2) if scores else 0
        tied = [score for score in scores[:10] if score.probability > floor]
        winner = max(tied, key=lambda score: self.standing[score.name].priority, default=None)
        if not winner or len({self.standing[score.name].priority for score in tied}) < 2:
            return scores
        # The estimate was lowered by the rivalry that the priority has now settled.
        with self.without(*(score.name for score in tied if score is not winner)):
            alone = next(score.probability for score in self.estimator.rank(phrase) if score.name == winner.name)
        return [
            Score(winner.name, max(alone, scores[0].probability)),
            *(score for score in scores if score is not winner),
        ]

    @contextmanager
    def without(self, *names: str) -> Iterator[None]:
        absent = [self.standing[name] for name in names if name in self.standing]
        for listing in absent:
            self.estimator.remove(listing.name)
        try:
            yield
        finally:
            for listing in absent:
                self.estimator.put(listing.name, listing.full_description)

    def _elect(self, name: str) -> None:
        copies = self._copies[name]
        candidates = (
            self.listings[folder] for folder in copies if self._preferred not in copies or folder == self._preferred
        )
        listing = next((copy for copy in candidates if copy.description and not copy.manual_only), None)
        old = self.standing.pop(name, None)
        if listing:
            self.standing[name] = listing
            if not old or old.full_description != listing.full_description:
                self.estimator.put(name, listing.full_description)
        elif old:
            self.estimator.remove(name)
        if not copies:
            del self._copies[name]
