"""The lines in which two texts differ."""

from collections.abc import Sequence

from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from skill_studio.app.i18n import _
from skill_studio.ui.theme import Theme, code_font

_LONGEST_LINE = 3000


class DiffView(QPlainTextEdit):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._lines: Sequence[tuple[str, str]] = ()
        self.setObjectName("diff")
        self.setAccessibleName(_("Differences"))
        self.setProperty("look", "field")
        self.setFont(code_font())
        self.setReadOnly(True)
        self.setTabChangesFocus(True)
        theme.changed.connect(self._draw)

    def compare(self, old: str, new: str) -> None:
        from skill_studio.library.differences import between_texts

        self.show_lines(between_texts(old, new))

    def show_lines(self, lines: Sequence[tuple[str, str]]) -> None:
        if lines != self._lines:
            self._lines = lines
            self._draw()

    def _draw(self) -> None:
        self.clear()
        cursor = QTextCursor(self.document())
        cursor.beginEditBlock()
        for sign, text in self._lines:
            style = QTextCharFormat()
            style.setForeground(self._theme.colour({"+": "good", "-": "error", "file": "heading"}.get(sign, "muted")))
            style.setFontWeight(QFont.Weight.Bold if sign == "file" else QFont.Weight.Normal)
            shown = text if sign == "file" else f"{sign} {text[:_LONGEST_LINE]}"
            cursor.insertText(shown if cursor.atStart() else f"\n{shown}", style)
        cursor.endEditBlock()
        self.moveCursor(QTextCursor.MoveOperation.Start)
