"""Folders and files dropped on the window."""

from collections.abc import Iterable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QAbstractScrollArea, QWidget


class Drops(QObject):
    dropped = Signal(list)  # of paths
    address_dropped = Signal(str)

    def __init__(self, window: QWidget, text_areas: Iterable[QAbstractScrollArea]) -> None:
        """Left to themselves, the text areas would type a dropped folder's address into the skill."""
        super().__init__(window)
        self._window = window
        window.setAcceptDrops(True)
        for widget in (window, *(area.viewport() for area in text_areas)):
            widget.installEventFilter(self)

    def eventFilter(self, widget: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent):
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        # In a text area, an address is text.
        addresses = [url.toString() for url in event.mimeData().urls() if url.scheme() in ("http", "https")]
        if not paths and not (addresses and widget is self._window):
            return False
        # Accepting a move would have the file manager delete what was dragged.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # Later, so that the program that it came from is not kept waiting by a dialog.
            QTimer.singleShot(
                0, self, lambda: self.dropped.emit(paths) if paths else self.address_dropped.emit(addresses[0])
            )
        return True
