"""What a text means, with its rare words counting most."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from skill_studio.triggers.meaning.encoder import Encoding
from skill_studio.triggers.words.rarity import Rarity
from skill_studio.triggers.words.tokens import is_chinese, tokenize

Vectors = NDArray[np.float32]

_FILLER_WEIGHT = 0.05


class Sense(NamedTuple):
    vector: Vectors
    pieces: NDArray[np.int8]
    """The vectors of the pieces of its telling words, a quarter of the size that floats would be."""
    weights: Vectors
    """How telling each of those is."""


def unit(vectors: Vectors | NDArray[np.int8]) -> Vectors:
    floats = vectors.astype(np.float32)
    floats /= np.linalg.norm(floats, axis=-1, keepdims=True) + 1e-9
    return floats


def sense_of(encoding: Encoding, rarity: Rarity) -> Sense:
    by_character = [0.0] * len(encoding.text)
    for token in tokenize(encoding.text):
        weight = rarity.of_token(token) * (2 if is_chinese(token.text) else 1)
        by_character[token.start : token.end] = [weight] * (token.end - token.start)
    weights = np.array([max(by_character[start:end], default=0) for start, end in encoding.spans], np.float32)
    vector = unit((weights + _FILLER_WEIGHT) @ unit(encoding.vectors))
    return Sense(vector, encoding.vectors[weights > 0], weights[weights > 0])


def plain_vector(encoding: Encoding) -> Vectors:
    """With every piece counting the same, for texts that are mostly filler."""
    return unit(unit(encoding.vectors).mean(axis=0))
