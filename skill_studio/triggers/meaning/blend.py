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
    """The final probabilities, given those from meaning, strongest first, and the words' evidence and weights."""
    probabilities = dict(by_meaning)
    for place, (name, own) in enumerate(by_meaning.items()):
        if found := by_words.get(name):
            other = regression.probability(found)
            probabilities[name] = own + _WORDS_SAY * (other - own)
            if is_tipped_by_exclusion(found, regression):
                probabilities[name] *= RULED_OUT_CEILING
            elif place == 0 and found.features.shared_pairs:
                # The phrase uses the author's own wording, however far its subject matter pulls its vector away.
                probabilities[name] = max(probabilities[name], other)
    return probabilities
