"""A description as the answers to three questions. An unchanged answer keeps every character and its place."""

import re
from collections.abc import Iterator, Mapping

from skill_studio.skill.description.clauses import split_clauses
from skill_studio.skill.description.parts import HAN, LEADS_INTO_WHEN, WHEN, is_chinese

QUESTIONS = ("gives", "when", "when_not")
Piece = tuple[str, str]  # a question, and a stretch of the description that answers it

_BREAK = re.compile(r"[,，;；:：—–]\s*|\s-\s")
_JOINT = re.compile(r"(?:\b(?:but|and)|但是?)\s*$")
_SAYS_USE = re.compile(
    r"(?i)\b(?:use[ds]?|triggers?|triggered|invoke|activate|apply|load)\b|使用|用于|适用|适合|触发|调用"
)
_OWN_LINK = re.compile(r"(?i)(?:when(?:ever)?|if|for|to|before|after|on|while|during)\b")
_HAS_SUBJECT = re.compile(r"(?i)(?:(?:the|a) )?(?:users?|someone|somebody|people|they|you|I|we|asked)\b")
_ASKS = re.compile(r"(?i)(?:asks|wants|needs|says|mentions|gives|pastes|requests|has|is|shares|uploads)\b")


def pieces_of(description: str) -> list[Piece]:
    """Joined, they are the description."""
    starts: list[tuple[int, str]] = []
    position = 0
    for clause in split_clauses(description):
        start = description.index(clause.text, position)
        # An opening bracket or a bullet belongs to what follows it.
        lead = len(description[position:start]) - len(description[position:start].rstrip("(（-* "))
        gap = description[start - lead : start]
        before = starts[-1][1] if starts else ""
        for offset, question in [(0, "when_not")] if clause.excludes else _uses(clause.text, before):
            at = start + offset if offset else start - len(gap.lstrip())
            if clause.excludes and (joint := _JOINT.search(description, max(0, at - 12), at)):
                at = max(joint.start(), starts[-1][0] if starts else 0)
            if not starts or starts[-1][1] != question:
                starts.append((at if starts else 0, question))
        position = start + len(clause.text)
    starts = starts or [(0, "gives")]
    ends = [*(start for start, _question in starts[1:]), len(description)]
    return [(question, description[start:end]) for (start, question), end in zip(starts, ends, strict=True)]


def _uses(clause: str, before: str) -> Iterator[tuple[int, str]]:
    cue = WHEN.search(clause)
    if not cue:
        # Examples and key words that follow "Use when" go on with it.
        goes_on = before == "when" and not re.match(r"[A-Z][a-z]+s\b|返回|输出|生成|给出", clause)
        yield 0, "when" if goes_on else "gives"
        return
    cut = max((found.end() for found in _BREAK.finditer(clause, 0, cue.start())), default=0)
    opens = HAN.match(cue[0]) or LEADS_INTO_WHEN.fullmatch(clause[cut : min(cue.start(), cut + 200)])
    if cut and opens and before != "when":
        yield from ((0, "gives"), (cut, "when"))
    else:
        yield 0, "when" if before or (opens and not cut) else "gives"


def answers_in(pieces: list[Piece]) -> dict[str, str]:
    return {question: "".join(text for asked, text in pieces if asked == question).strip() for question in QUESTIONS}


def with_answers(pieces: list[Piece], answers: Mapping[str, str]) -> str:
    """The description with each changed answer where that answer began, worded so that an agent knows which it is."""
    old = answers_in(pieces)
    parts = [(question, text, False) for question, text in pieces]
    for question in (question for question in QUESTIONS if answers[question].strip() != old[question]):
        later = QUESTIONS[QUESTIONS.index(question) + 1 :]
        own = next((index for index, part in enumerate(parts) if part[0] == question), None)
        at = own if own is not None else next((n for n, part in enumerate(parts) if part[0] in later), len(parts))
        runs_on = at > 0 and bool(re.search(r"[,，;；:：—–-]\s*$", parts[at - 1][1]))
        new = (question, _worded(question, answers[question].strip(), runs_on), True)
        parts = [*parts[:at], new, *(part for part in parts[at:] if part[0] != question)]
    text, at_seam = "", False
    for _question, part, is_new in parts:
        if (is_new or at_seam) and part.strip() and text.strip():
            text = _ended(text.rstrip(" "))
            text += "" if text[-1] in "。！？，；：\n" else " "
        text, at_seam = text + part, is_new
    return _ended(text.strip()) if at_seam else text


def _ended(text: str) -> str:
    return text + ("。" if is_chinese(text[-20:]) else ".") if text[-1:].isalnum() else text


def _worded(question: str, answer: str, runs_on: bool) -> str:
    if not answer or question == "gives":
        return answer
    if question == "when":
        return answer if _SAYS_USE.search(answer) or (runs_on and WHEN.search(answer)) else _as_use(answer)
    position, worded = 0, ""
    for clause in split_clauses(answer):
        start = answer.index(clause.text, position)
        is_sentence = not worded or answer[:start].rstrip(" ")[-1:] in ".!?。！？;；\n"
        worded += answer[position:start] + (
            _as_exclusion(clause.text) if is_sentence and not clause.excludes else clause.text
        )
        position = start + len(clause.text)
    return worded + answer[position:]


def _as_use(answer: str) -> str:
    if is_chinese(answer):
        core = answer.rstrip("。.")
        return (
            f"{core}使用"
            if core.endswith(("时", "时候"))
            else f"{core}时使用"
            if re.match("当|用户|需要", core)
            else f"用于{answer}"
        )
    return f"Use {_linked(answer)}"


def _as_exclusion(answer: str) -> str:
    return f"不要用于{answer}" if is_chinese(answer) else f"Do not use {_linked(answer)}"


def _linked(answer: str) -> str:
    """What follows "Use"."""
    if _OWN_LINK.match(answer):
        link = ""
    elif _HAS_SUBJECT.match(answer):
        link = "when "
    elif _ASKS.match(answer):
        link = "when the user "
    else:
        # Its first word may be a name, so its capital stays.
        return f"for {answer}"
    return link + (answer if answer.startswith("I ") else answer[0].lower() + answer[1:])
