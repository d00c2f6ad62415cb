"""How two states of a skill differ, file by file."""

from collections.abc import Iterator
from difflib import unified_diff
from itertools import islice

from skill_studio.app import limits
from skill_studio.app.i18n import _
from skill_studio.library.contents import Content, Contents, is_text
from skill_studio.skill.stored_text import decode

Line = tuple[str, str]  # "file", "+", "-" or " "; and the text
_MOST_LINES = 1000
# The comparison is quadratic at worst.
_MOST_LINES_MATCHED = 5000


def between_texts(old: str, new: str) -> list[Line]:
    before, after = old.split("\n") if old else [], new.split("\n") if new else []
    same_start = next((n for n, (a, b) in enumerate(zip(before, after, strict=False)) if a != b), None)
    start = max(0, (min(len(before), len(after)) if same_start is None else same_start) - 1)
    while min(len(before), len(after)) > start + 2 and before[-2:] == after[-2:]:
        before.pop()
        after.pop()
    stop = start + _MOST_LINES_MATCHED
    lines = islice(unified_diff(before[start:stop], after[start:stop], n=1, lineterm=""), 3, _MOST_LINES)
    return [(" ", "⋯") if line.startswith("@@") else (line[0], line[1:]) for line in lines]


def between(old: Contents, new: Contents) -> list[Line]:
    lines = (line for name in {**new, **old} for line in _of_file(name, old.get(name), new.get(name)))
    shown = list(islice(lines, _MOST_LINES + 1))
    return (
        shown if len(shown) <= _MOST_LINES else [*shown[:-1], ("file", _("There are more differences than are shown."))]
    )


def _of_file(name: str, old: Content | None, new: Content | None) -> Iterator[Line]:
    if old and new and old.is_like(new):
        return
    yield "file", (_("{name} (removed)") if not new else "{name}" if old else _("{name} (added)")).format(name=name)
    before, after = (content.read() if content else b"" for content in (old, new))
    if before == after and old and new:
        yield " ", _("Only the execute bit differs.")
    elif not (is_text(before) and is_text(after)) or max(len(before), len(after)) > limits.TEXT_FILE_BYTES:
        yield " ", _("{before:,} bytes, then {after:,} bytes").format(before=len(before), after=len(after))
    elif before != after:
        yield from between_texts(decode(before).text, decode(after).text) or [
            (" ", _("Only the line ends or the encoding differ."))
        ]
