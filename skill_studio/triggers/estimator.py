"""Estimates which skill a phrase would make an agent load, from names and descriptions alone."""

from dataclasses import dataclass

from skill_studio.triggers.words.clauses import Clause, split_clauses
from skill_studio.triggers.words.tokens import tokenize


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    probability: float


@dataclass(frozen=True, slots=True)
class Reason:
    clause: str
    excludes: bool
    marks: tuple[tuple[int, int], ...]


def _keys(text: str) -> set[str]:
    return {key for token in tokenize(text) for key, strength in token.keys if strength == 1}


class Estimator:
    def __init__(self) -> None:
        self._skills: dict[str, list[tuple[Clause, set[str]]]] = {}

    def put(self, name: str, description: str) -> None:
        self._skills[name] = [(c, _keys(c.text)) for c in [*split_clauses(description), Clause(name, False)]]

    def remove(self, name: str) -> None:
        self._skills.pop(name, None)

    def rank(self, phrase: str) -> list[Score]:
        keys = _keys(phrase)
        scores = []
        for name, clauses in self._skills.items():
            used = {key for clause, own in clauses if not clause.excludes for key in own & keys}
            blocked = any(own & keys - used for clause, own in clauses if clause.excludes)
            share = len(used) / max(len(keys), 1)
            scores.append(Score(name, share / (share + 0.2) * (0.2 if blocked else 1)))
        return sorted(scores, key=lambda score: (-score.probability, score.name))

    def explain(self, phrase: str, name: str) -> Reason | None:
        keys = _keys(phrase)
        clause, own = max(self._skills[name], key=lambda pair: len(pair[1] & keys))
        marks = tuple((t.start, t.end) for t in tokenize(clause.text) if keys & dict(t.keys).keys())
        return Reason(clause.text, clause.excludes, marks) if own & keys else None
