"""Which skills an agent would see together, for the rules and the meter that look past one skill."""

import zlib
from dataclasses import dataclass
from pathlib import Path

from skill_studio.hosts.listing import Budget, Listing, budget_of
from skill_studio.hosts.places import place_for
from skill_studio.hosts.targets import Target
from skill_studio.skill.model import Skill

_LONGEST_BLAMED = 3
_Key = tuple[bool, Path | None]  # whether the agent reads the folder; and its project, or else its shelf
_USERS: _Key = (True, None)


@dataclass(frozen=True)
class Shelved:
    listing: Listing
    content: int  # equal for copies of one skill


@dataclass(frozen=True)
class Crowd:
    budget: Budget
    longest: frozenset[Path]


class Shelves:
    """In a folder that an agent reads, a skill stands with the project's and the user's others.

    Anywhere else it stands with those under the same folder called skills, or else the same opened folder.
    """

    def __init__(self) -> None:
        self._by_parent: dict[Path, dict[Path, Shelved]] = {}
        self._by_name: dict[str, set[Path]] = {}
        self._shelf_of: dict[Path, Path] = {}
        self._roots: dict[Path, Path | None] = {}
        self._crowds: dict[tuple[Target, object], Crowd | None] = {}
        self._keys: dict[tuple[Target, Path], _Key] = {}
        self._alike: dict[Target, dict[_Key, list[Path]]] = {}

    def put(self, skill: Skill, root: Path | None) -> set[Path]:
        """Returns the other skills whose findings this may change. `root` is the opened folder, once that is known."""
        folder, new = skill.folder, Shelved(Listing.of(skill), zlib.crc32(skill.text.encode(errors="replace")))
        parent = folder.parent
        if parent not in self._shelf_of or (root and self._roots.get(parent) != root):
            named = (above for above in (parent, *parent.parents) if above.name == "skills")
            self._shelf_of[parent] = next(named, root if root and parent.is_relative_to(root) else parent)
            self._roots[parent] = root
            self._keys.clear()
            self._alike.clear()
            self._crowds.clear()
        if self._by_parent.get(parent, {}).get(folder) == new:
            return set()
        namesakes = self.remove(folder)
        self._by_parent.setdefault(parent, {})[folder] = new
        namesakes |= self._by_name.setdefault(skill.name, set())
        self._by_name[skill.name].add(folder)
        self._crowds.clear()
        return namesakes

    def remove(self, folder: Path) -> set[Path]:
        if not (old := self._by_parent.get(folder.parent, {}).pop(folder, None)):
            return set()
        self._crowds.clear()
        self._by_name[old.listing.name].discard(folder)
        return set(self._by_name[old.listing.name])

    def namesakes(self, skill: Skill, target: Target) -> list[Path]:
        """Different skills with this one's name that the target would see beside it."""
        others = self._by_name.get(skill.name, set()) - {skill.folder}
        if not others or skill.folder not in self._by_parent.get(skill.folder.parent, {}):
            return []
        content = self._by_parent[skill.folder.parent][skill.folder].content
        return sorted(
            other
            for other in others
            if self._by_parent[other.parent][other].content != content
            and (
                self._sees(target, skill.folder.parent, other.parent)
                or self._sees(target, other.parent, skill.folder.parent)
            )
        )

    def crowd(self, folder: Path, target: Target) -> Crowd | None:
        """The list that the skill would be in, against the target's budget; None if it has none."""
        if "budget" not in target.listing or folder.parent not in self._shelf_of:
            return None
        key = target, self._key(target, folder.parent)
        if key not in self._crowds:
            alike = self._parents_by_key(target)
            seen = (
                self._by_parent[parent]
                for each in dict.fromkeys([key[1], _USERS] if key[1][0] else [key[1]])
                for parent in alike.get(each, ())
            )
            listings = list(
                {shelved.listing.name: shelved.listing for skills in seen for shelved in skills.values()}.values()
            )
            longest = sorted(listings, key=lambda listing: -len(listing.description))[:_LONGEST_BLAMED]
            budget = budget_of(listings, target)
            self._crowds[key] = Crowd(budget, frozenset(listing.folder for listing in longest)) if budget else None
        return self._crowds[key]

    def _parents_by_key(self, target: Target) -> dict[_Key, list[Path]]:
        if target not in self._alike:
            self._alike[target] = {}
            for parent in self._by_parent:
                self._alike[target].setdefault(self._key(target, parent), []).append(parent)
        return self._alike[target]

    def _key(self, target: Target, parent: Path) -> _Key:
        if (target, parent) not in self._keys:
            place = place_for(target, parent)
            self._keys[target, parent] = (True, place.project) if place else (False, self._shelf_of[parent])
        return self._keys[target, parent]

    def _sees(self, target: Target, here: Path, there: Path) -> bool:
        mine, theirs = self._key(target, here), self._key(target, there)
        return mine == theirs or (mine[0] and theirs == _USERS)
