"""The word lists in resources/triggers, read on first use."""

import re
from functools import cache

import Stemmer

from skill_studio.app.folders import RESOURCES

FOLDER = RESOURCES / "triggers"
BROAD = "*"
SAME_MEANING = 0.8
RELATED_MEANING = 0.7

_BRITISH_S = re.compile(r"(?<=\w{3}[iy])s(?=(?:e[sd]?|ers?|ing|ations?)$)")


def stem(word: str) -> str:
    # The stemmer knows only the American spelling of summarize and analyze.
    word = _BRITISH_S.sub("z", word)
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
        mark = line.pop(0) if line[0] == BROAD else "="
        strength = SAME_MEANING
        for word in line:
            if word == "|":
                strength = RELATED_MEANING
            else:
                meanings.setdefault(stem(word), {}).setdefault(mark + line[0], strength)
    return meanings


def _lines(name: str) -> list[list[str]]:
    lines = (FOLDER / name).read_text(encoding="utf-8").splitlines()
    return [line.split() for line in lines if line and not line.startswith("#")]
