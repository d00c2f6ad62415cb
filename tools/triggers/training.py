"""Turns labelled phrases into evidence, and fits the regression to it."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from data import Case, Library, author_libraries, own_libraries, word_counts

from skill_studio.triggers.words.evidence import Evidence, gather_evidence
from skill_studio.triggers.words.index import Index
from skill_studio.triggers.words.phrase import read_phrase
from skill_studio.triggers.words.profile import read_profile
from skill_studio.triggers.words.rarity import Rarity
from skill_studio.triggers.words.regression import Regression

NEWTON_STEPS = 8
# Evens the hit rates on should and should-not phrases.
SHOULD_LOAD_IMPORTANCE = 0.8


@dataclass(frozen=True)
class Example:
    library: Library
    case: Case
    evidence: dict[str, Evidence]

    @property
    def labelled(self) -> Evidence | None:
        """The evidence that the label is about: the named skill's, or else the strongest one's."""
        return self.evidence.get(self.case.skill or next(iter(self.evidence), ""))


def examples_of(library: Library, rarity: Rarity) -> list[Example]:
    index = Index()
    for name, description in library.skills.items():
        index.put(name, read_profile(name, description, rarity))
    return [Example(library, case, gather_evidence(index, read_phrase(case.phrase, rarity))) for case in library.cases]


def training_examples(folder: Path) -> list[Example]:
    counts = word_counts(folder)
    total = sum(counts.values(), Counter())
    # A user's own skills are not among the counted texts, so neither are a library's here.
    return [
        example
        for library in author_libraries(folder) + own_libraries(folder)
        for example in examples_of(library, Rarity(total - counts[library.group]))
    ]


def fit(examples: list[Example]) -> Regression:
    """Logistic regression with a unit ridge penalty."""
    # Where nothing is shared, or a rule has decided, the weights have no say.
    rows = [(found.features, e.case.should_load) for e in examples if (found := e.labelled) and not found.ruled_out]
    inputs = np.array([(1, *features) for features, _ in rows], dtype=float)
    labels = np.array([label for _, label in rows])
    importance = np.where(labels, SHOULD_LOAD_IMPORTANCE, 1.0)
    weights = np.zeros(inputs.shape[1])
    for _ in range(NEWTON_STEPS):
        predicted = 1 / (1 + np.exp(-inputs @ weights))
        gradient = inputs.T @ (importance * (predicted - labels)) + weights
        curvature = (inputs.T * importance * predicted * (1 - predicted)) @ inputs + np.eye(len(weights))
        weights -= np.linalg.solve(curvature, gradient)
    bias, *others = weights.round(3).tolist()
    return Regression(bias, tuple(others))
