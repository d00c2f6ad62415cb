"""Things that pop up beside a widget: a note, a text field's menu, a list of suggestions."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, QStringListModel, Qt
from PySide6.QtGui import QAction, QKeyEvent
from PySide6.QtWidgets import (
    QCompleter,
    QFrame,
    QLayout,
    QListView,
    QPlainTextEdit,
    QWidget,
)

from skill_studio.ui.widgets import column


def show_popup(anchor: QWidget, offset: QPoint, *parts: QWidget | QLayout) -> QWidget:
    """A note under a widget, which a click elsewhere or Escape closes."""
    popup = QFrame(anchor, Qt.WindowType.Popup)
    popup.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    popup.setProperty("look", "popup")
    popup.setLayout(column(*parts, margins=(14, 12, 14, 12)))
    popup.setFixedWidth(420)
    popup.resize(popup.width(), popup.heightForWidth(popup.width()))
    place = anchor.mapToGlobal(offset)
    popup.move(min(place.x(), anchor.window().frameGeometry().right() - popup.width() - 8), place.y())
    popup.show()
    popup.focusNextChild()
    return popup


def show_text_menu(field: QPlainTextEdit, where: QPoint, step: Callable[[bool], object], *more: QAction) -> None:
    """The usual menu of a text field, with Undo and Redo going to the file's own history."""
    menu = field.createStandardContextMenu()
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for action in menu.actions():
        if action.objectName() in ("edit-undo", "edit-redo"):
            own = QAction(action.text(), menu)
            own.triggered.connect(
                partial(lambda forwards, _checked=False: step(forwards), action.objectName() == "edit-redo")
            )
            menu.insertAction(action, own)
            menu.removeAction(action)
    menu.addSeparator()
    menu.addActions(more)
    menu.popup(where)


class Suggestions(QCompleter):
    """A drop-down list that closes for a shortcut, which an open popup would swallow."""

    def __init__(self, model: QStringListModel, parent: QWidget, name: str) -> None:
        super().__init__(model, parent)
        self.setMaxVisibleItems(12)
        self.list = QListView(uniformItemSizes=True)
        self.list.setProperty("look", "popup")
        self.list.setAccessibleName(name)
        self.setPopup(self.list)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Control:
            self.list.hide()
        return super().eventFilter(watched, event)
