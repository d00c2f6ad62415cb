"""The overview of the whole library: every skill's figures, and the pairs that compete."""

from collections.abc import Iterator
from pathlib import Path

from skill_studio.skill.costs import estimate_tokens
from skill_studio.triggers.overlaps import Claim, claims_on, pairs_from
from skill_studio.triggers.playground import Playground, as_listed
from skill_studio.triggers.suggestions import exclusion_sentence
from skill_studio.triggers.trying import saved_in, try_saved
from skill_studio.worker import messages
from skill_studio.worker.arena import Arena
from skill_studio.worker.index import Circle, Index

_MOST_PAIRS = 200
_PROGRESS_EVERY = 10


def overview(index: Index, arena: Arena) -> Iterator[messages.Overview | messages.Progress | None]:
    """Each skill is judged among those that its own agents would see beside it."""
    listings = {
        folder: as_listed(listing, None, index.targets_of(folder)) for folder, listing in index.listings.items()
    }
    circles: dict[Circle, list[Path]] = {}
    for folder in listings:
        circles.setdefault(index.circle_of(folder, None), []).append(folder)
    rows: list[messages.SkillFigures] = []
    claims: list[Claim] = []
    playground = Playground(arena.encoder)
    for circle, members in circles.items():
        for folder, listing in listings.items():
            playground.set(folder, listing if index.is_in(folder, circle) else None)
            yield None
        yield from playground.estimator.prepare()
        for folder in members:
            listing, saved = listings[folder], saved_in(folder)
            playground.prefer(folder)
            passed = 0
            for phrase in saved:
                passed += try_saved(playground, listing.name, phrase).passed
                yield None
            claims += claims_on(playground, listing, saved)
            costs = estimate_tokens(f"{listing.name}: {listing.description}"), index.body_tokens.get(folder, 0)
            rows.append(messages.SkillFigures(str(folder), listing.name, passed, len(saved), *costs))
            yield messages.Progress(len(rows), len(listings)) if len(rows) % _PROGRESS_EVERY == 0 else None
    pairs = pairs_from(claims)
    exclusions = []
    for pair in pairs[:_MOST_PAIRS]:
        both = [listings[folder] for folder in pair.folders]
        for listing in both:
            playground.put(listing)
        exclusions.append(
            tuple(
                exclusion_sentence(
                    playground.estimator.key_words(other.description, own.name)[:2] or [other.name], other.name
                )
                for own, other in (both, both[::-1])
            )
        )
        yield None
    yield messages.Overview(tuple(rows), tuple(pairs[:_MOST_PAIRS]), tuple(exclusions), len(pairs))
