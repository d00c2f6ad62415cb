"""Preparing this machine for use without a network. A process of its own does it, as the command would."""

from PySide6.QtCore import QProcess, Qt
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QProgressBar, QWidget

from skill_studio.app.i18n import _
from skill_studio.triggers.meaning.store import DOWNLOAD_MEGABYTES
from skill_studio.ui.state.worker_link import WorkerLink, start_studio
from skill_studio.ui.widgets import STRETCH, button, column, label, row, set_tone
from skill_studio.worker import messages


class OfflineDialog(QDialog):
    def __init__(self, parent: QWidget, link: WorkerLink) -> None:
        super().__init__(parent)
        self._link = link
        self.setWindowTitle(_("Prepare for use offline"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(self.fontMetrics().averageCharWidth() * 85, self.fontMetrics().height() * 20)
        lead = _("This downloads the meaning model ({size} MB) and the samples' packages, once.")
        self._note = label(lead.format(size=DOWNLOAD_MEGABYTES), wrap=True)
        self._note.setObjectName("offline_note")
        self._log = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._log.setAccessibleName(_("Details"))
        self._log.setProperty("look", "field")
        self._bar = QProgressBar(textVisible=False, maximum=0)
        self._bar.setAccessibleName(self.windowTitle())
        self._bar.hide()
        self._start, self._close = button(_("Prepare"), self._begin, look="primary"), button(_("Cancel"), self.reject)
        self.setLayout(
            column(self._note, self._log, self._bar, row(STRETCH, self._close, self._start), margins=(16, 16, 16, 16))
        )
        self._process = QProcess(self)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.MergedChannels)
        self._process.readyRead.connect(self._read)
        self._process.finished.connect(self._finish)
        self.finished.connect(self._stop)

    def _begin(self) -> None:
        self._start.setEnabled(False)
        self._bar.show()
        start_studio(self._process, "prepare-offline", "--progress-lines")

    def _read(self) -> None:
        while self._process.canReadLine():
            line = bytes(self._process.readLine().data()).decode(errors="replace").rstrip()
            figures = [int(word) // 1000 for word in line.split()] if line.replace(" ", "", 1).isdecimal() else []
            done, total = figures if len(figures) == 2 else (0, 0)
            self._bar.setRange(0, total)
            self._bar.setValue(done)
            if not figures:
                self._log.appendPlainText(line.removeprefix("skill-studio: "))

    def _finish(self, status: int) -> None:
        self._bar.hide()
        self._note.setText(
            _("Not everything could be fetched.") if status else "✓ " + _("This machine is ready for use offline.")
        )
        set_tone(self._note, "error" if status else "good")
        self._start.setEnabled(bool(status))
        self._close.setText(_("Close"))
        self._link.send(messages.ModelInstalled())

    def _stop(self) -> None:
        self._process.blockSignals(True)
        self._process.terminate()
        if not self._process.waitForFinished(300):
            self._process.kill()
            self._process.waitForFinished()
