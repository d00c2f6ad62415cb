"""The editor's margin: line numbers, a dot for each line with a problem, and the frontmatter's fold arrow."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import draw_arrow

if TYPE_CHECKING:
    from skill_studio.ui.editor.text_editor import TextEditor

_LEFT = 14
_RIGHT = 16


class Gutter(QWidget):
    def __init__(self, editor: "TextEditor", theme: Theme) -> None:
        super().__init__(editor)
        self._editor = editor
        self._theme = theme

    def needed_width(self) -> int:
        digits = max(2, len(str(self._editor.blockCount())))
        return _LEFT + self._editor.fontMetrics().horizontalAdvance("9" * digits) + _RIGHT

    def paintEvent(self, event: QPaintEvent) -> None:
        editor, colour = self._editor, self._theme.colour
        height, current = editor.fontMetrics().height(), editor.textCursor().blockNumber()
        marked, faint = editor.marks.severity_by_line(), colour("faint")
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), colour("page"))
            painter.setFont(editor.font())
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for block, top in editor.visible_blocks(event.rect().top(), event.rect().bottom()):
                number = block.blockNumber()
                painter.setPen(colour("text") if number == current else faint)
                painter.drawText(
                    QRectF(0, top, self.width() - _RIGHT, height), Qt.AlignmentFlag.AlignRight, str(number + 1)
                )
                painter.setPen(Qt.PenStyle.NoPen)
                if number in marked:
                    painter.setBrush(colour(marked[number]))
                    painter.drawEllipse(QPointF(_LEFT / 2, top + height / 2), 3, 3)
                if number == 0 and editor.fold.is_possible:
                    painter.setBrush(colour("muted"))
                    draw_arrow(painter, QPointF(self.width() - _RIGHT / 2, top + height / 2), not editor.fold.is_folded)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        cursor = self._editor.cursorForPosition(event.position().toPoint())
        if cursor.blockNumber() == 0 and self._editor.fold.is_possible:
            self._editor.fold.toggle()
        else:
            cursor.movePosition(cursor.MoveOperation.StartOfBlock)
            self._editor.setTextCursor(cursor)
