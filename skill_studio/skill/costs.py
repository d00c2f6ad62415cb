"""Roughly how many tokens a skill costs an agent."""

import re
from dataclasses import dataclass

_CJK = re.compile("[\u3000-\u30ff\u3400-\u9fff\uac00-\ud7af\uff00-\uffef]+")


@dataclass(frozen=True)
class Costs:
    always: int  # the name and description, in every conversation
    on_use: int  # the body, once the skill is picked
    on_demand: int  # the files that the body leads to


def estimate_tokens(text: str) -> int:
    """One token for each Chinese, Japanese or Korean character, and one for every four others."""
    wide = 0 if text.isascii() else sum(map(len, _CJK.findall(text)))
    return wide + (len(text) - wide + 3) // 4
