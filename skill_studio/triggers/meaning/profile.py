"""One skill's clauses as vectors."""

import re
from dataclasses import dataclass

import numpy as np

from skill_studio.skill.description.clauses import Clause
from skill_studio.triggers.meaning.encoder import Encoder
from skill_studio.triggers.meaning.sense import Sense, Vectors, sense_of, unit
from skill_studio.triggers.words.profile import Profile
from skill_studio.triggers.words.rarity import Rarity

# Only a description far over any agent's limit has more.
_MOST_USES = 24
_MOST_SUBJECTS = 16
_BETWEEN_WORDS = re.compile(r"[-_]+|(?<=[a-z])(?=[A-Z])")


@dataclass(frozen=True, slots=True)
class Meaning:
    whole: Sense
    """Of all the use clauses together."""
    uses: tuple[Clause, ...]
    """The name comes last."""
    use_vectors: Vectors
    exclusions: tuple[Clause, ...]
    """For each excluded subject, the clause that it is in."""
    excluded_vectors: Vectors


def texts_of(profile: Profile) -> list[str]:
    """What `read_meaning` will ask the encoder for."""
    return [text for _, text in _uses(profile) + _subjects(profile)]


def read_meaning(profile: Profile, encoder: Encoder, rarity: Rarity) -> Meaning:
    uses, subjects = _uses(profile), _subjects(profile)
    senses = [sense_of(encoder.encode(text, lasting=True), rarity) for _, text in uses + subjects]
    vectors, used = np.stack([sense.vector for sense in senses]), senses[: len(uses)]
    # A long clause says more than a short one, but not in proportion.
    shares = np.sqrt([sense.weights.sum() for sense in used], dtype=np.float32)
    return Meaning(
        whole=Sense(
            unit(shares @ vectors[: len(uses)]),
            np.concatenate([sense.pieces for sense in used]),
            np.concatenate([sense.weights for sense in used]),
        ),
        uses=tuple(clause for clause, _ in uses),
        use_vectors=vectors[: len(uses)],
        exclusions=tuple(clause for clause, _ in subjects),
        excluded_vectors=vectors[len(uses) :],
    )


def _uses(profile: Profile) -> list[tuple[Clause, str]]:
    *described, name = (clause for clause, _ in profile.uses)
    return [*((clause, clause.text) for clause in described[:_MOST_USES]), (name, _BETWEEN_WORDS.sub(" ", name.text))]


def _subjects(profile: Profile) -> list[tuple[Clause, str]]:
    subjects = [(exclusion.clause, subject.text) for exclusion in profile.exclusions for subject in exclusion.subjects]
    return subjects[:_MOST_SUBJECTS]
