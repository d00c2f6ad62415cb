"""The list of the skill's files that drops down while a path is typed."""

from collections.abc import Sequence

from PySide6.QtCore import QStringListModel, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QCompleter, QPlainTextEdit

from skill_studio.app.i18n import _
from skill_studio.skill.typing_aids import path_completions
from skill_studio.ui.editor.keys import text_before
from skill_studio.ui.popups import Suggestions
from skill_studio.ui.state.positions import Positions

_CHOOSING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Tab, Qt.Key.Key_Backtab, Qt.Key.Key_Escape)
_MOST_OFFERED = 200


class PathCompletion:
    def __init__(self, editor: QPlainTextEdit) -> None:
        self._editor = editor
        self._typed = ""
        self._offers = QStringListModel(editor)
        self._completer: QCompleter | None = None

    def wants(self, event: QKeyEvent) -> bool:
        """Whether the key is for the open list."""
        popup = self._completer.popup() if self._completer else None
        return bool(popup and popup.isVisible()) and event.key() in _CHOOSING_KEYS

    def offer(self, paths: Sequence[str]) -> None:
        self._typed, offers = path_completions(text_before(self._editor.textCursor()), paths)
        if not offers:
            self.hide()
            return
        completer = self._completer = self._completer or self._build()
        self._offers.setStringList(offers[:_MOST_OFFERED])
        popup, area = completer.popup(), self._editor.cursorRect()
        assert popup
        area.translate(self._editor.viewport().x() - self._editor.fontMetrics().horizontalAdvance(self._typed), 2)
        area.setWidth(popup.sizeHintForColumn(0) + 24)
        completer.complete(area)
        popup.setCurrentIndex(completer.completionModel().index(0, 0))

    def hide(self) -> None:
        if self._completer and (popup := self._completer.popup()):
            popup.hide()

    def _build(self) -> QCompleter:
        completer = Suggestions(self._offers, self._editor, _("Files of this skill"))
        completer.setWidget(self._editor)
        completer.setCompletionMode(QCompleter.CompletionMode.UnfilteredPopupCompletion)
        completer.list.setFont(self._editor.font())
        completer.activated.connect(self._insert)
        return completer

    def _insert(self, path: str) -> None:
        cursor = self._editor.textCursor()
        typed_length = Positions(self._typed).to_qt(len(self._typed))
        cursor.setPosition(cursor.position() - typed_length, QTextCursor.MoveMode.KeepAnchor)
        cursor.insertText(path)
        self._editor.setTextCursor(cursor)
