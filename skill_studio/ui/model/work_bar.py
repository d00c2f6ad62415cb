"""The progress of work with a model, with the button that cancels it."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QWidget

from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress
from skill_studio.ui.widgets import button, row


class WorkBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.progress: Progress | None = None
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(_("Asking the model"))
        self.setLayout(row(self._bar, button(_("Stop"), self.cancel, look="small", name=_("Stop asking the model"))))
        self._timer = QTimer(self, interval=100)
        self._timer.timeout.connect(self._look)
        self.hide()

    def follow(self, progress: Progress | None) -> None:
        self.progress = progress
        self.setVisible(progress is not None)
        (self._timer.start if progress else self._timer.stop)()
        self._look()

    def cancel(self) -> None:
        if self.progress:
            self.progress.cancel()

    def _look(self) -> None:
        if self.progress:
            self._bar.setRange(0, self.progress.total)
            self._bar.setValue(self.progress.done)
