"""Finds the words of a phrase that a description would need in order to match it."""

import re
from collections.abc import Iterator
from itertools import groupby

from skill_studio.triggers.words.phrase import read_phrase
from skill_studio.triggers.words.profile import Profile
from skill_studio.triggers.words.rarity import Rarity
from skill_studio.triggers.words.tokens import Token, is_chinese, tokenize
from skill_studio.triggers.words.vocabulary import BROAD, SAME_MEANING

# Addresses, paths, file names, code and figures belong to one request, not to its kind.
_PARTICULAR = re.compile(
    r"`[^`]{0,200}`|(?<![!-~])[!-~]{0,200}?(?:[/\\@_\d]|\w\.\w)[!-~]*|[一二两三四五六七八九十百千万几]+[个份张条篇次天点年月日号元块位岁]"
)
_SENTENCE_START = re.compile(r"(?:^|[.!?:。！？：\n])\W*$")
# Formats and tools that many descriptions name, such as Excel, are topics. Rarer capitalised words are names.
_RAREST_KNOWN_NAME = 0.75
_LONGEST_CHINESE_WORD = 4


def missing_words(text: str, profile: Profile, rarity: Rarity) -> list[str]:
    """Verbatim, rarest first."""
    text = read_phrase(_PARTICULAR.sub(", ", text[:2000]), rarity).text
    found: dict[str, tuple[float, str]] = {}
    for word in _words(text, rarity):
        written = text[word[0].start : word[-1].end]
        if all(_is_broad(token) or _is_held(token, profile) for token in word):
            continue
        rareness = max(rarity.of_key(key) for token in word for key, strength in token.keys if strength == 1)
        if _meanings(word[0]) - {word[0].text} or not _is_name(written, text[: word[0].start], rareness):
            found.setdefault("".join(token.text for token in word), (rareness, written))
    return [written for _, written in sorted(found.values(), key=lambda entry: -entry[0])]


def _words(text: str, rarity: Rarity) -> Iterator[list[Token]]:
    tokens = tokenize(text)
    # Characters that touch keep the same distance from their place in the list.
    for _, run in groupby(enumerate(tokens), lambda at: (at[1].start - at[0],) if is_chinese(at[1].text) else at[0]):
        group = [token for _, token in run]
        yield from _cut(group, rarity) if is_chinese(group[0].text) else [group]


def _cut(run: list[Token], rarity: Rarity) -> list[list[Token]]:
    """Cut a run of characters at its least usual pairs until the pieces are words. Single characters are dropped."""
    if len(run) < _LONGEST_CHINESE_WORD:
        return [run] if len(run) > 1 else []

    def looseness(at: int) -> float:
        if _meanings(run[at - 1]) & _meanings(run[at]):
            return -1.0
        leaves_one = at in (1, len(run) - 1)
        return rarity.of_key(run[at - 1].text + run[at].text) - 0.15 * leaves_one - 0.01 * (at % 2)

    at = max(range(1, len(run)), key=looseness)
    if len(run) == _LONGEST_CHINESE_WORD and looseness(at) < 0:
        return [run]
    return _cut(run[:at], rarity) + _cut(run[at:], rarity)


def _meanings(token: Token) -> set[str]:
    return {key for key, _ in token.keys if not is_chinese(key)}


def _is_broad(token: Token) -> bool:
    return any(key[0] == BROAD for key, _ in token.keys)


def _is_held(token: Token, profile: Profile) -> bool:
    return any(key in profile.emphasis for key, strength in token.keys if strength >= SAME_MEANING)


def _is_name(written: str, before: str, rareness: float) -> bool:
    is_capitalised = written[0].isupper() and not written.isupper()
    return is_capitalised and rareness > _RAREST_KNOWN_NAME and not _SENTENCE_START.search(before)
