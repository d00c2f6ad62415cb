"""Work that mostly waits, on a process or the keyring, done in a thread so that the window does not."""

import threading
from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal

from skill_studio.app.errors import StudioError

Result = TypeVar("Result")


class Background(QObject):
    _arrived = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._threads: list[threading.Thread] = []
        self._arrived.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def do(self, work: Callable[[], Result], done: Callable[[Result], object], failed: Callable[[str], object]) -> None:
        """`done` or `failed` is called in the window's thread."""

        def run() -> None:
            try:
                result = work()
            except Exception as error:
                caught = error
                self.post(lambda: _report(caught, failed))
            else:
                self.post(lambda: done(result))

        self._threads = [*filter(threading.Thread.is_alive, self._threads), threading.Thread(target=run, daemon=True)]
        self._threads[-1].start()

    def post(self, call: Callable[[], object]) -> None:
        """From any thread: make the call in the window's."""
        self._arrived.emit(call)

    def close(self) -> None:
        self.blockSignals(True)
        for thread in self._threads:
            thread.join(5)

    def _call(self, call: Callable[[], object]) -> None:
        if not self.signalsBlocked():
            call()


def _report(error: Exception, failed: Callable[[str], object]) -> None:
    failed(str(error))
    if not isinstance(error, StudioError):
        raise error
