"""Folding the frontmatter away, since the form shows the same fields."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QKeyEvent, QPainter, QTextCursor

from skill_studio.app.i18n import ngettext
from skill_studio.app.settings import Settings
from skill_studio.skill.names import is_markdown, is_skill_file
from skill_studio.ui.theme import Theme

if TYPE_CHECKING:
    from skill_studio.ui.editor.text_editor import TextEditor

_EDITING_KEYS = (Qt.Key.Key_Backspace, Qt.Key.Key_Delete, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab)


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

    def hides(self, cursor: QTextCursor) -> bool:
        """Whether the cursor, or any of its selection, is in the folded lines."""
        first, last = (
            cursor.document().findBlock(at).blockNumber() for at in (cursor.selectionStart(), cursor.selectionEnd())
        )
        return self.is_folded and first <= self._hidden and last > 0

    def would_be_edited_by(self, key: QKeyEvent) -> bool:
        """Such a key only unfolds, so that nothing changes unseen."""
        cursor = self._editor.textCursor()
        if not self.is_folded:
            return False
        if cursor.blockNumber() == 0:
            return key.key() in _EDITING_KEYS or (key.text().isprintable() and bool(key.text()))
        at_edge = cursor.blockNumber() == self._hidden + 1 and cursor.atBlockStart() and not cursor.hasSelection()
        return at_edge and key.key() == Qt.Key.Key_Backspace

    def toggle(self) -> None:
        if (document := self._editor.shown) and self.is_possible:
            document.folded = self._settings.fold_frontmatter = not self.is_folded
            first = document.qt.findBlock(self._editor.textCursor().selectionStart()).blockNumber()
            if document.folded and first <= self._closing_line():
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
