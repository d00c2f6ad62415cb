"""The offer of the meaning model, and its download."""

from PySide6.QtCore import QProcess
from PySide6.QtWidgets import QFileDialog, QProgressBar, QWidget

from skill_studio.app.i18n import _
from skill_studio.ui.state.worker_link import WorkerLink, start_studio
from skill_studio.ui.widgets import button, column, frame, label, row, set_tone, tooltip
from skill_studio.worker import messages


class MeaningOffer(QWidget):
    def __init__(self, link: WorkerLink) -> None:
        super().__init__()
        self._link = link
        self._cancelled = False
        self._note = label(tone="muted", wrap=True)
        self._note.setObjectName("meaning_note")
        self._get = button("", self.fetch, look="small")
        self._get.setObjectName("get_meaning")
        self._get.setToolTip(
            tooltip(_("Downloads a sentence model from huggingface.co, once. After that it works offline."))
        )
        from_folder = button("…", self._from_folder, look="small", name=_("Take the model from a folder instead"))
        choices = row(self._get, from_folder, spacing=4)
        choices.setStretch(0, 1)
        self._offer = frame("", choices)
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName(_("Downloading the meaning model"))
        self._download = frame("", row(self._progress, button(_("Cancel"), self.cancel, look="small")))
        self._process = QProcess(self)
        self._process.readyReadStandardOutput.connect(self._follow_progress)
        self._process.finished.connect(self._finish)
        self.setLayout(column(self._note, self._offer, self._download, spacing=4))
        self.hide()
        link.replied.connect(self._on_reply)

    def fetch(self, *options: str) -> None:
        self._cancelled = False
        self._progress.setRange(0, 0)
        self._show(_("Getting the meaning model…"), downloading=True)
        start_studio(self._process, "download-model", "--progress-lines", *options)

    def cancel(self) -> None:
        self._cancelled = True
        self._process.kill()
        self._process.waitForFinished()

    def _from_folder(self) -> None:
        if folder := QFileDialog.getExistingDirectory(self, _("The folder with the meaning model")):
            self.fetch("--from", folder)

    def _show(self, note: str, *, offering: bool = False, downloading: bool = False, tone: str = "muted") -> None:
        if offering:
            from skill_studio.triggers.meaning.store import DOWNLOAD_MEGABYTES

            self._get.setText(_("Understand paraphrases ({size} MB)").format(size=DOWNLOAD_MEGABYTES))
        self._note.setText(note)
        self._note.setVisible(bool(note))
        set_tone(self._note, tone)
        self._offer.setVisible(offering)
        self._download.setVisible(downloading)
        self.setVisible(bool(note or offering))

    def _on_reply(self, reply: object) -> None:
        if isinstance(reply, messages.Engine) and self._process.state() == QProcess.ProcessState.NotRunning:
            note = (
                _("Loading the meaning model. Until then, only words are compared.")
                if reply.state == "loading"
                else reply.trouble
            )
            self._show(note, offering=reply.state in ("absent", "broken"), tone="error" if reply.trouble else "muted")

    def _follow_progress(self) -> None:
        while self._process.canReadLine():
            done, total = map(int, bytes(self._process.readLine().data()).split())
            self._progress.setRange(0, total // 1000)
            self._progress.setValue(done // 1000)
            self._note.setText(
                _("Getting the meaning model: {done:,} of {total:,} MB").format(
                    done=done // 10**6, total=total // 10**6
                )
            )

    def _finish(self, status: int) -> None:
        if self._cancelled:
            self._show("", offering=True)
        elif status == 0:
            self._link.send(messages.ModelInstalled())
        else:
            said = bytes(self._process.readAllStandardError().data()).decode(errors="replace").strip()
            cause = said.rpartition("\n")[2].removeprefix("skill-studio: ")[:400]
            self._show(_("{cause} Words are still compared.").format(cause=cause), offering=True, tone="error")
