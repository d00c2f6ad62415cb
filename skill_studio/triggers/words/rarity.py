"""How much a shared word says, judged by how few of many public descriptions and phrases hold it."""

import json
import math
from collections.abc import Mapping
from functools import cache

from skill_studio.triggers.words.tokens import Token, is_chinese
from skill_studio.triggers.words.vocabulary import FOLDER

COUNTS_FILE = FOLDER / "counts.json"
ALL_TEXTS = "#texts"
CHINESE_TEXTS = "#chinese"
# Words in fewer texts than this are all equally rare, and need not be stored.
LEAST_COUNT = 3


class Rarity:
    def __init__(self, counts: Mapping[str, float]) -> None:
        self._counts = counts

    def of_key(self, key: str) -> float:
        """From 0 for a word in every text to 1 for an unknown one."""
        texts = self._counts[CHINESE_TEXTS if is_chinese(key) else ALL_TEXTS]
        count = max(self._counts.get(key, 0), LEAST_COUNT)
        return math.log(texts / count) / math.log(texts / LEAST_COUNT)

    def of_token(self, token: Token) -> float:
        return max(self.credits(token).values())

    def credits(self, token: Token) -> dict[str, float]:
        """What a match through each of the token's keys is worth."""
        # A Chinese word is mostly two characters, so each is half a word.
        share = 0.5 if is_chinese(token.text) else 1.0
        return {key: share * strength * self.of_key(key) for key, strength in token.keys}


@cache
def shipped_rarity() -> Rarity:
    return Rarity(json.loads(COUNTS_FILE.read_bytes()))
