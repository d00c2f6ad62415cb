"""Puts the worker's colours on the lines that are in view, so a long file costs no more than a short one."""

from typing import TYPE_CHECKING

from PySide6.QtGui import QFont, QTextCharFormat, QTextLayout

from skill_studio.ui.state.positions import Positions
from skill_studio.ui.theme import Theme

if TYPE_CHECKING:
    from skill_studio.skill.colours import Span
    from skill_studio.ui.editor.text_editor import TextEditor

_MOST_SPANS_IN_A_LINE = 300


class Colouring:
    def __init__(self, editor: "TextEditor", theme: Theme) -> None:
        self._editor = editor
        self._theme = theme
        self._lines: dict[int, list[Span]] | None = None
        self._formats: dict[str, QTextCharFormat] = {}

    def set_lines(self, lines: "dict[int, list[Span]] | None") -> None:
        """None after an edit: the colours that are there stay until new ones come."""
        self._lines = lines
        self.paint_visible()

    def retheme(self) -> None:
        self._formats.clear()
        self.paint_visible()

    def paint_visible(self) -> None:
        document = self._editor.shown
        if self._lines is None or document is None:
            return
        for block, _top in list(self._editor.visible_blocks()):
            spans, text = self._lines.get(block.blockNumber(), [])[:_MOST_SPANS_IN_A_LINE], block.text()
            signature = hash((text, self._theme.colours["page"], *spans)) & 0x7FFFFFFF
            if block.userState() == signature:
                continue
            block.setUserState(signature)
            layout = block.layout()
            if spans or layout.formats():
                positions = Positions(text)
                layout.setFormats([self._range(positions, span) for span in spans])
                document.restyle(block.position(), block.length())

    def _range(self, positions: Positions, span: "Span") -> QTextLayout.FormatRange:
        start, end, role = span
        if role not in self._formats:
            style = self._formats[role] = QTextCharFormat()
            if role in self._theme.colours:
                style.setForeground(self._theme.colour(role))
            if role in ("heading", "strong", "marker"):
                style.setFontWeight(QFont.Weight.Bold)
            if role == "emphasis":
                style.setFontItalic(True)
        styled = QTextLayout.FormatRange()
        styled.start = positions.to_qt(start)
        styled.length = positions.to_qt(end) - styled.start
        styled.format = self._formats[role]
        return styled
