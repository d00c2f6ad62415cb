"""The sections of a body, each from its heading to the next heading that is as high."""

from dataclasses import dataclass

from skill_studio.skill.edits import line_start
from skill_studio.skill.markdown import parts_of


@dataclass(frozen=True)
class Section:
    title: str
    start: int
    content_start: int
    end: int


def sections_of(body: str) -> list[Section]:
    """In order. A heading that spans the whole body is its title, and no section."""
    headings = [
        part for part in parts_of(body) if part.kind == "Heading" and line_start(body, part.start) == part.start
    ]
    ends = [len(body)] * len(headings)
    unfinished: list[int] = []
    for index, heading in enumerate(headings):
        while unfinished and headings[unfinished[-1]].detail >= heading.detail:
            ends[unfinished.pop()] = heading.start
        unfinished.append(index)
    return [
        Section(body[heading.start : heading.end].partition("\n")[0].strip("# \t"), heading.start, heading.end, end)
        for index, (heading, end) in enumerate(zip(headings, ends, strict=True))
        if body[heading.end : end].strip() and (index or end < len(body))
    ]
