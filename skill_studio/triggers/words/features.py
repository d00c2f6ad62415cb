"""The numbers that the regression weighs for one skill and one phrase."""

import math
from collections.abc import Container
from typing import NamedTuple

from skill_studio.triggers.words.phrase import Phrase
from skill_studio.triggers.words.profile import Profile
from skill_studio.triggers.words.vocabulary import BROAD

# Loading no skill competes like a rival whose strength grows with the phrase, so a lone skill has one too.
_NO_SKILL_STRENGTH = 0.55
_SHORT_DESCRIPTION_KEYS = 32


class Features(NamedTuple):
    lead: float
    """From -1 to 1, the skill's strength against that of its best rival."""
    shared_words: float = 0.0
    shared_pairs: float = 0.0
    particulars: float = 0.0
    """How much of the phrase is names and subject matter, which no description could be expected to hold."""
    description_length: float = 0.0
    """A long description shares words by chance."""
    name_share: float = 0.0
    broad_words: float = 0.0
    """How much of the match is only words such as "make", "check" or "today"."""
    concept_question: float = 0.0
    exclusion_fit: float = 0.0
    excluded_share: float = 0.0
    """How much of what matches lies in the exclusions alone."""


def lead(phrase: Phrase, strength: float, best_rival: float) -> float:
    rival = max(best_rival, _NO_SKILL_STRENGTH * math.sqrt(phrase.weight))
    return (strength - rival) / (strength + rival + 0.5)


def credits(phrase: Phrase, keys: Container[str]) -> list[float]:
    """For each word of the phrase, the worth of its best match among the keys."""
    return [max([credit for key, credit in word.items() if key in keys], default=0.0) for word in phrase.words]


def measure(phrase: Phrase, profile: Profile, lead: float, exclusion_fit: float) -> Features:
    matched = credits(phrase, profile.emphasis)
    shares = [credit / max(word.values()) for credit, word in zip(matched, phrase.words, strict=True)]
    pairs = phrase.pairs & profile.pairs
    paired = {stem for pair in pairs for stem in pair}
    broad = particulars = 0.0
    for credit, word, is_unknown in zip(matched, phrase.words, phrase.unknown, strict=True):
        if any(key[0] == BROAD for key in word) and paired.isdisjoint(word):
            broad += credit
        if is_unknown and not credit:
            particulars += max(word.values())
    excluded = 0.0
    if exclusion_fit:
        found = zip(credits(phrase, profile.excluded_keys), shares, strict=True)
        excluded = sum(credit for credit, share in found if share < 1)
    return Features(
        lead=lead,
        shared_words=math.log1p(sum(shares)),
        shared_pairs=math.log1p(len(pairs)),
        particulars=math.log1p(particulars),
        description_length=math.log(max(len(profile.emphasis) / _SHORT_DESCRIPTION_KEYS, 1)),
        name_share=sum(not keys.isdisjoint(phrase.keys) for keys in profile.name_words)
        / (len(profile.name_words) or 1),
        broad_words=broad / (sum(matched) or 1),
        concept_question=phrase.asks_about_concept and not profile.explains,
        exclusion_fit=exclusion_fit**2,
        excluded_share=excluded / (excluded + sum(matched) or 1),
    )
