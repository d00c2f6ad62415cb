"""The worker's replies about the whole library: searches, and whether a skill for something exists already."""

import heapq
from collections import Counter
from collections.abc import Iterator

from skill_studio.library.searching import Hit, files_named, text_found
from skill_studio.worker import messages
from skill_studio.worker.arena import Arena
from skill_studio.worker.index import Index

_MOST_HITS = 200
_FIRST_HITS = 30


def search(index: Index, asked: messages.Search) -> Iterator[messages.Hits | None]:
    current = index.focused.skill.folder if index.focused else None
    skills = sorted(index.folders_of_skills, key=lambda folder: folder != current)
    hits: list[Hit] = []
    if asked.in_text:
        for found in text_found(asked.text, skills, index.unsaved_texts) if asked.text.strip() else ():
            is_first_screen = len(hits) < _FIRST_HITS <= len(hits) + len(found)
            hits += found
            if len(hits) > _MOST_HITS:
                break
            yield messages.Hits(asked, tuple(hits), False, False) if is_first_screen else None
    else:
        scored: list[tuple[int, Hit]] = []
        for skill in skills:
            scored += files_named(asked.text, skill)
            if sum(score == 0 for score, _hit in scored[-_MOST_HITS - 1 :]) > _MOST_HITS:
                break
            yield None
        hits = [hit for _score, hit in heapq.nsmallest(_MOST_HITS + 1, scored, key=lambda pair: pair[0])]
    yield messages.Hits(asked, tuple(hits[:_MOST_HITS]), True, len(hits) > _MOST_HITS)


def covering(index: Index, arena: Arena, asked: messages.WhoCovers) -> Iterator[messages.Covered | None]:
    """A skill covers a new one if it would take half of that one's phrases."""
    playground = arena.everyone
    for folder in {*playground.listings, *index.listings}:
        if playground.listings.get(folder) != index.listings.get(folder):
            playground.set(folder, index.listings.get(folder))
            yield None
    yield from playground.estimator.prepare()
    taken = Counter(filter(None, (playground.rank(phrase).chosen for phrase in asked.phrases)))
    name = next((name for name, count in taken.most_common(1) if 2 * count >= len(asked.phrases)), "")
    yield messages.Covered(asked, name, playground.standing[name].folder if name else None)
