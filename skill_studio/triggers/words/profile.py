"""One skill's name and description, digested for matching."""

from collections import Counter
from dataclasses import dataclass

from skill_studio.skill.description.clauses import Clause, split_clauses
from skill_studio.triggers.words.exclusions import Exclusion, mentions_explaining, read_exclusion
from skill_studio.triggers.words.rarity import Rarity
from skill_studio.triggers.words.tokens import destinations, is_chinese, pairs, tokenize

# BM25's constants, with a fixed usual length so that editing one skill changes no other.
_SATURATION = 2.0
_LENGTH_EFFECT = 0.6
_USUAL_TOKENS = 40


@dataclass(frozen=True, slots=True)
class Profile:
    uses: tuple[tuple[Clause, frozenset[str]], ...]
    """Each clause that says when to use the skill, with its keys. The name comes last."""
    exclusions: tuple[Exclusion, ...]
    emphasis: dict[str, float]
    """For each key of `uses`, how much the skill is about it."""
    pairs: frozenset[tuple[str, str]]
    excluded_keys: frozenset[str]
    name_words: tuple[frozenset[str], ...]
    explains: bool


def read_profile(name: str, description: str, rarity: Rarity) -> Profile:
    clauses = [*dict.fromkeys(split_clauses(description, name)), Clause(name, excludes=False)]
    uses = []
    counts: Counter[str] = Counter()
    length = 0
    for clause in clauses:
        if not clause.excludes:
            tokens = tokenize(clause.text)
            keys = frozenset(key for token in tokens for key, _ in token.keys)
            uses.append((clause, keys))
            counts.update(keys)
            length += len(tokens)
    damping = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length / _USUAL_TOKENS)
    used_keys = set(counts).union(*(destinations(clause.text) for clause, _ in uses))
    explains = any(mentions_explaining(clause.text) for clause, _ in uses)
    exclusions = tuple(read_exclusion(clause, used_keys, explains, rarity) for clause in clauses if clause.excludes)
    return Profile(
        uses=tuple(uses),
        exclusions=exclusions,
        emphasis={key: count * (1 + _SATURATION) / (count + damping) for key, count in counts.items()},
        pairs=frozenset(pair for clause, _ in uses for pair in pairs(clause.text)),
        excluded_keys=frozenset(key for exclusion in exclusions for key in exclusion.keys),
        name_words=tuple(
            frozenset(key for key, _ in token.keys if not is_chinese(key) or len(key) > 1) for token in tokenize(name)
        ),
        explains=explains,
    )
