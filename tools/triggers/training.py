"""Turns labelled phrases into evidence, and fits the regression to it."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from data import Case, Library, author_libraries, own_libraries, word_counts

from skill_studio.triggers.meaning import evidence as meaning
from skill_studio.triggers.meaning.encoder import Encoder
from skill_studio.triggers.meaning.index import MeaningIndex
from skill_studio.triggers.words.evidence import Evidence, gather_evidence
from skill_studio.triggers.words.index import Index
from skill_studio.triggers.words.phrase import read_phrase
from skill_studio.triggers.words.profile import read_profile
from skill_studio.triggers.words.rarity import Rarity
from skill_studio.triggers.words.regression import Regression

NEWTON_STEPS = 8
RIDGE = 0.3
# For should and should-not phrases; these even the two hit rates. A lone skill meets many strangers' phrases.
# Words cannot see most paraphrases, and straining after them would let chat through.
WORDS_IMPORTANCE = {"authors": (0.8, 1.0), "own-1": (0.9, 0.3), "own-10": (0.9, 1.5), "own-1000": (0.9, 1.5)}
MEANING_IMPORTANCE = {"authors": (0.85, 1.0), "own-1": (1.2, 0.3), "own-10": (1.2, 1.0), "own-1000": (1.2, 1.0)}


@dataclass(frozen=True)
class Example:
    library: Library
    case: Case
    evidence: dict[str, Evidence]

    @property
    def labelled(self) -> Evidence | None:
        """The evidence that the label is about: the named skill's, or else the strongest one's."""
        return self.evidence.get(self.case.skill or next(iter(self.evidence), ""))


def examples_of(library: Library, rarity: Rarity, encoder: Encoder | None) -> list[Example]:
    index = Index()
    for name, description in library.skills.items():
        index.put(name, read_profile(name, description, rarity))
    phrases = [(case, read_phrase(case.phrase, rarity)) for case in library.cases]
    if encoder is None:
        return [Example(library, case, gather_evidence(index, phrase)) for case, phrase in phrases]
    vectors = MeaningIndex(encoder, rarity)
    for name, profile in index.profiles.items():
        vectors.put(name, profile)
    return [Example(library, case, meaning.gather_evidence(index, vectors, phrase)) for case, phrase in phrases]


def training_examples(folder: Path, encoder: Encoder | None) -> list[Example]:
    counts = word_counts(folder)
    total = sum(counts.values(), Counter())
    # A user's own skills are not among the counted texts, so neither are a library's here.
    return [
        example
        for library in author_libraries(folder) + own_libraries(folder)
        for example in examples_of(library, Rarity(total - counts[library.group]), encoder)
    ]


def fit(examples: list[Example]) -> Regression:
    """Logistic regression with a ridge penalty."""
    # Where there is no evidence, or a rule has decided, the weights have no say.
    examples = [example for example in examples if example.labelled and not example.labelled.ruled_out]
    inputs = np.array([(1, *example.labelled.features) for example in examples], dtype=float)
    labels = np.array([example.case.should_load for example in examples])
    table = MEANING_IMPORTANCE if isinstance(examples[0].labelled.features, meaning.Features) else WORDS_IMPORTANCE
    importance = np.array([table[example.library.source][not example.case.should_load] for example in examples])
    weights = np.zeros(inputs.shape[1])
    for _ in range(NEWTON_STEPS):
        predicted = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (importance * (predicted - labels)) + RIDGE * weights
        curvature = (inputs.T * importance * predicted * (1 - predicted)) @ inputs + RIDGE * np.eye(len(weights))
        weights -= np.linalg.solve(curvature, gradient)
    bias, *others = weights.round(3).tolist()
    return Regression(bias, tuple(others))
