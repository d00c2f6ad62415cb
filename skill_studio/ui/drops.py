"""Folders and files dropped on the window."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget


class Drops(QObject):
    dropped = Signal(list)  # of paths

    def __init__(self, window: QWidget, text_areas: Iterable[QAbstractScrollArea]) -> None:
        """Left to themselves, the text areas would type a dropped folder's address into the skill."""
        super().__init__(window)
        window.setAcceptDrops(True)
        for widget in (window, *(area.viewport() for area in text_areas)):
            widget.installEventFilter(self)

    def eventFilter(self, _widget: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        # Accepting a move would have the file manager delete what was dragged.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self.dropped.emit(paths)
        return True
