"""A description as the answers to three questions. An unchanged answer keeps every character and its place."""

import re
from collections.abc import Iterator

from skill_studio.skill.description.clauses import split_clauses
from skill_studio.skill.description.parts import HAN, LEADS_INTO_WHEN, WHEN, is_chinese
from skill_studio.skill.edits import difference

QUESTIONS = ("gives", "when", "when_not")
Piece = tuple[str, str]  # a question, and a stretch of the description that answers it

_BREAK = re.compile(r"[,，;；:：—–]\s*|\s-\s")
_JOINT = re.compile(r"(?:\b(?:but|and)|但是?|(?<=\n)[-*])\s*$")
_BRACKETED = re.compile(r"\([^()]*\)|（[^（）]*）")
_SAYS_USE = re.compile(
    r"(?i)\W*(?:\w+ ){0,4}?(?:use[ds]?|trigger(?:s|ed)?|invoked?|activates?|apply|load|reference)(?: \w+){0,3}?"
    r"(?: (?:when|whenever|if|for|to|on|with|before|after)\b|:)"
    r"|[只仅也]?(?:用于|适用|适合|触发)|.*[时就则候前后][，,]?[请应必须]*(?:使用|调用|触发)"
)
_OWN_LINK = re.compile(r"(?i)(?:when(?:ever)?|if|for|to|before|after|on|while|during)\s")
_HAS_SUBJECT = re.compile(
    r"(?i)(?:(?:the|a) )?(?:users?|someone|somebody|people|they|you|I|we|asked)\s|(?:\w+ ){1,3}(?:is|are|has|have)\s"
)
_ASKS = re.compile(r"(?i)(?:asks|wants|needs|says|mentions|gives|pastes|requests|has|is|shares|uploads)\b")
_NOTHING = re.compile(r"(?i)(?:none|nothing|never|n/?a|no|无|没有|-+)[.。]?")
_RUNS_ON = re.compile(r"[,，;；:：—–-]\s*$")


def pieces_of(description: str) -> list[Piece]:
    """Joined, they are the description. It is never cut inside brackets."""
    brackets = [found.span() for found in _BRACKETED.finditer(description)]
    starts: list[tuple[int, str]] = []
    position = 0
    for clause in split_clauses(description):
        start = description.index(clause.text, position)
        before = starts[-1][1] if starts else ""
        for offset, question in [(0, "when_not")] if clause.excludes else _uses(clause.text, before):
            at = start + offset
            if not offset and (joint := _JOINT.search(description, max(0, at - 12), at)):
                at = joint.start()
            is_aside = any(opening <= at < closing for opening, closing in brackets)
            if not starts or (starts[-1][1] != question and at > starts[-1][0] and not is_aside):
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


class Questionnaire:
    """Each change is made where its words stand, so an answer that is spread over the description stays spread."""

    def __init__(self, description: str) -> None:
        pieces = pieces_of(description)
        for index, question in enumerate(QUESTIONS):
            if all(asked != question for asked, _text in pieces):
                later = (at for at, (asked, _text) in enumerate(pieces) if asked in QUESTIONS[index + 1 :])
                pieces.insert(next(later, len(pieces)), (question, ""))
        self._first = pieces
        self._texts = [text for _question, text in pieces]
        # The space before the next answer is not the user's to see.
        for question in QUESTIONS:
            last = self._places(question)[-1]
            self._texts[last] = self._texts[last].rstrip()
        self._shown_first = list(self._texts)

    def answer(self, question: str) -> str:
        return "".join(self._texts[at] for at in self._places(question))

    def set_answer(self, question: str, typed: str) -> None:
        edit, start, new = difference(self.answer(question), typed), 0, None
        places = self._places(question)
        for at in places:
            text, end = self._texts[at], start + len(self._texts[at])
            takes_it = new is None and (edit.start < end or at == places[-1])
            new = edit.text if takes_it else new
            self._texts[at] = (
                text[: max(0, edit.start - start)] + (edit.text if takes_it else "") + text[max(0, edit.end - start) :]
            )
            start = end

    @property
    def description(self) -> str:
        whole, at_seam = "", False
        for (question, first), shown, text in zip(self._first, self._shown_first, self._texts, strict=True):
            if text == shown:
                new, is_fresh = first, False
            else:
                # An answer that still opens as it did needs no help to be understood.
                is_fresh = not shown.strip() or text.lstrip()[:3] != shown.lstrip()[:3]
                new = _worded(question, text.strip(), bool(_RUNS_ON.search(whole))) if is_fresh else text.rstrip()
                new = _ended(new) if is_fresh or (shown.rstrip()[-1] in ".。" and first != self._first[-1][1]) else new
                new += (text[len(text.rstrip()) :] or first[len(first.rstrip()) :]) * bool(new)
            if new and whole and (at_seam or is_fresh) and not whole[-1].isspace():
                whole = _ended(whole)
                whole += "" if whole[-1] in "。！？，；：" else " "
            whole, at_seam = whole + new, is_fresh or (at_seam and not new)
        return whole if self._texts == self._shown_first else whole.strip()

    def _places(self, question: str) -> list[int]:
        return [at for at, (asked, _text) in enumerate(self._first) if asked == question]


def description_from(gives: str, when: str, when_not: str) -> str:
    questionnaire = Questionnaire("")
    for question, answer in zip(QUESTIONS, (gives, when, when_not), strict=True):
        questionnaire.set_answer(question, answer)
    return questionnaire.description


def _ended(text: str) -> str:
    return text + ("。" if is_chinese(text[-20:]) else ".") if text[-1:].isalnum() else text


def _worded(question: str, answer: str, runs_on: bool) -> str:
    """A bare answer gets the words that tell an agent which question it answers."""
    if not answer or question == "gives":
        return answer
    if question == "when":
        return answer if _SAYS_USE.match(answer) or (runs_on and WHEN.match(answer)) else _as_use(answer)
    lines = (line.strip() for line in answer.split("\n") if line.strip() and not _NOTHING.fullmatch(line.strip()))
    return " ".join(
        _ended(line if any(each.excludes for each in split_clauses(line)[:1]) else _as_exclusion(line))
        for line in lines
    )


def _as_use(answer: str) -> str:
    if is_chinese(answer):
        core = answer.rstrip("。.")
        return (
            f"{core}使用"
            if core.endswith(("时", "时候"))
            else f"{core}时使用"
            if re.match("当|用户|需要|如果", core)
            else f"用于{answer}"
        )
    return f"Use {_linked(answer)}"


def _as_exclusion(answer: str) -> str:
    return (
        f"不要用于{answer}"
        if is_chinese(answer)
        else "Do not use " + _linked(re.sub(r"(?i)^(?:no|[-*•]) +(?=\S)", "", answer))
    )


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
