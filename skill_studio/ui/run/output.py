"""A script's output. It arrives from other threads, and is drawn a slice at a time."""

import re
import time
from collections import deque

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QFrame, QPlainTextEdit

from skill_studio.app.i18n import _
from skill_studio.running.terminal_text import TerminalText
from skill_studio.ui.state.positions import Positions
from skill_studio.ui.theme import Theme, code_font

_PIECE = 4_000
_SLICE_SECONDS = 0.005
_KEPT_LINES = 50_000
# Qt lays a line out whole each time it grows.
_LONGEST_LINE = 2_000
# Python's, Node's and the shell's ways of naming a place.
_PLACE = re.compile(
    r'File "([^<"\n]{1,400})", line (\d+)|(?<![^\s(])(?:file://)?([^\s():]{1,300}\.(?:[cm]?js|sh)):(?: line )?(\d+)'
)


class Output(QPlainTextEdit):
    place_chosen = Signal(str, int)  # a path as the script gave it, and a line

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._waiting: deque[tuple[str, str]] = deque()  # text, and "text", "error" or a tone of the studio's own
        self._terminals: dict[str, TerminalText] = {}
        self._after_return = False
        self.setObjectName("output")
        self.setAccessibleName(_("Script output"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(code_font())
        self.setReadOnly(True)
        self.setTextInteractionFlags(
            Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
        )
        self.setTabChangesFocus(True)
        self.setMaximumBlockCount(_KEPT_LINES)
        self.viewport().setMouseTracking(True)

    @property
    def is_drawn(self) -> bool:
        return not self._waiting

    def reset(self) -> None:
        self._waiting.clear()
        self._terminals.clear()
        self._after_return = False
        self.clear()

    def receive(self, text: str, tone: str) -> None:
        """Safe to call from any thread."""
        self._waiting.extend((text[start : start + _PIECE], tone) for start in range(0, len(text), _PIECE))

    def add_line(self, text: str, tone: str) -> None:
        """A line of the studio's own. Safe to call from any thread."""
        self._waiting.append((text, f"line {tone}"))

    def draw_some(self) -> None:
        bar, deadline = self.verticalScrollBar(), time.monotonic() + _SLICE_SECONDS
        following = bar.value() >= bar.maximum() - 1
        cursor = QTextCursor(self.document())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        while self._waiting and time.monotonic() < deadline:
            text, tone = self._waiting.popleft()
            cursor.beginEditBlock()
            if tone.startswith("line "):
                self._after_return = False
                cursor.insertText(
                    ("\n" if cursor.block().text() else "") + text, self._style(tone.removeprefix("line "))
                )
            else:
                for stretch, colour, bold in self._terminals.setdefault(tone, TerminalText()).feed(text):
                    self._draw(cursor, stretch, self._style(colour or tone, bold), links=tone == "error")
            cursor.endEditBlock()
        if following:
            bar.setValue(bar.maximum())

    def resizeEvent(self, event: QResizeEvent) -> None:
        bar = self.verticalScrollBar()
        following = bar.value() >= bar.maximum() - 1
        super().resizeEvent(event)
        if following:
            bar.setValue(bar.maximum())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_link = self._place_at(event.position().toPoint())
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if is_link else Qt.CursorShape.IBeamCursor)
        super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if not self.textCursor().hasSelection() and (place := self._place_at(event.position().toPoint())):
            self.place_chosen.emit(*place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Return and (found := _PLACE.search(self.textCursor().block().text())):
            self.place_chosen.emit(*_place(found))
        else:
            super().keyPressEvent(event)

    def _place_at(self, point: QPoint) -> tuple[str, int] | None:
        cursor = self.cursorForPosition(point)
        found = _PLACE.search(cursor.block().text()) if cursor.charFormat().fontUnderline() else None
        return _place(found) if found else None

    def _style(self, tone: str, bold: bool = False) -> QTextCharFormat:
        style = QTextCharFormat()
        if tone != "text":
            style.setForeground(self._theme.colour(tone))
        if bold:
            style.setFontWeight(QFont.Weight.Bold)
        return style

    def _draw(self, cursor: QTextCursor, text: str, style: QTextCharFormat, links: bool) -> None:
        text = ("\r" if self._after_return else "") + text
        self._after_return = text.endswith("\r")
        first = cursor.block().position()
        for index, part in enumerate(text.replace("\r\n", "\n").rstrip("\r").split("\r")):
            if index:
                # A progress bar returns to the start of its line and writes over it.
                cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
            is_too_long = cursor.positionInBlock() > _LONGEST_LINE and not part.startswith("\n")
            cursor.insertText("\n" + part if is_too_long else part, style)
        if links:
            self._underline_places(first)

    def _underline_places(self, start: int) -> None:
        """By whole lines, since a line may have come in several pieces."""
        block, underline = self.document().findBlock(start), QTextCharFormat()
        underline.setFontUnderline(True)
        while block.isValid():
            if found := _PLACE.search(line := block.text()):
                cursor, positions = QTextCursor(block), Positions(line)
                cursor.setPosition(block.position() + positions.to_qt(found.start()))
                cursor.setPosition(block.position() + positions.to_qt(found.end()), QTextCursor.MoveMode.KeepAnchor)
                cursor.mergeCharFormat(underline)
            block = block.next()


def _place(found: re.Match[str]) -> tuple[str, int]:
    return found[1] or found[3], int((found[2] or found[4])[:9])
