"""Cuts text into tokens: stemmed English words, and Chinese characters with the pairs that they belong to."""

import re
from functools import lru_cache
from typing import NamedTuple

from skill_studio.triggers.words import vocabulary

# Beside 1 for the same stem or pair. Terse Chinese often shares a character and no pair, as 查 does with 查询.
SAME_CHARACTER = 0.75

# Only where a description means itself is "skill" not a topic.
_SELF_REFERENCE = re.compile(r"\bthis skill\b|[此本该] ?(?:skill|技能)", re.IGNORECASE)
_INTO = re.compile(r"\b(?:in)?to\s|[转轉译譯换][成为到]?(?![换化])|→", re.IGNORECASE)
_PAIR = re.compile(
    r"\b([a-z]{1,40})(?=[ -](?:(?:an?|the|this|these|my|our|your) )?(?!(?:an?|the|and|or)\b)([a-z]{1,40})\b)",
    re.IGNORECASE,
)
_RUN = re.compile(r"([一-鿿]+)|[^\W_一-鿿]{1,40}(?:['’][a-z]{1,2}\b|\+\+|#)?")


class Token(NamedTuple):
    start: int
    end: int
    text: str
    """The stem, or the character."""
    keys: tuple[tuple[str, float], ...]
    """What it can be matched by, and how strongly."""


def is_chinese(text: str) -> bool:
    return "一" <= text[0] <= "鿿"


def tokenize(text: str) -> list[Token]:
    """The tokens that carry meaning, in order."""
    tokens = []
    for run in _RUN.finditer(_SELF_REFERENCE.sub(lambda found: " " * len(found[0]), text)):
        if run[1]:
            tokens += _characters(run[1], run.start())
        elif word := _word(run[0]):
            tokens.append(Token(run.start(), run.end(), *word))
    return tokens


def destinations(text: str) -> frozenset[str]:
    """A key for each thing that the text turns something into, to tell "PDF to Word" from "Word to PDF"."""
    following = (tokenize(text[found.end() : found.end() + 20]) for found in _INTO.finditer(text))
    return frozenset(
        ">" + key for tokens in following for token in tokens[:1] for key, strength in token.keys if strength == 1
    )


def pairs(text: str) -> frozenset[tuple[str, str]]:
    """Each English word's stem with that of the word after it, filler included: "updates on" is not "update the"."""
    found = set()
    for match in _PAIR.finditer(text):
        if first := _word(match[1]):
            second = _word(match[2])
            found.add((first[0], second[0] if second else match[2].lower()))
    return frozenset(found)


def spans_with(text: str, keys: frozenset[str]) -> tuple[tuple[int, int], ...]:
    """Where the text has any of the keys, with neighbouring characters joined."""
    spans: list[tuple[int, int]] = []
    for token in tokenize(text):
        if any(key in keys for key, _ in token.keys):
            start = spans.pop()[0] if spans and spans[-1][1] == token.start else token.start
            spans.append((start, token.end))
    return tuple(spans)


@lru_cache(maxsize=50_000)
def _word(written: str) -> tuple[str, tuple[tuple[str, float], ...]] | None:
    word = written.casefold().replace("’", "'")
    if word.endswith("n't"):
        return None
    word = word.partition("'")[0]
    # A lone capital may be a name, as R is.
    if (len(word) < 2 and not written.isupper()) or word.isdigit() or word in vocabulary.filler():
        return None
    stem = vocabulary.stem(word)
    return stem, ((stem, 1.0), *vocabulary.glossary().get(stem, {}).items())


def _characters(run: str, offset: int) -> list[Token]:
    filler, glossary = vocabulary.filler(), vocabulary.glossary()
    keys: list[list[tuple[str, float]]] = [[] for _ in run]
    kept = [True] * len(run)
    position = 0
    while position < len(run):
        # The longest known word wins, so that 目的 is not lost to the filler 的.
        pieces = (run[position : position + size] for size in (4, 3, 2))
        word = next((piece for piece in pieces if piece in glossary or piece in filler), run[position])
        for inside in range(position, position + len(word)):
            kept[inside] = word not in filler
            keys[inside] += glossary.get(word, {}).items()
        position += len(word)
    for left in range(len(run) - 1):
        if kept[left] and kept[left + 1]:
            pair = (run[left : left + 2], 1.0)
            keys[left].append(pair)
            keys[left + 1].append(pair)
    return [
        Token(offset + position, offset + position + 1, character, (*keys[position], (character, SAME_CHARACTER)))
        for position, character in enumerate(run)
        if kept[position]
    ]
