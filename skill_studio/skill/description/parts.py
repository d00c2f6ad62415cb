"""The three questions that a description should answer: what the skill gives, when to use it, and when not."""

import re
from dataclasses import dataclass
from functools import lru_cache

from skill_studio.skill.description.clauses import split_clauses

HAN = re.compile("[\u4e00-\u9fff]")
WHEN = re.compile(
    r"\b(?:when(?:ever)?|if (?:the |a )?(?:user|you|someone|asked)|trigger(?:s|ed)?\b|any time"
    r"|(?:use|used|invoke|activate|apply|load)(?: this| it)?(?: skill)?(?: \w+ly)? (?:for|to|on|if|before|after"
    r"|during|while)"
    r"|(?:useful|ideal|best|good) for)\b"
    r"|(?<![相应适])当(?![前地天日])|(?<!告诉|帮助|提醒|引导)(?<![给向为帮把])用户|需要|(?:适用|用于|适合|触发|场景)|(?:时|前|后)[，,]?(?:请|必须|应)?(?:使用|调用|加载|启用)",
    re.IGNORECASE,
)
LEADS_INTO_WHEN = re.compile(
    r"\W*(?:(?:also|always|only|you|must|should|be|this|the|skill|it|is|use|used|invoke|activate|\w+ly)\b\W*)*",
    re.IGNORECASE,
)
_GIVES = re.compile(
    r"\b(?:returns|produces|outputs|gives|provides|generates|covers|reports)\b|[-—–;] \w{4,}s\b"
    r"|[，,；;—](?:并|会)?(?:返回|输出|给出|生成|提供|列出|得到|产出)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Parts:
    gives: bool
    when: bool
    when_not: bool
    when_starts: int = 0  # where the words that say when begin


@lru_cache(maxsize=16)
def parts_of_description(description: str) -> Parts:
    clauses = split_clauses(description)
    gives, when_starts = False, None
    for clause in (clause.text for clause in clauses if not clause.excludes):
        cue = WHEN.search(clause)
        if cue and when_starts is None:
            when_starts = description.find(clause) + cue.start()
        if not cue or _GIVES.search(clause):
            gives = True
        elif HAN.search(clause):
            # 需要核实时使用 only says when; 查询天气，用户问天气时使用 says both.
            gives = gives or bool(re.search("[，,：:]", clause[: cue.start()]))
        else:
            gives = gives or not LEADS_INTO_WHEN.fullmatch(clause[: min(cue.start(), 200)])
    return Parts(gives, when_starts is not None, any(clause.excludes for clause in clauses), when_starts or 0)


def is_chinese(text: str) -> bool:
    return len(HAN.findall(text)) * 4 > len(text)


def with_sentence_started(description: str, part: str) -> tuple[str, int]:
    """The description with the opening words of a missing part, and where to go on typing.

    The words follow the description's language, not the interface's.
    """
    chinese = is_chinese(description)
    openings = {
        "gives": ("返回", "。") if chinese else ("Returns ", ". "),
        "when": ("当用户", "时使用。") if chinese else ("Use when the user ", "."),
        "when_not": ("不要用于", "。") if chinese else ("Do not use for ", "."),
    }
    opening, closing = openings[part]
    text = description.strip()
    if part == "gives":
        return (opening + closing + text).rstrip(), len(opening)
    whole = with_sentence(text, opening + closing)
    return whole, len(whole) - len(closing)


def with_sentence(description: str, sentence: str) -> str:
    """The description with its last sentence ended, and another after it."""
    text = description.strip().rstrip(",，;；")
    if text and text[-1] not in ".!?。！？":
        text += "。" if HAN.match(text[-1]) else "."
    return text + (" " if text and text[-1] not in "。！？" else "") + sentence
