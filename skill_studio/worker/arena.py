"""The rivals of the skill being edited, kept ready for the playground at both levels."""

from collections import OrderedDict
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from skill_studio.hosts.listing import Budget, Listing
from skill_studio.hosts.targets import Target
from skill_studio.triggers.playground import Playground, as_listed
from skill_studio.worker.index import Circle, Index

if TYPE_CHECKING:
    from skill_studio.triggers.meaning.encoder import Encoder

# With more than this to embed, answers come from `words` until `meaning` has caught up.
_QUICK_TO_EMBED = 3


class _Level:
    def __init__(self, encoder: "Encoder | None") -> None:
        self.playground = Playground(encoder)
        self.behind: OrderedDict[Path, None] = OrderedDict()


class Arena:
    def __init__(self, index: Index) -> None:
        self.target: Target | None = None
        self.encoder: Encoder | None = None
        self._index = index
        self._wanted: dict[Path, Listing] = {}
        self._setting: tuple[Circle, Target | None, Budget | None] | None = None
        self._words = _Level(None)
        self._meaning: _Level | None = None
        self.everyone = Playground()  # for questions about the whole library; filled when one is asked

    @property
    def is_embedding(self) -> bool:
        level = self._meaning
        return level is not None and len(level.behind) + level.playground.estimator.pending > _QUICK_TO_EMBED

    @property
    def playground(self) -> Playground:
        """The best level that is ready."""
        level = self._meaning if self._meaning and not self.is_embedding else self._words
        for _step in self._catch_up(level):
            pass
        level.playground.prefer(self._index.focused.skill.folder if self._index.focused else None)
        return level.playground

    def listed_skills(self) -> tuple[int, tuple[Listing, ...]]:
        """Those that can be picked, after a stamp that changes with any of their descriptions."""
        playground = self._words.playground
        for _step in self._catch_up(self._words):
            pass
        playground.prefer(self._index.focused.skill.folder if self._index.focused else None)
        listings = tuple(playground.standing.values())
        wordings = frozenset((each.name, each.description, each.when_to_use) for each in listings)
        return hash((wordings, self.target and self.target.id)), listings

    def use_encoder(self, encoder: "Encoder") -> None:
        self.encoder, self._meaning = encoder, _Level(encoder)
        self.everyone = Playground(encoder)
        self._meaning.behind.update(dict.fromkeys(self._wanted))

    def listed(self, listing: Listing) -> Listing:
        budget = self._setting[2] if self._setting else None
        return as_listed(listing, self.target, self._index.targets_of(listing.folder), budget)

    def follow_library(self) -> Iterator[None]:
        index, changed = self._index, self._index.take_changed()
        if not index.focused:
            changed = {*self._wanted}
            self._setting = None
        else:
            folder = index.focused.skill.folder
            crowd = index.shelves.crowd(folder, self.target) if self.target else None
            # Only the cut matters here, not the figure that changes with each keystroke.
            budget = crowd.budget if crowd and crowd.budget.is_over else None
            setting = index.circle_of(folder, self.target), self.target, budget
            if _cut(setting) != _cut(self._setting):
                changed |= {*self._wanted, *index.listings}
            self._setting = setting
        for folder in changed:
            is_rival = self._setting and folder in index.listings and index.is_in(folder, self._setting[0])
            is_refused = self.target and self.target.id in index.refused_by.get(folder, ())
            listing = self.listed(index.listings[folder]) if is_rival and not is_refused else None
            if listing != self._wanted.get(folder):
                self._wanted.pop(folder, None)
                self._wanted.update({folder: listing} if listing else {})
                for level in filter(None, (self._words, self._meaning)):
                    level.behind[folder] = None
        yield from self._catch_up(self._words)

    def embed(self) -> Iterator[None]:
        if self._meaning:
            yield from self._catch_up(self._meaning)
            yield from self._meaning.playground.estimator.prepare()

    def _catch_up(self, level: _Level) -> Iterator[None]:
        while level.behind:
            folder = level.behind.popitem(last=False)[0]
            level.playground.set(folder, self._wanted.get(folder))
            yield


def _cut(setting: tuple[Circle, Target | None, Budget | None] | None) -> object:
    return setting and (setting[0], setting[1], setting[2] and (setting[2].room_each,))
