"""The numbers that the regression weighs for one skill and one phrase."""

import math
from collections.abc import Container
from typing import NamedTuple

from skill_studio.triggers.words.phrase import Phrase
from skill_studio.triggers.words.profile import Profile
from skill_studio.triggers.words.vocabulary import BROAD

# Loading no skill competes like a rival whose strength grows with the phrase, so a lone skill has one too.
_NO_SKILL_STRENGTH = 0.55


class Features(NamedTuple):
    lead: float
    """From -1 to 1, the skill's strength against that of its best rival."""
    shared_words: float = 0.0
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
    """The features of a skill whose use clauses share something with the phrase."""
    matched = credits(phrase, profile.emphasis)
    shares = [credit / max(word.values()) for credit, word in zip(matched, phrase.words, strict=True)]
    broad = [credit for credit, word in zip(matched, phrase.words, strict=True) if any(key[0] == BROAD for key in word)]
    excluded = 0.0
    if exclusion_fit:
        pairs = zip(credits(phrase, profile.excluded_keys), shares, strict=True)
        excluded = sum(credit for credit, share in pairs if share < 1)
    return Features(
        lead=lead,
        shared_words=math.log1p(sum(shares)),
        name_share=sum(not keys.isdisjoint(phrase.keys) for keys in profile.name_words)
        / (len(profile.name_words) or 1),
        broad_words=sum(broad) / sum(matched),
        concept_question=phrase.asks_about_concept and not profile.explains,
        exclusion_fit=exclusion_fit**2,
        excluded_share=excluded / (excluded + sum(matched)),
    )
