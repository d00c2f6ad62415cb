"""What is drawn over the text: the current line, problems' underlines, and what a search found."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from PySide6.QtGui import QTextCharFormat, QTextCursor, QTextFormat
from PySide6.QtWidgets import QTextEdit

from skill_studio.checks.findings import Finding, Severity
from skill_studio.ui.theme import Theme

if TYPE_CHECKING:
    from skill_studio.ui.editor.text_editor import TextEditor

_MOST_MARKS = 300


class Marks:
    """Each mark is a cursor, so Qt moves it with the text until the next report."""

    def __init__(self, editor: "TextEditor", theme: Theme) -> None:
        self._editor = editor
        self._theme = theme
        self._problems: list[tuple[QTextCursor, Finding]] = []
        self._found: list[QTextCursor] = []
        self._lasting: list[QTextEdit.ExtraSelection] = []

    def clear(self) -> None:
        self._problems, self._found = [], []
        self.restyle()

    def set_findings(self, findings: Iterable[Finding]) -> None:
        if document := self._editor.shown:
            here = [finding for finding in findings if finding.file == document.name and not finding.silenced][
                :_MOST_MARKS
            ]
            if here or self._problems:
                self._problems = [(document.cursor_over(*finding.span), finding) for finding in here if finding.span]
                self.restyle()

    def set_found(self, spans: list[tuple[int, int]]) -> None:
        if document := self._editor.shown:
            self._found = [document.cursor_over(*span) for span in spans[:_MOST_MARKS]]
            self.restyle()

    def messages_at(self, position: int) -> list[str]:
        return [
            finding.message
            for cursor, finding in self._problems
            if cursor.selectionStart() <= position <= cursor.selectionEnd()
        ]

    def severity_by_line(self) -> dict[int, str]:
        """The worst of each line; what is folded away counts for the first line."""
        lines = {}
        for cursor, finding in reversed(self._problems):
            if finding.severity is not Severity.HINT:
                block = self._editor.document().findBlock(cursor.selectionStart())
                lines[block.blockNumber() if block.isVisible() else 0] = str(finding.severity)
        return lines

    def restyle(self) -> None:
        found = QTextCharFormat()
        found.setBackground(self._theme.colour("found"))
        self._lasting = [_selection(cursor, found) for cursor in self._found]
        for cursor, finding in reversed(self._problems):
            underline, styles = QTextCharFormat(), QTextCharFormat.UnderlineStyle
            underline.setUnderlineStyle(styles.DotLine if finding.severity is Severity.HINT else styles.WaveUnderline)
            underline.setUnderlineColor(self._theme.colour(finding.severity))
            self._lasting.append(_selection(cursor, underline))
        self.follow_cursor()
        self._editor.gutter.update()

    def follow_cursor(self) -> None:
        line = QTextCharFormat()
        line.setBackground(self._theme.colour("current_line"))
        line.setProperty(QTextFormat.Property.FullWidthSelection, True)
        cursor = self._editor.textCursor()
        cursor.clearSelection()
        self._editor.setExtraSelections([_selection(cursor, line), *self._lasting])


def _selection(cursor: QTextCursor, style: QTextCharFormat) -> QTextEdit.ExtraSelection:
    selection = QTextEdit.ExtraSelection()
    selection.cursor, selection.format = cursor, style
    return selection
