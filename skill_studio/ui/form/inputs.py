"""The inputs of the form. Each shows one field, and writes to it as it is changed."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QLineEdit, QPlainTextEdit, QSizePolicy

from skill_studio.app.i18n import _
from skill_studio.skill.edits import difference
from skill_studio.skill.fields import shown_text
from skill_studio.ui.form.binding import Binding, FieldPath
from skill_studio.ui.popups import show_text_menu
from skill_studio.ui.state.document import raw_text
from skill_studio.ui.state.positions import Positions


def _shown(binding: Binding, path: FieldPath) -> str:
    text, frontmatter = binding.head
    return shown_text(text, frontmatter.fields.get(*path))


class LineInput(QLineEdit):
    def __init__(self, binding: Binding, path: FieldPath, name: str, placeholder: str = "") -> None:
        super().__init__()
        self.path = path
        self._binding = binding
        self.setMaxLength(2**24)
        self.setObjectName(".".join(path))
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)
        self.installEventFilter(binding)
        self.textChanged.connect(lambda text: binding.write(self.path, text, is_keystroke=True))

    def load(self) -> None:
        if (text := _shown(self._binding, self.path)) != self.text():
            with QSignalBlocker(self):
                self.setText(text)
                if not self.hasFocus():
                    self.setCursorPosition(0)


class ChoiceInput(QComboBox):
    def __init__(self, binding: Binding, path: FieldPath, name: str, choices: dict[str, str]) -> None:
        """`choices` maps each value to its label."""
        super().__init__()
        self.path = path
        self._binding = binding
        self._choices = {"": _("Not set"), **choices}
        self.setObjectName(".".join(path))
        self.setAccessibleName(name)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.currentIndexChanged.connect(lambda _index: binding.write(path, self.currentData()))

    def load(self) -> None:
        value = _shown(self._binding, self.path)
        with QSignalBlocker(self):
            self.clear()
            for choice, text in {**self._choices, value: self._choices.get(value, value)}.items():
                self.addItem(text, choice)
            self.setCurrentIndex(self.findData(value))

    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling past must not edit the file."""
        event.ignore()


class GrowingText(QPlainTextEdit):
    """Grows with its text, from the least to the most `lines`. A line with Chinese in it is a little taller."""

    edited = Signal()

    def __init__(self, object_name: str, name: str, placeholder: str, lines: tuple[float, float]) -> None:
        super().__init__()
        self._lines = lines
        self._binding: Binding | None = None
        self._loading = False
        self._written = ""
        self.setObjectName(object_name)
        self.setAccessibleName(name)
        self.setProperty("look", "field")
        self.setPlaceholderText(placeholder)
        self.setTabChangesFocus(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.ensurePolished()
        self._fit()
        self.textChanged.connect(self._follow_text)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)

    @property
    def value(self) -> str:
        return raw_text(self.document())

    def use_history_of(self, binding: Binding) -> None:
        self._binding = binding
        self.setUndoRedoEnabled(False)
        self.installEventFilter(binding)

    def show_text(self, text: str) -> None:
        if text != self.value:
            old = self.value
            self._loading = True
            self.setPlainText(text)
            self._loading = False
            if self.hasFocus():
                edit, cursor = difference(old, self.value), self.textCursor()
                cursor.setPosition(Positions(self.value).to_qt(edit.start + len(edit.text)))
                self.setTextCursor(cursor)
        self._written = self.value

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if self._binding:
            show_text_menu(self, event.globalPos(), self._binding.history_requested.emit)
        else:
            super().contextMenuEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and not self.isReadOnly():
            # With Shift, Qt would insert U+2028.
            self.insertPlainText("\n")
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _follow_text(self) -> None:
        # An input method reports a change for each letter of a word that it has not yet handed over.
        if not self._loading and self.value != self._written:
            self._written = self.value
            self.edited.emit()

    def _fit(self) -> None:
        document, block = self.document(), self.document().firstBlock()
        spacing, height = self.fontMetrics().lineSpacing(), 0.0
        while block.isValid() and height < self._lines[1] * spacing:
            height += self.blockBoundingRect(block).height()
            block = block.next()
        margins = self.contentsMargins()
        padding = document.documentMargin() + margins.top() + margins.bottom() + 2
        least = self._lines[0] * spacing + document.documentMargin()
        self.setFixedHeight(
            round(min(max(height, least), self._lines[1] * spacing + document.documentMargin()) + padding)
        )


class DescriptionInput(GrowingText):
    path = ("description",)

    def __init__(self, binding: Binding) -> None:
        super().__init__(
            "description", _("Description"), _("Say what the skill gives, when to use it, and when not."), (2, 4.7)
        )
        self.use_history_of(binding)
        self.edited.connect(lambda: binding.write(self.path, self.value, is_keystroke=True))

    def load(self) -> None:
        assert self._binding
        self.show_text(_shown(self._binding, self.path))

    def set_value(self, text: str, cursor_at: int) -> None:
        """Change the text as if it had been typed."""
        self.setPlainText(text)
        cursor = self.textCursor()
        cursor.setPosition(Positions(text).to_qt(cursor_at))
        self.setTextCursor(cursor)
        self.setFocus()
