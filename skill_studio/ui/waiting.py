"""Work that must end before the user goes on. It runs in a thread, behind a progress bar if it takes a while."""

from collections.abc import Callable
from concurrent import futures
from typing import TypeVar

from PySide6.QtCore import QEventLoop, QTimer
from PySide6.QtWidgets import QDialog, QProgressBar, QWidget

from skill_studio.app.errors import Cancelled
from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress, in_thread
from skill_studio.ui.widgets import STRETCH, button, column, label, row

Result = TypeVar("Result")
_UNNOTICED_SECONDS = 0.02
_QUIET_MS = 300
_GRACE_MS = 1500


def patiently(parent: QWidget, text: str, work: Callable[[Progress], Result]) -> Result:
    """Returns or raises what the work does."""
    progress = Progress()
    outcome = in_thread(lambda: work(progress))
    futures.wait([outcome], _UNNOTICED_SECONDS)
    if not outcome.done():
        dialog = _Waiting(parent, text, progress, outcome.done)
        dialog.wait()
        dialog.deleteLater()
    if not outcome.done():
        raise Cancelled
    return outcome.result()


class _Waiting(QDialog):
    def __init__(self, parent: QWidget, text: str, progress: Progress, is_done: Callable[[], bool]) -> None:
        super().__init__(parent)
        self._progress = progress
        self._is_done = is_done
        self._quiet = QEventLoop(self)
        self.setWindowTitle("Skill Studio")
        self.setMinimumWidth(380)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(text)
        self._cancel = button(_("Cancel"), self.reject)
        self.setLayout(
            column(label(text, wrap=True), self._bar, row(STRETCH, self._cancel), margins=(16, 16, 16, 16), spacing=12)
        )
        self._timer = QTimer(self, interval=15)
        self._timer.timeout.connect(self._look)

    def wait(self) -> None:
        self._timer.start()
        QTimer.singleShot(_QUIET_MS, self._quiet, self._quiet.quit)
        self._quiet.exec(QEventLoop.ProcessEventsFlag.ExcludeUserInputEvents)
        if not self._is_done():
            self.exec()
        self._timer.stop()

    def reject(self) -> None:
        """The work gets a moment to undo itself. One that is stuck on a silent server is left to time out."""
        self._progress.cancel()
        self._cancel.setEnabled(False)
        QTimer.singleShot(_GRACE_MS, self, self.accept)

    def _look(self) -> None:
        done, total = self._progress.done, self._progress.total
        self._bar.setRange(0, 1000 if total else 0)
        self._bar.setValue(min(1000, done * 1000 // total) if total else 0)
        if self._is_done():
            self._quiet.quit()
            self.accept()
