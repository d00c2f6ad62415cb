"""Python counts characters and Qt counts UTF-16 units. This is the one place that converts."""

import re
from bisect import bisect_left

_DOUBLE = re.compile("[\U00010000-\U0010ffff]")


class Positions:
    def __init__(self, text: str) -> None:
        self._doubles = [] if text.isascii() else [found.start() for found in _DOUBLE.finditer(text)]
        self._doubles_in_qt = [index + earlier for earlier, index in enumerate(self._doubles)]

    def to_qt(self, index: int) -> int:
        return index + bisect_left(self._doubles, index)

    def from_qt(self, position: int) -> int:
        return position - bisect_left(self._doubles_in_qt, position)
