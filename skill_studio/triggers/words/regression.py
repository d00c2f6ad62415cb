"""Turns evidence into a probability."""

import json
import math
from dataclasses import dataclass
from functools import cache
from operator import mul
from pathlib import Path

from skill_studio.triggers.words.evidence import Evidence
from skill_studio.triggers.words.vocabulary import FOLDER

WEIGHTS_FILE = FOLDER / "weights.json"
# A rule and not a fitted weight: whoever writes "do not use for X" must see X stop loading, however well it matches.
RULED_OUT_CEILING = 0.4


@dataclass(frozen=True, slots=True)
class Regression:
    bias: float
    weights: tuple[float, ...]

    def probability(self, evidence: Evidence[tuple[float, ...]]) -> float:
        ceiling = RULED_OUT_CEILING if evidence.ruled_out else 1.0
        return ceiling / (1 + math.exp(-self.bias - sum(map(mul, self.weights, evidence.features))))


@cache
def read_regression(path: Path, features: tuple[str, ...]) -> Regression:
    weights = json.loads(path.read_bytes())
    return Regression(weights["bias"], tuple(weights[name] for name in features))
