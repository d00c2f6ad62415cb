"""Finds the words of a phrase that a description would need in order to match it."""

import re
from collections.abc import Iterator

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
_USUAL_PAIR = 0.8
# More often words by themselves than parts of telling ones.
_LIGHT_CHARACTERS = frozenset("去要看带到有没不想做来再又才最太几些")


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
    run: list[Token] = []
    for token in tokenize(text):
        if run and not (is_chinese(token.text) and token.start == run[-1].end and _joins(run[-1], token, rarity)):
            yield from _cut(run, rarity)
            run = []
        if is_chinese(token.text):
            run.append(token)
        else:
            yield [token]
    yield from _cut(run, rarity)


def _joins(left: Token, right: Token, rarity: Rarity) -> bool:
    """Whether two neighbouring characters may be in one word."""
    if _meanings(left) & _meanings(right):
        return True
    if left.text in _LIGHT_CHARACTERS or right.text in _LIGHT_CHARACTERS:
        return False
    # A glossary word ends here, unless public descriptions often carry on, as with 收益率.
    return not (_meanings(left) or _meanings(right)) or rarity.of_key(left.text + right.text) < _USUAL_PAIR


def _cut(run: list[Token], rarity: Rarity) -> list[list[Token]]:
    """Cut a long run of characters at its least usual pairs. Single characters are dropped."""
    if len(run) <= _LONGEST_CHINESE_WORD:
        return [run] if len(run) > 1 else []
    at = max(range(2, len(run) - 1), key=lambda at: rarity.of_key(run[at - 1].text + run[at].text))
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
