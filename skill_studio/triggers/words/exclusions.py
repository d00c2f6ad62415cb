"""Decides how far a phrase is about something that a description rules out."""

import re
from collections.abc import Set
from dataclasses import dataclass

from skill_studio.skill.description.clauses import Clause, without_cues
from skill_studio.triggers.words.phrase import Phrase
from skill_studio.triggers.words.rarity import Rarity
from skill_studio.triggers.words.tokens import Token, destinations, tokenize
from skill_studio.triggers.words.vocabulary import SAME_MEANING

BLOCKING_FIT = 0.55
# How much of the fit rests on the words that an excluded subject shares with the skill's own topic.
_TOPIC_SHARE = 0.35

_SEPARATOR = re.compile(
    r"[,;:.()，、；：。（）—\n](?<!\w\.(?=\w))|[\"”]\s?/?\s?[\"“]|\b(?:or|and|nor|such\sas|like(?=\s[\"“]))\b|或者?|以?及|和",
    re.IGNORECASE,
)
# Within an exclusion, these name what the skill is for.
_CONTRAST = re.compile(
    r"(?<=[一-鿿])(?:而非|而不是)[^,;，；、。]*|\b(?:that\sis|that's|those\sare)\s[^;()]*", re.IGNORECASE
)
_WHAT_IS = re.compile(r"什么是|是什么|\bwhat\s(?:is|are)\b", re.IGNORECASE)
# Neither the skill to use instead nor an exception to the exclusion is excluded.
_NOT_THE_SUBJECT = re.compile(
    r"(?:\b(?:use|see|prefer|try|without|unless|except|not)\s|\bnon-|改用|请使?用|交给|那是|而非|而不是|除非)[^,;()，；（）、]*",
    re.IGNORECASE,
)
_FRAMING = re.compile(
    r"\b(?:general|generic|ordinary|plain|simple|pure(?:ly)?|merely|simply|requests?|questions?|tasks?|related|involving)\b"
    r"|纯粹?|只是|[只仅想]|一般|普通|简单|任务|问题|请求|情况",
    re.IGNORECASE,
)
_CONCEPTS = re.compile(
    r"\bconcept(?:s|ual)?\b(?!\sart)|\bwhat\s(?:.{1,40}\s)?(?:is|are|means?)\b|\bhow\s.{1,40}\sworks?\b|\bgeneral\s(?:knowledge|questions?)"
    r"|概念|什么是|是什么|知识问答",
    re.IGNORECASE,
)
_EXPLAINING = re.compile(
    r"\b(?:explain|explanation|definition|theoretical|teach)|解[释釋]|讲解|科普|原理|释义|(?<!自)定义", re.IGNORECASE
)

# For each word, the keys that match it and its share of the whole.
_Words = tuple[tuple[frozenset[str], float], ...]


@dataclass(frozen=True, slots=True)
class Subject:
    """One excluded thing. In a weather skill's "historical weather", the first word tells and the second is topic."""

    text: str
    telling: _Words
    topic: _Words

    def fit(self, phrase: Phrase) -> float:
        if not self.telling:
            # The description both offers and excludes this. The exclusion wins, but only when named in full.
            return float(all(not keys.isdisjoint(phrase.keys) for keys, _ in self.topic))
        missing_topic = 1 - _found(self.topic, phrase) if self.topic else 0
        return _found(self.telling, phrase) * (1 - _TOPIC_SHARE * missing_topic)


@dataclass(frozen=True, slots=True)
class Exclusion:
    clause: Clause
    subjects: tuple[Subject, ...]
    keys: frozenset[str]
    """A phrase with none of these fits no subject."""
    rules_out_concepts: bool

    def fit(self, phrase: Phrase) -> float:
        """From 0 to 1, how fully the phrase names one of the excluded things."""
        if self.rules_out_concepts and phrase.asks_about_concept:
            return 1.0
        return 0.0 if self.keys.isdisjoint(phrase.keys) else max(subject.fit(phrase) for subject in self.subjects)


def mentions_explaining(text: str) -> bool:
    return bool(_EXPLAINING.search(text) or _CONCEPTS.search(text))


def read_exclusion(clause: Clause, used_keys: Set[str], skill_explains: bool, rarity: Rarity) -> Exclusion:
    subjects = []
    for text in _subject_texts(clause.text):
        if _WHAT_IS.search(text):
            # This rules out asking what the thing is, not every mention of it.
            continue
        tokens = tokenize(_FRAMING.sub(" ", text))
        topic = [token for token in tokens if not used_keys.isdisjoint(_keys(token, least=1))]
        telling = [token for token in tokens if used_keys.isdisjoint(_keys(token, least=1))]
        if telling:
            subjects.append(Subject(text, _weigh(telling, rarity, but=used_keys), _weigh(topic, rarity)))
        elif topic and not _CONCEPTS.search(text):
            reverse = frozenset(key for key in destinations(text) if key not in used_keys and len(topic) > 1)
            subjects.append(Subject(text, ((reverse, 1.0),) if reverse else (), _weigh(topic, rarity)))
    return Exclusion(
        clause,
        tuple(subjects),
        keys=frozenset(key for subject in subjects for keys, _ in subject.telling or subject.topic for key in keys),
        # A skill that explains one thing may decline to explain another without declining every question.
        rules_out_concepts=bool(
            _CONCEPTS.search(clause.text) or (not skill_explains and _EXPLAINING.search(clause.text))
        ),
    )


def _subject_texts(text: str) -> list[str]:
    texts = []
    shared_object: list[str] = []
    for part in reversed(_SEPARATOR.split(_NOT_THE_SUBJECT.sub(",", without_cues(_CONTRAST.sub(",", text))))):
        words = part.strip().removeprefix("for ").split()
        # "Writing, editing or grading essays" excludes writing essays, not all writing.
        if len(words) == 1 and words[0].endswith("ing"):
            words += shared_object
        elif words:
            shared_object = words[1:5] if words[0].endswith("ing") else []
        texts.append(" ".join(words))
    return list(dict.fromkeys(reversed(texts)))


def _keys(token: Token, least: float) -> frozenset[str]:
    return frozenset([key for key, strength in token.keys if strength >= least] or [token.text])


def _weigh(tokens: list[Token], rarity: Rarity, but: Set[str] = frozenset()) -> _Words:
    weights = [rarity.of_token(token) for token in tokens]
    total = sum(weights)
    return tuple(
        (frozenset(key for key in _keys(token, SAME_MEANING) if key not in but), weight / total)
        for token, weight in zip(tokens, weights, strict=True)
    )


def _found(words: _Words, phrase: Phrase) -> float:
    return sum(share for keys, share in words if not keys.isdisjoint(phrase.keys))
