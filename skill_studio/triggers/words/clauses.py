"""Splits a description into the clauses that say when to use a skill and those that say when not to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

# Every repetition below is bounded or cannot restart inside itself, so long input takes linear time.
_QUOTED = re.compile(r""""[^"\n]{1,200}"|“[^“”]{1,200}”|「[^「」]{1,200}」|(?<!\w)'[^'\n]{1,120}'(?!\w)""")
_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\s\d)[.!?](?=\s|$|[一-鿿])|[。！？；;]|(?<![,，、])\n(?![ \t]{0,8}[a-z(])"
)
_HYPHENATED = re.compile(r"\b\w{1,32}(?:-\w{1,32}){1,8}")
_LIST_ENTRY = re.compile(r"\s*(?:[-*•]\s|\(?\d[.)）、])")
_USED = r"(?:use|trigger|invoke|activate|load|apply|applie|call|run|fire|pick|select|choose)(?:e?d|s)?"
_NOT = r"(?:(?:do|does|should|must|will|is|are)\s)?(?:not|never)|(?:do|does|should|must|wo|is|ca)n['’]?t|cannot"
# 别 also ends words such as 识别 and 分别.
_BIE = r"(?:(?<![一-鿿])|(?<=[时就请万但]))别"
_OPENS_EXCLUSION = re.compile(
    rf"""\b(?:{_NOT})\s(?:ever\s|to\s)?(?:be\s)?{_USED}\b(?:\s(?:this|it)\b)?(?:\sskill)?
    |\b(?:{_NOT})\s(?:(?:intended|meant|suitable|designed|suited|appropriate|needed)\s)?(?:for|when|if)\b
    |\b(?:{_NOT})\s(?:handle|cover|support|do)s?\b
    |(?:^|(?<=[,—–(])|(?<=\bbut)|(?<=\s-))\s?not\b(?!\s(?:only|just|limited|necessarily|even|sure)\b)
    |(?:^|(?<=[—–])|(?<=\bbut))\s{{0,8}}(?:(?:it\s)?does(?:\snot|n['’]t)|never|avoid\s(?:for|when|if))\b
    |^\s{{0,8}}(?:refuse|decline|ignore)\b(?:\s\w+){{0,3}}?\s(?:for|when|if)\b
    |\b(?:avoid\susing|skip\s(?:this\s|it\s)?(?:skill\s)?(?:for|when|if)|except|excluding|unless|unsuitable\sfor)\b
    |^\s{{0,8}}exclu(?:des?|sions?)\b|\b(?:skip|out\sof\sscope|(?:anti|non|negative)[-\s]triggers?)\s?:
    |(?:不要|不得|不应该?|不能|不可|不|請勿|请勿|切勿|勿|禁止|{_BIE}|避免)(?:用[于於来來在]|[适適][用合][于於]?|使用|[触觸][发發]|[调調]用|激活|[启啟]用)
    |(?:不要|请勿|{_BIE})(?:用|在|对|把|将)|不(?:负责|負責|处理|處理|支持|包括|包含|涉及|覆盖|做)
    |排除[：:]|而非|而不是""",
    re.IGNORECASE | re.VERBOSE,
)
# These follow what they exclude, or hand it to another skill.
_CLOSES_EXCLUSION = re.compile(
    rf"""\b(?:is|are)\s(?:out\sof\sscope|not\s(?:supported|covered|handled)|excluded|unsupported)\b
    |\b(?:{_NOT})\s{_USED}(?:\s(?:this|it))?(?:\sskill)?\W{{0,3}}$
    |(?:不要|不得|不应该?|不|請勿|请勿|勿|禁止|{_BIE}|无需|不必)(?:使?用|[适適][用合]|[触觸][发發]|[调調]用|激活|[启啟]用)
        (?:[本此该][ ]?(?:技能|skill)|它)?(?=[ ]?(?:[，,（(。；;.]|$))
    |除外""",
    re.IGNORECASE | re.VERBOSE,
)
# In "use when the tests do not run", the negation describes the user's trouble.
_OPEN_CONDITION = re.compile(
    r"\b(?:when|whenever|if|why|that|which|who|whose|where)\b(?:(?!\bbut\b)[^,:(—–])*(?<!\band\s)(?<!-\s)$|(?:当|如果)[^，,：（但时则]*$",
    re.IGNORECASE,
)
_EXCEPTION = re.compile(r"except|excluding|unless|not\s(?:for|when|if)\b|而", re.IGNORECASE)
_OTHER_SKILL = r"(?!this\b|it\b|for\b|when\b|if\b)(?:the\s)?"
_REFERRAL = re.compile(
    rf"""^\s{{0,8}}(?:but\s)?(?:for|if|when|to)\b.{{1,200}}?\b
        (?:see|(?:use|prefer|try)(?=\s{_OTHER_SKILL}\S{{1,64}}(?:\sskill)?\W{{0,3}}$))\s(?!this\b|it\b)\S{{1,64}}
        (?:\s\S{{1,64}}){{0,2}}\W{{0,3}}$
    |\b(?:use|see|prefer)\s{_OTHER_SKILL}(?:\S{{1,64}}\s){{1,4}}instead\b(?!\sof)|\binstead,?\suse\b
    |^\s{{0,8}}(?:use|see|prefer)\s{_OTHER_SKILL}`?\w{{1,32}}-\S{{1,64}}\s(?:skill\s)?(?:for|when)\b
    |(?:改用|请使?用|請使?用|交给|转交|应使?用|请见|参见)[ ]?`?(?!skill)[a-z]|改用(?![本此该])""",
    re.IGNORECASE | re.VERBOSE | re.DOTALL,
)
_OPENS_USE = re.compile(
    r"""(?:^|(?<=[,，—–]))\s{0,8}(?:but\s|and\s)?(?:(?:only\s|also\s|do\s)?(?:use|trigger)s?\s?
        (?:this\s|it\s)?(?:skill\s)?(?:only\s)?(?:for\b|when|if\b|on\b|to\b|信号|[:：])|only\s(?:for|when)\b
        |[但而]?[只仅也]?[适適]?用[于於]|[只仅](?:负责|处理|做|在)|[触觸][发發])""",
    re.IGNORECASE | re.VERBOSE,
)
_SUBJECT_END = re.compile(r"[，,)）]")
_BREAK = re.compile(r"[，,]|\bbut\b|但|[(（](?=[^()（）]{0,60}$)")
_TRIMMED = " \t\r\n,，;；—–-*(（"


@dataclass(frozen=True, slots=True)
class Clause:
    text: str
    excludes: bool


def split_clauses(description: str, name: str = "") -> list[Clause]:
    """The description's clauses in order, each a verbatim slice of it."""
    # A quoted example such as "why does it not load?" neither ends a sentence nor excludes anything.
    masked = _QUOTED.sub(lambda quote: "_" * len(quote[0]), description)
    # "Use pdf-tools for scans" hands nothing over when this is pdf-tools.
    masked = _HYPHENATED.sub(
        lambda word: "it".ljust(len(word[0])) if word[0].lower() == name.lower() else word[0], masked
    )
    clauses: list[Clause] = []
    in_excluded_list = False
    for start, end in _sentences(masked):
        sentence = masked[start:end]
        if not sentence.strip():
            continue
        continues = in_excluded_list and (masked[start - 1] in ";；" or _LIST_ENTRY.match(sentence))
        if continues and not _OPENS_USE.match(sentence):
            first, last = 0, len(sentence)
        else:
            first, last = _excluded_span(sentence, is_first=not clauses)
            in_excluded_list = any(colon in sentence[first:last] for colon in ":：")
        for left, right, excludes in ((0, first, False), (first, last, True), (last, len(sentence), False)):
            text = description[start + left : start + right].strip(_TRIMMED)
            if any(map(str.isalnum, text)):
                clauses.append(Clause(text, excludes))
    return clauses


def without_cues(exclusion: str) -> str:
    """What an exclusion is about: its text with the "do not use" wording turned into commas."""
    return _OPENS_EXCLUSION.sub(",", _CLOSES_EXCLUSION.sub(",", exclusion))


def _sentences(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for stop in _SENTENCE_END.finditer(text):
        yield start, stop.end()
        start = stop.end()
    yield start, len(text)


def _excluded_span(sentence: str, is_first: bool) -> tuple[int, int]:
    """The part of a sentence that excludes; empty when none does."""
    opening = next((cue for cue in _OPENS_EXCLUSION.finditer(sentence) if not _is_condition(cue)), None)
    closing = next((cue for cue in _CLOSES_EXCLUSION.finditer(sentence) if not _is_condition(cue)), None)
    if closing and not (opening and opening.end() <= closing.start()):
        following = _SUBJECT_END.search(sentence, closing.end())
        return _start_of_subject(sentence, closing.start()), following.start() if following else len(sentence)
    if opening:
        bracketed = sentence[: opening.start()].rstrip().endswith(("(", "（"))
        bracket = re.search("[)）]", sentence[opening.end() :]) if bracketed else None
        return opening.start(), opening.end() + bracket.start() if bracket else _end_of_exclusion(
            sentence, opening.end()
        )
    if referral := _REFERRAL.search(sentence):
        start = _start_of_subject(sentence, referral.start())
        # A description does not open by sending the reader away: "For forecasts, use Open-Meteo" is its own job.
        if start or not is_first:
            return start, len(sentence)
    return 0, 0


def _is_condition(cue: re.Match[str]) -> bool:
    before = cue.string[max(0, cue.start() - 80) : cue.start()]
    return bool(_OPEN_CONDITION.search(before)) and not _EXCEPTION.match(cue[0].lstrip())


def _start_of_subject(sentence: str, cue: int) -> int:
    """Where the thing excluded by a trailing cue starts: after the last break that has words between it and the cue."""
    before = sentence[:cue].rstrip(_TRIMMED)
    return max((found.start() for found in _BREAK.finditer(before)), default=0)


def _end_of_exclusion(sentence: str, start: int) -> int:
    resumed = _OPENS_USE.search(sentence, start)
    return resumed.start() if resumed else len(sentence)
