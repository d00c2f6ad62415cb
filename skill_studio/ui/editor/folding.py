"""Folding the frontmatter away, since the form shows the same fields."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from skill_studio.app.i18n import ngettext
from skill_studio.app.settings import Settings
from skill_studio.skill.names import is_markdown, is_skill_file
from skill_studio.ui.theme import Theme

if TYPE_CHECKING:
    from skill_studio.ui.editor.text_editor import TextEditor


class Fold:
    def __init__(self, editor: "TextEditor", theme: Theme, settings: Settings) -> None:
        self._editor = editor
        self._theme = theme
        self._settings = settings
        self._hidden = 0
        self._applied_to: object = None

    @property
    def is_possible(self) -> bool:
        return self._closing_line() > 0

    @property
    def is_folded(self) -> bool:
        return self._hidden > 0

    def toggle(self) -> None:
        if (document := self._editor.shown) and self.is_possible:
            document.folded = self._settings.fold_frontmatter = not self.is_folded
            if document.folded and self._editor.textCursor().blockNumber() <= self._closing_line():
                body_start = document.head[1].body_start
                self._editor.setTextCursor(document.cursor_over(body_start, body_start))
            self.apply(always=True)

    def unfold(self) -> None:
        if document := self._editor.shown:
            document.folded = False
            self.apply(always=True)

    def apply(self, always: bool = False) -> None:
        """Hide the lines that should be hidden now. Broken frontmatter is always in view."""
        document = self._editor.shown
        if document is None:
            self._hidden = 0
            return
        if document.head is self._applied_to and not always:
            return
        self._applied_to = document.head
        closing = self._closing_line()
        if document.folded is None:
            document.folded = self._settings.fold_frontmatter and is_skill_file(document.name)
        # Once unfolded to be mended, it must not snap shut under the cursor.
        document.folded = document.folded and closing > 0
        self._hidden = closing if document.folded else 0
        block, changed = document.qt.firstBlock(), False
        while block.isValid() and (block.blockNumber() <= max(closing, document.hidden_lines) or not block.isVisible()):
            visible = not 0 < block.blockNumber() <= self._hidden
            changed = changed or visible != block.isVisible()
            block.setVisible(visible)
            block = block.next()
        document.hidden_lines = self._hidden
        if changed:
            document.restyle(0, block.position() if block.isValid() else document.qt.characterCount())
            self._editor.viewport().update()
            self._editor.gutter.update()

    def badge(self) -> QRectF:
        """Where the note that stands for the hidden lines is; empty when it is not in view."""
        editor = self._editor
        if not self.is_folded or editor.firstVisibleBlock().blockNumber() > 0:
            return QRectF()
        line, metrics = editor.blockBoundingGeometry(editor.firstVisibleBlock()), editor.fontMetrics()
        left = editor.document().documentMargin() + metrics.horizontalAdvance("---  ")
        top = line.translated(editor.contentOffset()).top()
        return QRectF(left, top, metrics.horizontalAdvance(self._note()) + 16, metrics.height())

    def paint_badge(self) -> None:
        area = self.badge()
        if area.isEmpty():
            return
        with QPainter(self._editor.viewport()) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._theme.colour("chip"))
            painter.drawRoundedRect(area, 5, 5)
            painter.setPen(self._theme.colour("muted"))
            painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self._note())

    def _note(self) -> str:
        lines = self._hidden - 1
        return ngettext("{count} line of fields", "{count} lines of fields", lines).format(count=lines)

    def _closing_line(self) -> int:
        """The closing fence's line, counted from 0, or 0 when there is nothing to fold."""
        document = self._editor.shown
        if document is None or not is_markdown(document.name):
            return 0
        text, frontmatter = document.head
        foldable = frontmatter.opening == 0 and frontmatter.closed and not frontmatter.slips and text.endswith("\n")
        return text.count("\n", 0, frontmatter.end) if foldable else 0
