"""Gives the `words` level a say, so that installing the model loses little that words alone got right."""

from collections.abc import Mapping

from skill_studio.triggers.words.evidence import Evidence
from skill_studio.triggers.words.features import Features
from skill_studio.triggers.words.level import is_tipped_by_exclusion
from skill_studio.triggers.words.regression import RULED_OUT_CEILING, Regression

_WORDS_SAY = 0.2


def blended(
    by_meaning: Mapping[str, float], by_words: Mapping[str, Evidence[Features]], regression: Regression
) -> dict[str, float]:
    """The final probabilities, given those from meaning, and the words' evidence and weights."""
    probabilities, literal = dict(by_meaning), {}
    for name, own in by_meaning.items():
        if found := by_words.get(name):
            other = regression.probability(found)
            probabilities[name] = own + _WORDS_SAY * (other - own)
            if is_tipped_by_exclusion(found, regression):
                probabilities[name] *= RULED_OUT_CEILING
            elif other >= 0.5 and found.features.shared_pairs:
                literal[name] = other
    # Subject matter can pull a phrase's vector away from a skill whose very wording it uses.
    return probabilities if max(probabilities.values(), default=0) >= 0.5 else probabilities | literal
