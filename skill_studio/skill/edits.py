"""Range edits: the one way in which text changes."""

from collections.abc import Callable
from dataclasses import dataclass


@dataclass(frozen=True)
class Edit:
    """Replace the characters from `start` up to `end` with `text`."""

    start: int
    end: int
    text: str

    def apply(self, source: str) -> str:
        return source[: self.start] + self.text + source[self.end :]


def difference(old: str, new: str) -> Edit:
    """The smallest single edit that turns `old` into `new`."""
    shorter = min(len(old), len(new))
    head = _longest(shorter, lambda length: old[:length] == new[:length])
    tail = _longest(shorter - head, lambda length: old[len(old) - length :] == new[len(new) - length :])
    return Edit(head, len(old) - tail, new[head : len(new) - tail])


def line_number(text: str, offset: int) -> int:
    """The line, counted from 1, that holds `offset`."""
    return text.count("\n", 0, offset) + 1


def line_start(text: str, offset: int) -> int:
    return text.rfind("\n", 0, offset) + 1


def line_end(text: str, offset: int) -> int:
    end = text.find("\n", offset)
    return len(text) if end < 0 else end


def _longest(most: int, same: Callable[[int], bool]) -> int:
    # Halving compares whole slices in C; a loop over characters would stall on a large file.
    least = 0
    while least < most:
        middle = (least + most + 1) // 2
        if same(middle):
            least = middle
        else:
            most = middle - 1
    return least
