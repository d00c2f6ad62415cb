"""The window's end of the pipe to the worker process."""

import os
import pickle
import sys
import time
from pathlib import Path

from PySide6.QtCore import QObject, QProcess, QTimer, Signal

import skill_studio
from skill_studio.app.folders import IS_BUNDLED
from skill_studio.worker.messages import HEADER_BYTES, Request, pack

_MOST_RESTARTS = 3
_SLICE_SECONDS = 0.004


def start_studio(process: QProcess, *arguments: str) -> None:
    """Start another process of the studio's own, with these words on its command line."""
    # `-m` imports from the working folder, which therefore must not be one of the user's.
    process.setWorkingDirectory(str(Path(skill_studio.__file__).parent.parent))
    process.start(sys.executable, [*([] if IS_BUNDLED else ["-m", "skill_studio"]), *arguments])


class WorkerLink(QObject):
    replied = Signal(object)
    restarted = Signal()  # the new worker knows nothing, so everyone tells it again
    gave_up = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._buffer = bytearray()
        self._restarts = 0
        self._started = 0.0
        self._process = QProcess(self)
        self._process.setProcessChannelMode(QProcess.ProcessChannelMode.ForwardedErrorChannel)
        self._process.readyReadStandardOutput.connect(self._read)
        self._process.finished.connect(self._restart)
        self._more = QTimer(self, singleShot=True, interval=0)
        self._more.timeout.connect(self._read)
        self._start()

    def send(self, request: Request) -> None:
        if self._process.state() != QProcess.ProcessState.NotRunning:
            self._process.write(pack(request))

    def close(self) -> None:
        self._process.blockSignals(True)
        self._more.stop()
        self._process.kill()
        self._process.waitForFinished()

    def _start(self) -> None:
        self._buffer.clear()
        self._started = time.monotonic()
        start_studio(self._process, "--worker", str(os.getpid()))

    def _restart(self) -> None:
        self._restarts = self._restarts + 1 if time.monotonic() - self._started < 60 else 1
        if self._restarts > _MOST_RESTARTS:
            self.gave_up.emit()
            return
        self._start()
        self.restarted.emit()

    def _read(self) -> None:
        self._buffer += self._process.readAllStandardOutput().data()
        deadline = time.monotonic() + _SLICE_SECONDS
        while len(self._buffer) >= HEADER_BYTES:
            end = HEADER_BYTES + int.from_bytes(self._buffer[:HEADER_BYTES])
            if len(self._buffer) < end:
                return
            if time.monotonic() > deadline:
                self._more.start()
                return
            data = self._buffer[HEADER_BYTES:end]
            del self._buffer[:end]
            self.replied.emit(pickle.loads(data))
