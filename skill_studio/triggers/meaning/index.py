"""A library's vectors, made a text at a time so that nothing waits for them."""

from collections.abc import Iterator, Set
from functools import cache

import numpy as np

from skill_studio.triggers.meaning.encoder import Encoder
from skill_studio.triggers.meaning.profile import Meaning, read_meaning, texts_of
from skill_studio.triggers.meaning.sense import Sense, Vectors, plain_vector, sense_of
from skill_studio.triggers.words.profile import Profile
from skill_studio.triggers.words.rarity import Rarity
from skill_studio.triggers.words.vocabulary import FOLDER


class MeaningIndex:
    def __init__(self, encoder: Encoder, rarity: Rarity) -> None:
        self._encoder = encoder
        self._rarity = rarity
        self.meanings: dict[str, Meaning] = {}
        self.waiting: dict[str, tuple[Profile, list[str]]] = {}
        """Each with the texts that are still to be encoded."""
        self._small_talk: list[Vectors] = []
        self._table: tuple[list[str], Vectors] | None = None

    def put(self, name: str, profile: Profile) -> None:
        self.remove(name)
        self.waiting[name] = profile, texts_of(profile)

    def remove(self, name: str) -> None:
        self.waiting.pop(name, None)
        self.meanings.pop(name, None)
        self._table = None

    def prepare(self) -> Iterator[None]:
        """All progress is kept in the index, so the iterator may be dropped, or the library changed, at any step."""
        while self.waiting:
            name, (profile, texts) = next(iter(self.waiting.items()))
            if len(self._small_talk) < len(_small_talk()):
                text = _small_talk()[len(self._small_talk)]
                self._small_talk.append(plain_vector(self._encoder.encode(text, lasting=True)))
            elif texts:
                self._encoder.encode(texts.pop(), lasting=True)
            else:
                self.meanings[name] = read_meaning(profile, self._encoder, self._rarity)
                self._table = None
                del self.waiting[name]
                if not self.waiting:
                    self._encoder.save()
            yield

    def finish(self) -> None:
        for _ in self.prepare():
            pass

    def read(self, phrase: str) -> tuple[Sense, float]:
        """A phrase's sense, and how near it is to small talk. The index must hold a finished skill."""
        encoding = self._encoder.encode(phrase)
        return sense_of(encoding, self._rarity), float((np.stack(self._small_talk) @ plain_vector(encoding)).max())

    def similarities(self, sense: Sense, among: Set[str] | None = None) -> dict[str, float]:
        """By name, so that ties fall the same way whatever the order of the edits."""
        if among is not None:
            return {name: float(self.meanings[name].whole.vector @ sense.vector) for name in sorted(among)}
        names, similarities = self._compared(sense)
        return dict(zip(names, similarities.tolist(), strict=True))

    def nearest(self, phrase: str, count: int) -> list[str]:
        self.finish()
        if not self.meanings:
            return []
        names, similarities = self._compared(self.read(phrase)[0])
        return [names[at] for at in np.argsort(-similarities, kind="stable")[:count]]

    def _compared(self, sense: Sense) -> tuple[list[str], Vectors]:
        if self._table is None:
            names = sorted(self.meanings)
            self._table = names, np.stack([self.meanings[name].whole.vector for name in names])
        # Unlike a matrix product, this wakes no pool of threads and rounds every row the same way.
        return self._table[0], np.einsum("ij,j->i", self._table[1], sense.vector)


@cache
def _small_talk() -> list[str]:
    lines = (FOLDER / "small_talk.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if line and not line.startswith("#")]
