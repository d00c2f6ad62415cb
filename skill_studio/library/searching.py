"""Finding a file by its name, or words in any file, across all skills."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.library.contents import LeftOut, is_text, own_files
from skill_studio.library.discovery import files_of
from skill_studio.library.files import real_path
from skill_studio.skill.names import is_picture
from skill_studio.skill.stored_text import decode

_MOST_IN_A_FILE = 20
_BEFORE, _AFTER = 28, 120


class Hit(NamedTuple):
    skill: str
    file: str
    line: int = 0
    span: tuple[int, int] | None = None
    excerpt: str = ""


def closeness(typed: str, title: str) -> int | None:
    """Smaller is better; None unless each typed word is in the title, whole or as letters in their order."""
    title, score = title.casefold(), 0
    for word in typed.casefold().split():
        at = title.find(word)
        if at >= 0:
            score += 0 if at == 0 else 1 if not title[at - 1].isalnum() else 2
            continue
        letters = iter(title)
        if not all(letter in letters for letter in word):
            return None
        score += 10
    return score


def files_named(typed: str, skill: Path) -> Iterator[tuple[int, Hit]]:
    for file in files_of(skill):
        if (score := closeness(typed, f"{skill.name}/{file}")) is not None:
            yield score, Hit(str(skill), file)


def text_found(typed: str, skills: Iterable[Path], unsaved: Mapping[Path, str]) -> Iterator[list[Hit]]:
    """The hits in each file, in any letter case. Private files are not read."""
    pattern, seen = re.compile(re.escape(typed), re.IGNORECASE), set()
    for skill in skills:
        for file, content in own_files(skill, files_of(skill), LeftOut()):
            # A skill inside another would have its files searched twice.
            if (path := f"{skill}/{file}") in seen or content.size > limits.TEXT_FILE_BYTES or is_picture(file):
                continue
            seen.add(path)
            text = unsaved.get(real_path(skill / file)) if unsaved else None
            try:
                if text is None:
                    data = content.read()
                    text = decode(data).text if is_text(data) else ""
            except StudioError:
                continue
            yield list(_hits(pattern, text, str(skill), file)) if typed.lower() in text.lower() else []


def _hits(pattern: re.Pattern[str], text: str, skill: str, file: str) -> Iterator[Hit]:
    line, counted, position = 1, 0, 0
    for _hit in range(_MOST_IN_A_FILE):
        if not (found := pattern.search(text, position)):
            return
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        start, position = text.rfind("\n", 0, counted) + 1, text.find("\n", found.end()) % (len(text) + 1)
        lead = text[max(start, counted - _BEFORE) : counted]
        lead = "…" + lead.split(" ", 1)[-1] if counted - _BEFORE > start else lead
        excerpt = lead + text[counted : min(position, found.end() + _AFTER)]
        yield Hit(skill, file, line, found.span(), excerpt.strip())
