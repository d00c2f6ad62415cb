"""Which skills compete: those that would take a skill's own phrases if it were not there."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app.i18n import _
from skill_studio.hosts.listing import Listing
from skill_studio.skill.description.clauses import split_clauses
from skill_studio.triggers.estimator import CHOSEN_PROBABILITY
from skill_studio.triggers.playground import Playground
from skill_studio.triggers.saved import SavedPhrase

_MOST_PHRASES = 6
_MOST_CLAUSES = 3
_RIVALS_FOR_A_PHRASE = 3
_LEAST_STRENGTH = 0.45
_CLEAR, _HEAVY = 0.6, 0.8


@dataclass(frozen=True)
class Claim:
    """How far one skill reaches into another's ground."""

    owner: Listing
    rival: Listing
    strength: float
    phrases: tuple[str, ...]


@dataclass(frozen=True)
class Pair:
    names: tuple[str, str]
    folders: tuple[Path, Path]
    strength: float  # from 0 to 1
    phrases: tuple[str, ...]  # that they fight over

    @property
    def is_heavy(self) -> bool:
        return self.strength >= _HEAVY

    @property
    def level(self) -> str:
        return _("heavy") if self.is_heavy else _("clear") if self.strength >= _CLEAR else _("some")


def claims_on(playground: Playground, owner: Listing, saved: Sequence[SavedPhrase]) -> list[Claim]:
    """A skill's ground is its saved phrases, and its description's own clauses."""
    if playground.standing.get(owner.name) != owner:
        return []
    wanted = [phrase.query for phrase in saved if phrase.should_trigger][:_MOST_PHRASES]
    clauses = [clause.text for clause in split_clauses(owner.description, owner.name) if not clause.excludes]
    probes = wanted + clauses[:_MOST_CLAUSES]
    taken: dict[str, list[tuple[str, float]]] = {}
    for probe in probes:
        for score in playground.estimator.rivals(probe, owner.name)[:_RIVALS_FOR_A_PHRASE]:
            if score.probability >= CHOSEN_PROBABILITY:
                taken.setdefault(score.name, []).append((probe, score.probability))
    return [
        Claim(
            owner,
            playground.standing[name],
            sum(p for _probe, p in won) / len(probes),
            tuple(probe for probe, _p in won),
        )
        for name, won in taken.items()
    ]


def pairs_from(claims: Iterable[Claim]) -> list[Pair]:
    """Worst first. A claim that is returned counts for more than one that is not."""
    by_pair: dict[tuple[Path, ...], list[Claim]] = {}
    for claim in claims:
        by_pair.setdefault(tuple(sorted((claim.owner.folder, claim.rival.folder))), []).append(claim)
    pairs = []
    for both in by_pair.values():
        first, second = sorted((both[0].owner, both[0].rival), key=lambda listing: listing.name)
        strength = sum(claim.strength for claim in both) / 2
        phrases = tuple(dict.fromkeys(phrase for claim in both for phrase in claim.phrases))
        if strength >= _LEAST_STRENGTH:
            pairs.append(Pair((first.name, second.name), (first.folder, second.folder), strength, phrases))
    return sorted(pairs, key=lambda pair: (-pair.strength, pair.names))


def in_clusters(pairs: Sequence[Pair]) -> list[list[str]]:
    """The names, with those that compete near each other, and the worst cluster first."""
    rivals: dict[str, list[str]] = {}
    for first, second in (pair.names for pair in pairs):
        rivals.setdefault(first, []).append(second)
        rivals.setdefault(second, []).append(first)
    clusters, placed = [], set()
    for start in rivals:
        cluster, pending = [], [start]
        while pending:
            if (name := pending.pop()) not in placed:
                placed.add(name)
                cluster.append(name)
                pending += reversed(rivals[name])
        clusters += [cluster] if cluster else []
    return clusters
