"""A script's output. It arrives from other threads, and is drawn a slice at a time."""

import re
import time
from collections import deque

from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from skill_studio.app.i18n import _
from skill_studio.ui.theme import Theme, code_font

_PIECE = 8_000
_SLICE_SECONDS = 0.006
_KEPT_LINES = 50_000
# Qt lays a line out whole each time it grows.
_LONGEST_LINE = 2_000
_TERMINAL_CODES = re.compile(r"\x1b\[[0-?]*[ -/]*[@-~]|\r(?=\n)|[\x00-\x08\x0b\x0c\x0e-\x1f]")


class Output(QPlainTextEdit):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._waiting: deque[tuple[str, str]] = deque()
        self._after_return = False
        self.setObjectName("output")
        self.setAccessibleName(_("Script output"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(code_font())
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        self.setMaximumBlockCount(_KEPT_LINES)

    @property
    def is_drawn(self) -> bool:
        return not self._waiting

    def reset(self) -> None:
        self._waiting.clear()
        self._after_return = False
        self.clear()

    def receive(self, text: str, is_error: bool) -> None:
        """Safe to call from any thread."""
        tone = "error" if is_error else "text"
        self._waiting.extend((text[start : start + _PIECE], tone) for start in range(0, len(text), _PIECE))

    def add_line(self, text: str, tone: str) -> None:
        """A line of the studio's own."""
        self._after_return = False
        self._waiting.append((("\n" if self.document().lastBlock().text() else "") + text, tone))
        self.draw_some()

    def draw_some(self) -> None:
        bar, deadline = self.verticalScrollBar(), time.monotonic() + _SLICE_SECONDS
        following = bar.value() >= bar.maximum() - 1
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        while self._waiting and time.monotonic() < deadline:
            self._draw(cursor, *self._waiting.popleft())
        if following:
            bar.setValue(bar.maximum())

    def _draw(self, cursor: QTextCursor, text: str, tone: str) -> None:
        style = QTextCharFormat()
        if tone != "text":
            style.setForeground(self._theme.colour(tone))
        text = ("\r" if self._after_return else "") + text
        self._after_return = text.endswith("\r")
        cursor.beginEditBlock()
        for index, part in enumerate(_TERMINAL_CODES.sub("", text).rstrip("\r").split("\r")):
            if index:
                # A progress bar returns to the start of its line and writes over it.
                cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
            if cursor.positionInBlock() > _LONGEST_LINE and not part.startswith("\n"):
                part = "\n" + part
            cursor.insertText(part, style)
        cursor.endEditBlock()
