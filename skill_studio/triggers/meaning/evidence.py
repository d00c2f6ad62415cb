"""Gathers what speaks for and against the skills nearest to a phrase, from meaning and words together."""

import heapq
import math
import re
from collections.abc import Set
from typing import NamedTuple

from skill_studio.triggers.meaning.index import MeaningIndex
from skill_studio.triggers.meaning.profile import Meaning
from skill_studio.triggers.meaning.sense import Sense, Vectors, unit
from skill_studio.triggers.words import features as words
from skill_studio.triggers.words.evidence import Evidence, contenders
from skill_studio.triggers.words.exclusions import BLOCKING_FIT
from skill_studio.triggers.words.index import Index
from skill_studio.triggers.words.phrase import Phrase
from skill_studio.triggers.words.vocabulary import FOLDER

WEIGHTS_FILE = FOLDER / "meaning_weights.json"

# A skill's score is its similarity, with these shares of the phrase's coverage and of the shared words.
_COVERAGE_SHARE = 0.3
_WORDS_SHARE = 0.15
# Loading no skill competes as a rival with these, so a lone skill has rivals too.
_NO_SKILL_SCORE = 0.35
_NO_SKILL_COVERAGE = 0.3
_STRANGER_SIMILARITY = 0.15
_SMALL_TALK_FROM = 0.55
_CHINESE = re.compile("[一-鿿]")


class Features(NamedTuple):
    lead: float
    """From -1 to 1, the skill's score against that of its best rival."""
    crowding: float
    """How near the three nearest other skills are. Among close siblings, a small lead says more."""
    description_covered: float
    """High when the phrase speaks of all that the description does, as with one of two or three words."""
    coverage_lead: float
    small_talk: float
    """How much nearer the phrase is to small talk than to the skill."""
    excluded_meaning: float
    """How much nearer it is to an excluded subject than to any use clause."""
    other_script: float
    # The rest are as in the `words` level.
    shared_words: float
    shared_pairs: float
    broad_words: float
    particulars: float
    description_length: float
    concept_question: float
    exclusion_fit: float
    excluded_share: float


def gather_evidence(
    index: Index, vectors: MeaningIndex, phrase: Phrase, among: Set[str] | None = None
) -> dict[str, Evidence[Features]]:
    """The evidence for the skills that could win, strongest first."""
    vectors.finish()
    if not phrase.words or not vectors.meanings:
        return {}
    sense, small_talk = vectors.read(phrase.text)
    similarities, strengths = vectors.similarities(sense, among), index.strengths(phrase, among)
    scale = _WORDS_SHARE / (math.sqrt(phrase.weight) + 0.3)
    rough = {name: similarity + scale * strengths.get(name, 0) for name, similarity in similarities.items()}
    fits = contenders(index, phrase, sorted(rough, key=rough.__getitem__, reverse=True))
    pieces = unit(sense.pieces)
    coverages = {name: _coverage(pieces, sense.weights, vectors.meanings[name].whole) for name in fits}
    scores = {name: rough[name] + _COVERAGE_SHARE * (coverages[name][0] - similarities[name]) for name in fits}
    # A skill that excludes the phrase is no rival for it.
    rivals = [name for name, fit in fits.items() if fit < BLOCKING_FIT]
    nearest = heapq.nlargest(4, similarities, key=similarities.__getitem__)
    is_chinese = _has_chinese(phrase.text)
    evidence = {}
    for name in sorted(fits, key=scores.__getitem__, reverse=True):
        meaning, others = vectors.meanings[name], [rival for rival in rivals if rival != name]
        crowd = [similarities[other] for other in nearest if other != name] + [_STRANGER_SIMILARITY] * 3
        shared = words.measure(phrase, index.profiles[name], 0, fits[name])
        features = Features(
            lead=math.tanh(3 * (scores[name] - max([_NO_SKILL_SCORE, *(scores[other] for other in others)]))),
            crowding=sum(heapq.nlargest(3, crowd)) / 3,
            description_covered=coverages[name][1],
            coverage_lead=coverages[name][0] - max([_NO_SKILL_COVERAGE, *(coverages[other][0] for other in others)]),
            small_talk=max(0, small_talk - similarities[name] - 0.15),
            excluded_meaning=_excluded_meaning(sense, meaning),
            other_script=is_chinese != any(_has_chinese(clause.text) for clause in meaning.uses),
            shared_words=shared.shared_words,
            shared_pairs=shared.shared_pairs,
            broad_words=shared.broad_words,
            particulars=shared.particulars,
            description_length=shared.description_length,
            concept_question=shared.concept_question,
            exclusion_fit=shared.exclusion_fit,
            excluded_share=shared.excluded_share,
        )
        is_chat = small_talk >= max(_SMALL_TALK_FROM, similarities[name]) and not shared.shared_words
        evidence[name] = Evidence(features, ruled_out=is_chat or name not in rivals)
    return evidence


def _coverage(pieces: Vectors, weights: Vectors, skill: Sense) -> tuple[float, float]:
    """How well each side's words find a counterpart in the other: the phrase's, then the description's."""
    if not len(weights) or not len(skill.weights):
        return 0, 0
    pairs = pieces @ unit(skill.pieces).T
    return (
        float(pairs.max(axis=1) @ weights / weights.sum()),
        float(pairs.max(axis=0) @ skill.weights / skill.weights.sum()),
    )


def _excluded_meaning(phrase: Sense, skill: Meaning) -> float:
    excluded = (skill.excluded_vectors @ phrase.vector).max(initial=-1)
    return max(0, float(excluded - (skill.use_vectors @ phrase.vector).max()) + 0.1)


def _has_chinese(text: str) -> bool:
    return bool(_CHINESE.search(text))
