"""A library of skills as an agent chooses among them."""

from dataclasses import dataclass
from pathlib import Path

from skill_studio.hosts.listing import Listing
from skill_studio.triggers.estimator import CHOSEN_PROBABILITY, Estimator, Reason, Score

SURE_FROM = 0.65
UNSURE_FROM = 0.4


@dataclass(frozen=True)
class Ranking:
    phrase: str
    scores: list[Score]  # every skill that an agent could pick, best first

    @property
    def chosen(self) -> str | None:
        return self.scores[0].name if self.scores and self.scores[0].probability >= CHOSEN_PROBABILITY else None


class Playground:
    """Skills with one name are copies, not rivals: one of them stands for all."""

    def __init__(self) -> None:
        self._estimator = Estimator()
        self._names: dict[Path, str] = {}
        self._copies: dict[str, dict[Path, Listing]] = {}
        self._standing: dict[str, Listing] = {}
        self._preferred: Path | None = None

    def put(self, listing: Listing) -> None:
        folder = listing.folder
        if self._names.get(folder, listing.name) != listing.name:
            self.remove(folder)
        self._names[folder] = listing.name
        self._copies.setdefault(listing.name, {})[folder] = listing
        self._elect(listing.name)

    def remove(self, folder: Path) -> None:
        if (name := self._names.pop(folder, None)) is not None:
            del self._copies[name][folder]
            self._elect(name)

    def prefer(self, folder: Path | None) -> None:
        """Let this copy stand for its name: it is the one being edited."""
        previous, self._preferred = self._preferred, folder
        for changed in (previous, folder):
            if changed in self._names:
                self._elect(self._names[changed])

    def rank(self, phrase: str) -> Ranking:
        return Ranking(phrase, self._estimator.rank(phrase))

    def explain(self, phrase: str, name: str) -> Reason | None:
        return self._estimator.explain(phrase, name)

    def folder_of(self, name: str) -> Path:
        return self._standing[name].folder

    def _elect(self, name: str) -> None:
        copies = self._copies[name]
        candidates = [copies[self._preferred]] if self._preferred in copies else copies.values()
        listing = next((copy for copy in candidates if copy.description and not copy.manual_only), None)
        if listing and listing != self._standing.get(name):
            self._standing[name] = listing
            self._estimator.put(name, listing.full_description)
        elif not listing:
            self._standing.pop(name, None)
            self._estimator.remove(name)
        if not copies:
            del self._copies[name]
