"""The one text editor. It shows whichever document is current."""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QMimeData, QPoint, QRect, Qt, QTimer, Signal
from PySide6.QtGui import (
    QAction,
    QContextMenuEvent,
    QFocusEvent,
    QHelpEvent,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPaintEvent,
    QResizeEvent,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextOption,
)
from PySide6.QtWidgets import QFrame, QPlainTextDocumentLayout, QPlainTextEdit, QToolTip

from skill_studio.app.i18n import _
from skill_studio.app.settings import Settings
from skill_studio.skill.names import is_markdown, is_skill_file
from skill_studio.skill.typing_aids import path_at, relative_path
from skill_studio.ui.editor import keys
from skill_studio.ui.editor.colouring import Colouring
from skill_studio.ui.editor.completion import PathCompletion
from skill_studio.ui.editor.folding import Fold
from skill_studio.ui.editor.gutter import Gutter
from skill_studio.ui.editor.marks import Marks
from skill_studio.ui.popups import show_text_menu
from skill_studio.ui.state.document import Document
from skill_studio.ui.theme import Theme, code_font
from skill_studio.ui.widgets import tooltip

_CONTROL = Qt.KeyboardModifier.ControlModifier
_LONGEST_WRAPPED_LINE = 10_000


class TextEditor(QPlainTextEdit):
    file_requested = Signal(str)
    section_move_requested = Signal(int)  # an offset in the section

    def __init__(self, theme: Theme, settings: Settings) -> None:
        super().__init__()
        self.setObjectName("editor")
        self.setAccessibleName(_("File editor"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFont(code_font())
        self.viewport().setMouseTracking(True)
        self.shown: Document | None = None
        self.files: tuple[str, ...] = ()  # of the current skill
        self.gutter = Gutter(self, theme)
        self.marks = Marks(self, theme)
        self.colouring = Colouring(self, theme)
        self.fold = Fold(self, theme, settings)
        self._completion = PathCompletion(self)
        self._line = -1
        self._passing_through = False
        self._move_section = QAction(_("Move This Section into References…"), self)
        self._move_section.triggered.connect(lambda: self.section_move_requested.emit(self._move_section.data()))
        self._blank = QTextDocument(self)
        self._blank.setDocumentLayout(QPlainTextDocumentLayout(self._blank))
        # Qt reports an edit before it has laid the text out, which is too early to fold or colour.
        self._after_edit = QTimer(self, singleShot=True, interval=0)
        self._after_edit.timeout.connect(self.fold.apply)
        self._painted_height = 0.0
        self.blockCountChanged.connect(self._fit_gutter)
        self.updateRequest.connect(self._follow_text)
        self.cursorPositionChanged.connect(self._follow_cursor)
        self.selectionChanged.connect(self._follow_cursor)
        self.verticalScrollBar().valueChanged.connect(self.colouring.paint_visible)
        theme.changed.connect(self.colouring.retheme)
        theme.changed.connect(self.marks.restyle)

    def show_document(self, document: Document | None) -> None:
        if self.shown:
            self.shown.cursor, self.shown.scroll = self.textCursor(), self.verticalScrollBar().value()
            self.shown.edited.disconnect(self._on_edit)
        self.shown = None
        self._completion.hide()
        self.colouring.set_lines(None)
        self.marks.clear()
        if document and document.qt.defaultFont() != self.font():
            document.qt.setDefaultFont(self.font())
        self.setDocument(self._blank)
        self._choose_wrapping(document.text if document else "")
        self.setDocument(document.qt if document else self._blank)
        self.setTabStopDistance(4 * self.fontMetrics().horizontalAdvance(" "))
        self.shown = document
        self.follow_state()
        self._fit_gutter()
        self.fold.apply(always=True)
        if document:
            document.edited.connect(self._on_edit)
            start = document.head[1].body_start if self.fold.is_folded else 0
            self.setTextCursor(document.cursor or document.cursor_over(start, start))
            self.verticalScrollBar().setValue(document.scroll)
        self.marks.follow_cursor()

    def follow_state(self) -> None:
        self.setReadOnly(self.shown is None or bool(self.shown.read_only_reason))

    def select(self, start: int, end: int) -> None:
        if self.shown:
            cursor = self.shown.cursor_over(start, end)
            if self.fold.hides(cursor):
                self.fold.unfold()
            self.setTextCursor(cursor)
            self.ensureCursorVisible()

    def step_history(self, forwards: bool) -> None:
        """Undo or redo. Undoing a form edit leaves the frontmatter folded: the form shows what happened."""
        if self.shown is None or self.isReadOnly():
            return
        cursor = self.textCursor()
        self.shown.step_history(forwards, cursor)
        self.fold.apply()
        if cursor.document() is self.document() and cursor.block().isVisible():
            self.setTextCursor(cursor)

    def open_file_at_cursor(self) -> None:
        if file := self._file_at(self.textCursor()):
            self.file_requested.emit(file)

    def visible_blocks(self, first_y: int = 0, last_y: int | None = None) -> Iterator[tuple[QTextBlock, float]]:
        """Each line in view, with its top."""
        block = self.firstVisibleBlock()
        top = self.blockBoundingGeometry(block).translated(self.contentOffset()).top()
        bottom = self.viewport().height() if last_y is None else last_y
        while block.isValid() and top <= bottom:
            height = self.blockBoundingRect(block).height()
            if height and top + height > first_y:
                yield block, top
            block, top = block.next(), top + height

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, cursor = event.key(), self.textCursor()
        is_tab = key in (Qt.Key.Key_Tab, Qt.Key.Key_Backtab)
        # Tab moves on if it is what brought the focus here, or after Escape. Otherwise it indents.
        leaves = is_tab and (self._passing_through or self.isReadOnly() or event.modifiers() & _CONTROL)
        if key not in (Qt.Key.Key_Shift, Qt.Key.Key_Control):
            self._passing_through = key == Qt.Key.Key_Escape
        if self._completion.wants(event):
            event.ignore()
        elif leaves:
            self.window().focusNextPrevChild(key == Qt.Key.Key_Tab)
        elif self.fold.would_be_edited_by(event):
            self.fold.unfold()
        elif self.shown is None or self.isReadOnly():
            super().keyPressEvent(event)
        elif event.matches(QKeySequence.StandardKey.Undo) or event.matches(QKeySequence.StandardKey.Redo):
            self.step_history(event.matches(QKeySequence.StandardKey.Redo))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            plain = bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
            keys.break_line(cursor, is_markdown(self.shown.name) and not plain)
            self.setTextCursor(cursor)
        elif is_tab:
            keys.indent(cursor, 2 if is_markdown(self.shown.name) else 4, outwards=key == Qt.Key.Key_Backtab)
        else:
            super().keyPressEvent(event)
            if event.text() and (event.text().isprintable() or key == Qt.Key.Key_Backspace):
                name = self.shown.name
                self._completion.offer(
                    [relative_path(file, name) if is_markdown(name) else file for file in self.files if file != name]
                )
            elif key != Qt.Key.Key_Shift:
                self._completion.hide()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._passing_through = event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
        super().focusInEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        more = []
        if self.shown and is_skill_file(self.shown.name) and not self.isReadOnly():
            offset = self.shown.positions.from_qt(self.cursorForPosition(event.pos()).position())
            self._move_section.setData(offset)
            more = [self._move_section]
        show_text_menu(self, event.globalPos(), self.step_history, *more)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        shape = Qt.CursorShape.PointingHandCursor if self._is_clickable(event) else Qt.CursorShape.IBeamCursor
        self.viewport().setCursor(shape)
        super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._passing_through = False
        if event.button() != Qt.MouseButton.LeftButton or not self._is_clickable(event):
            super().mousePressEvent(event)
        elif self.fold.badge().contains(event.position()):
            self.fold.toggle()
        else:
            self.setTextCursor(self.cursorForPosition(event.position().toPoint()))
            self.open_file_at_cursor()

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        QToolTip.showText(event.globalPos(), tooltip(self.help_at(event.pos())), self)
        return True

    def help_at(self, point: QPoint) -> str:
        cursor = self.cursorForPosition(point)
        notes = self.marks.messages_at(cursor.position())
        if file := self._file_at(cursor):
            key = QKeySequence("Ctrl+X").toString(QKeySequence.SequenceFormat.NativeText).removesuffix("X")
            notes.append(_("{key}click to open {file}").format(key=key, file=file))
        return "\n\n".join(notes)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        self.fold.paint_badge()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit_gutter()
        self.colouring.paint_visible()

    def insertFromMimeData(self, source: QMimeData) -> None:
        self._choose_wrapping(source.text(), pasted=True)
        super().insertFromMimeData(source)

    def _choose_wrapping(self, text: str, pasted: bool = False) -> None:
        """Looking for a word's end costs Qt the square of the word's length, as with an embedded picture."""
        if max(map(len, text.split("\n"))) > _LONGEST_WRAPPED_LINE:
            self.setWordWrapMode(QTextOption.WrapMode.WrapAnywhere)
        elif not pasted:
            self.setWordWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)

    def _is_clickable(self, event: QMouseEvent) -> bool:
        if self.fold.badge().contains(event.position()):
            return True
        return bool(event.modifiers() & _CONTROL and self._file_at(self.cursorForPosition(event.position().toPoint())))

    def _file_at(self, cursor: QTextCursor) -> str | None:
        if self.shown is None:
            return None
        file = path_at(cursor.block().text(), len(keys.text_before(cursor)), self.files, self.shown.name)
        return None if file == self.shown.name else file

    def _on_edit(self) -> None:
        self.colouring.set_lines(None)
        self._after_edit.start()

    def _follow_cursor(self) -> None:
        block = self.textCursor().block()
        if self.hasFocus() and self.fold.hides(self.textCursor()):
            self.fold.unfold()
        self.marks.follow_cursor()
        if block.blockNumber() != self._line:
            self._line = block.blockNumber()
            self.gutter.update()

    def _fit_gutter(self) -> None:
        width = self.gutter.needed_width()
        if width != self.viewportMargins().left():
            self.setViewportMargins(width, 0, 0, 0)
        self.gutter.setGeometry(0, 0, width, self.height())

    def _follow_text(self, area: QRect, scrolled: int) -> None:
        # Typing within a line moves no number.
        lines = self.document().documentLayout().documentSize().height()
        if scrolled or lines != self._painted_height or area.height() >= self.viewport().height():
            self._painted_height = lines
            self.gutter.update()
