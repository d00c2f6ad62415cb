"""The places in a skill's body that may name a file. The checks decide which of them do."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from skill_studio.skill.markdown import Part, parts_of

# Scanning for the extension first is many times faster than trying a path at every word.
_EXTENSION = re.compile(r"\.[A-Za-z][A-Za-z0-9]{0,5}(?![A-Za-z0-9_(/\\-]|\.[A-Za-z0-9])")
_STEM = re.compile(r"[\w./\\~@+%$*{}<>:\[\]-]+")
_SKILL_FOLDER = re.compile(r"(?:\$\{?\w*SKILL_DIR\}?|\{baseDir\}|<skill[-_]?(?:dir|path|root|folder)>)/")
_SCHEME = re.compile(r"(?!file:)[A-Za-z][A-Za-z0-9+.-]+:|//|#")
_LONGEST_PATH = 260
_SHELLS = frozenset({"", "bash", "sh", "shell", "zsh", "console", "powershell", "pwsh", "cmd", "bat"})


@dataclass(frozen=True, slots=True)
class Reference:
    path: str  # as written, less an anchor, URL escapes and a leading "the skill's folder" variable
    start: int  # in the body
    end: int
    place: str  # "link", "code" (in backticks), "command" (in a shell block) or "prose"
    is_exact: bool = True  # False for a link whose address is spelt elsewhere, or with escapes


def references_in(body: str) -> Iterator[Reference]:
    containers: list[Part] = []
    for part in parts_of(body):
        if part.kind in ("Link", "Image"):
            yield from _link_reference(body, part)
        if part.kind in ("Link", "Image", "Code", "CodeBlock") and (not containers or containers[-1].end <= part.start):
            containers.append(part)
    starts = [part.start for part in containers]
    for extension in _EXTENSION.finditer(body):
        dot = extension.start()
        index = bisect_right(starts, dot) - 1
        place = _place(containers[index]) if index >= 0 and dot < containers[index].end else "prose"
        stem = _STEM.match(body[max(0, dot - _LONGEST_PATH) : dot][::-1]) if place else None
        if place and stem:
            written = (stem[0][::-1] + extension[0]).lstrip("*@[") if place == "prose" else stem[0][::-1] + extension[0]
            path = written[variable.end() :] if (variable := _SKILL_FOLDER.match(written)) else written
            yield Reference(path, extension.end() - len(path), extension.end(), place)


def _place(container: Part) -> str | None:
    """Links are read whole, and paths in a program's source belong to that program."""
    if container.kind == "CodeBlock":
        return "command" if container.detail.partition(" ")[0].lower() in _SHELLS else None
    return "code" if container.kind == "Code" else None


def _link_reference(body: str, link: Part) -> Iterator[Reference]:
    written = re.split("[#?]", link.detail)[0]
    if not written or _SCHEME.match(link.detail):
        return
    start = body.rfind(written, link.start, link.end)
    path = written[variable.end() :] if (variable := _SKILL_FOLDER.match(written)) else written
    end = start + len(written)
    span = (end - len(path), end) if start >= 0 else (link.start, link.end)
    yield Reference(unquote(path), *span, "link", is_exact=start >= 0)
