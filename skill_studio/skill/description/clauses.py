"""Splits a description into the clauses that say when to use a skill and those that say when not to."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from skill_studio.skill.description import cues

_QUOTED = re.compile(r""""[^"\n]{1,200}"|“[^“”]{1,200}”|「[^「」]{1,200}」|(?<!\w)'[^'\n]{1,120}'(?!\w)""")
_SENTENCE_END = re.compile(
    r"(?<!\be\.g)(?<!\bi\.e)(?<!\bvs)(?<!\n\d)(?<!:\s\d)[.!?](?=\s|$|[一-鿿])"
    r"|[。！？；;]|(?<![,，、])\n(?![ \t]{0,8}[a-z(])"
)
_HYPHENATED = re.compile(r"\b\w{1,32}(?:-\w{1,32}){1,8}")
_LIST_ENTRY = re.compile(r"\s*(?:[-*•]\s|\(?\d[.)）、])")
_CLOSING_BRACKET = re.compile(r"[)）]")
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
        if continues and not cues.OPENS_USE.match(sentence):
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
    return cues.OPENS_EXCLUSION.sub(",", cues.CLOSES_EXCLUSION.sub(",", exclusion))


def _sentences(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for stop in _SENTENCE_END.finditer(text):
        yield start, stop.end()
        start = stop.end()
    yield start, len(text)


def _excluded_span(sentence: str, is_first: bool) -> tuple[int, int]:
    """The part of a sentence that excludes; empty when none does."""
    opening = next((cue for cue in cues.OPENS_EXCLUSION.finditer(sentence) if not _is_condition(cue)), None)
    closing = next((cue for cue in cues.CLOSES_EXCLUSION.finditer(sentence) if not _is_condition(cue)), None)
    if closing and not (opening and opening.end() <= closing.start()):
        following = _SUBJECT_END.search(sentence, closing.end())
        return _start_of_subject(sentence, closing.start()), following.start() if following else len(sentence)
    if opening:
        return opening.start(), _end_of_exclusion(opening)
    if referral := cues.REFERRAL.search(sentence):
        start = _start_of_subject(sentence, referral.start())
        # A description does not open by sending the reader away: "For forecasts, use Open-Meteo" is its own job.
        if start or not is_first:
            return start, len(sentence)
    return 0, 0


def _is_condition(cue: re.Match[str]) -> bool:
    before = cue.string[max(0, cue.start() - 80) : cue.start()]
    return bool(cues.OPEN_CONDITION.search(before)) and not cues.NEVER_A_CONDITION.match(cue[0].lstrip())


def _start_of_subject(sentence: str, cue: int) -> int:
    """Where the thing excluded by a trailing cue starts: after the last break that has words between it and the cue."""
    before = sentence[:cue].rstrip(_TRIMMED)
    return max((found.start() for found in _BREAK.finditer(before)), default=0)


def _end_of_exclusion(cue: re.Match[str]) -> int:
    sentence = cue.string
    is_bracketed = sentence[: cue.start()].rstrip().endswith(("(", "（"))
    end = (_CLOSING_BRACKET if is_bracketed else cues.OPENS_USE).search(sentence, cue.end())
    return end.start() if end else len(sentence)
