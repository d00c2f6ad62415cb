"""The word lists in resources/triggers, read on first use."""

from functools import cache

import Stemmer

from skill_studio.app.folders import RESOURCES

FOLDER = RESOURCES / "triggers"
BROAD_ACTION = "*"
SAME_MEANING = 0.8
RELATED_MEANING = 0.7


def stem(word: str) -> str:
    # The stemmer knows only the American spelling of summarize and analyze.
    for british, american in (("isation", "ization"), ("arise", "arize"), ("imise", "imize"), ("lyse", "lyze")):
        word = word.replace(british, american)
    # A stemmer must not be shared between threads, and one without a cache costs nothing to make.
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


@cache
def filler() -> frozenset[str]:
    """Words that say nothing about the task."""
    return frozenset(word for line in _lines("filler.txt") for word in line)


@cache
def glossary() -> dict[str, dict[str, float]]:
    """For a stem or a Chinese word, the meanings that it shares with others, and how closely."""
    meanings: dict[str, dict[str, float]] = {}
    for line in _lines("glossary.txt"):
        meaning = BROAD_ACTION + line.pop(1) if line[0] == BROAD_ACTION else "=" + line[0]
        strength = SAME_MEANING
        for word in [meaning[1:], *line[1:]]:
            if word == "|":
                strength = RELATED_MEANING
            else:
                meanings.setdefault(stem(word), {}).setdefault(meaning, strength)
    return meanings


def _lines(name: str) -> list[list[str]]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]
