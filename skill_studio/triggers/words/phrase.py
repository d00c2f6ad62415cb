"""Reads a user's phrase: the words that ask for something, and whether it only asks about a concept."""

import re
from dataclasses import dataclass

from skill_studio.triggers.words.rarity import Rarity
from skill_studio.triggers.words.tokens import destinations, pairs, spans_with, tokenize
from skill_studio.triggers.words.vocabulary import BROAD

# Someone who pastes a page says what to do with it before or after it.
_HEAD_CHARACTERS = 450
_TAIL_CHARACTERS = 150
_UNKNOWN_RARITY = 0.95

# The site may say what is wanted; the words in its path would only match by accident.
_URL = re.compile(r"https?://(?:www\.)?([a-z0-9-]*)[!-~]*", re.IGNORECASE)
_INSTRUCTION = re.compile(r"\s*([^:：\n]{1,100})(?::\s|[：\n])")
_POINTS_AT_MATERIAL = re.compile(
    r"\b(?:this|these|following|below|summari[sz]e|translate|proofread|rewrite)\b|这[段句篇份些]|以下|下面|总结|翻译|校对|润色|改写",
    re.IGNORECASE,
)
_PLEASANTRY = re.compile(
    r"""\b(?:good|nice|great|lovely)\s(?:morning|afternoon|evening|night|day|weekend|job|work)\b
    |\bhow(?:\sare|'s|\sis|\swas)\s(?:you|things|it|your\s(?:day|week|weekend))(?:\s(?:doing|going))?(?:\stoday)?\b(?!\s\w)
    |\bsee\syou(?:\s\w+){0,2}|\bnever\smind\b|\bmakes\ssense\b|\bthanks\sa\slot\b|\blet\sme\s(?:think|see)\W*$
    |\b(?:that|you)\s(?:was|were)\s(?:an?\s)?(?:\w+\s)?help(?:ful)?\b|^are\syou\s(?:an?\s)?\w+\W*$
    |\b(?:nice|pleased|glad)\sto\s(?:meet|see)\syou\b|^(?:happy|merry)\s(?:new\s)?\w+\W*$|\b(?:go|carry)\son\W*$
    |\bwhat\sdo\syou\sthink\b
    |(?:早上|上午|中午|下午|晚上)好|[早晚]安|(?:周末|节日)(?:愉快|快乐)|[算好对]了(?![一-鿿])|最近(?:怎么样|好吗)""",
    re.IGNORECASE | re.VERBOSE,
)
_DECLINED = re.compile(
    r"""(?:\b(?:(?:i\s)?(?:do\snot|don['’]t)\s(?:need|want)|no\sneed\s(?:to|for)|rather\sthan|instead\sof|without)
    |(?:^|(?<=[,;.—]))\s?(?:but\s|and\s)?(?:not|no|do\snot|don['’]t))\b[^,.;:!?—]*
    |(?<![要需用])(?:不需要|不要|不用|无需|不必|而不是)[^，。；！？,.;]*""",
    re.IGNORECASE | re.VERBOSE,
)
_CONCEPT_QUESTION = re.compile(
    r"""(?:^|[,.!?:]\s)(?:(?:please|just|briefly|so|can\syou|could\syou)\s){0,3}
    (?:what(?:\sexactly)?(?:\sis|\sare|['’]?s)\s(?:an?\s(?!good|better|nice|cheap|quick|fast|easy)
        |(?!(?:an?|some|new|up|wrong|going|happening|causing|inside)\b|(?-i:the\s[a-z])|(?:\S+\s){0,6}(?:in|for|at|on|like|\w+['’]s|\d+)\b))
    |explain\b|define\b|tell\sme\swhat\s.{1,40}\s(?:is|are|means?)\W*$)
    |\bwhat\sdo(?:es)?\s.{1,60}\s(?:mean|stand\sfor)\b|\bhow\sdo(?:es)?\s(?!i\b|we\b).{1,60}\swork\b
    |\b(?:difference\sbetween|(?:meaning|definition|concept|history|basics|theory)\sof|(?:tell|teach)\sme\sabout)\b
    |[讲講][讲講]|[讲講]一下|介[绍紹]一下|了解一下|是[谁誰]|的(?:历史|歷史|起源|由来)
    |什[么麼](?:是|叫|意思)|啥是|何为|是(?:什[么麼]|啥)(?:意思|东西|原理|概念)?[呀啊呢]?(?![一-鿿])
    |解[释釋]|科普|[有的](?:什么|啥|何)?区别|的(?:原理|定义|含义|概念)""",
    re.IGNORECASE | re.VERBOSE,
)
_PARTICULAR_CASE = re.compile(
    r"\b(?:my|our|this|these|today|tomorrow|tonight|now|latest)\b|我的|我们|这[个份段篇些]|[今明昨]天|现在|最新",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    """What is asked for, without pleasantries, what is declined, or pasted material."""
    words: tuple[dict[str, float], ...]
    """For each distinct token, the worth of a match through each of its keys."""
    keys: frozenset[str]
    pairs: frozenset[tuple[str, str]]
    unknown: tuple[bool, ...]
    """For each of `words`, whether public descriptions hardly ever hold it: mostly names and subject matter."""
    weight: float
    """The worth of matching all of it."""
    asks_about_concept: bool


def read_phrase(text: str, rarity: Rarity) -> Phrase:
    if len(text) > _HEAD_CHARACTERS + _TAIL_CHARACTERS:
        text = f"{text[:_HEAD_CHARACTERS]}. {text[-_TAIL_CHARACTERS:]}"
    text = " ".join(_without_material(_URL.sub(r"url \1", text)).split())
    wanted = _DECLINED.sub(",", _PLEASANTRY.sub(",", text))
    words = tuple({token.keys: rarity.credits(token) for token in tokenize(wanted)}.values())
    return Phrase(
        text=wanted.strip(" ,，。.!！"),
        words=words,
        keys=frozenset(key for word in words for key in word) | destinations(wanted),
        pairs=pairs(wanted),
        unknown=tuple(max(map(rarity.of_key, word)) > _UNKNOWN_RARITY for word in words),
        weight=sum(max(word.values()) for word in words),
        asks_about_concept=bool(_CONCEPT_QUESTION.search(text)) and not _PARTICULAR_CASE.search(text),
    )


def marks_in(text: str, keys: frozenset[str]) -> tuple[tuple[int, int], ...]:
    """Where the parts of a phrase that are read have any of the keys."""
    if len(text) <= _HEAD_CHARACTERS + _TAIL_CHARACTERS:
        return spans_with(text, keys)
    tail = len(text) - _TAIL_CHARACTERS
    in_tail = ((tail + start, tail + end) for start, end in spans_with(text[tail:], keys))
    return (*spans_with(text[:_HEAD_CHARACTERS], keys), *in_tail)


def _without_material(text: str) -> str:
    """In "Translate this: …", what follows is only material. After a bare "Fix this:" it is all there is to go on."""
    instruction = _INSTRUCTION.match(text)
    if instruction and _POINTS_AT_MATERIAL.search(instruction[1]):
        tokens = tokenize(instruction[1])
        if any(all(key[0] != BROAD for key, _ in token.keys) for token in tokens):
            return instruction[1]
    return text
