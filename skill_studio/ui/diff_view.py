"""The lines in which two texts differ."""

from itertools import islice

from PySide6.QtGui import QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QPlainTextEdit

from skill_studio.app.i18n import _
from skill_studio.ui.theme import Theme, code_font

_MOST_LINES = 1000


class DiffView(QPlainTextEdit):
    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self.setObjectName("diff")
        self.setAccessibleName(_("Differences"))
        self.setProperty("look", "field")
        self.setFont(code_font())
        self.setReadOnly(True)
        self.setTabChangesFocus(True)

    def compare(self, old: str, new: str) -> None:
        from difflib import unified_diff

        self.clear()
        cursor = QTextCursor(self.document())
        lines = unified_diff(old.split("\n"), new.split("\n"), n=1, lineterm="")
        for line in islice(lines, 3, _MOST_LINES):
            style = QTextCharFormat()
            style.setForeground(self._theme.colour({"+": "good", "-": "error"}.get(line[:1], "muted")))
            shown = "⋯" if line.startswith("@@") else f"{line[0]} {line[1:]}"
            cursor.insertText(shown if cursor.atStart() else f"\n{shown}", style)
        self.moveCursor(QTextCursor.MoveOperation.Start)
