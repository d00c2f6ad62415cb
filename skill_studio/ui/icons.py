"""QtAwesome's icons as pictures.

QtAwesome takes over 100 ms and 40 MB to load, so a process of its own draws the icons once, into the cache.
"""

import contextlib
import pickle
import sys

from PySide6.QtCore import QBuffer, QObject, QProcess, Signal
from PySide6.QtGui import QImage

from skill_studio.app.folders import cache_folder
from skill_studio.ui.state.worker_link import start_studio

NAMES = (
    *("plus", "folder-outline", "content-save-outline", "undo", "play", "stop"),
    *("check", "close", "close-circle", "alert", "lightbulb-outline"),
)
_PIXELS = 64


class IconShapes(QObject):
    loaded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = cache_folder() / "icons"
        self._pictures: dict[str, bytes] = {}
        self._drawing = QProcess(self)
        self._drawing.finished.connect(self._take_drawn)

    def load(self) -> None:
        try:
            self._pictures = {name: (self._folder / f"{name}.png").read_bytes() for name in NAMES}
        except OSError:
            self._pictures = {}
        if self._pictures and all(self._pictures.values()):
            self.loaded.emit()
        else:
            start_studio(self._drawing, "--draw-icons")

    def shape(self, name: str) -> QImage:
        """A null image until the icons are loaded."""
        return QImage.fromData(self._pictures[name]) if self._pictures else QImage()

    def close(self) -> None:
        self._drawing.blockSignals(True)
        self._drawing.kill()
        self._drawing.waitForFinished()

    def _take_drawn(self, status: int) -> None:
        if status == 0:
            self._pictures = pickle.loads(self._drawing.readAllStandardOutput().data())
            with contextlib.suppress(OSError):
                self._folder.mkdir(parents=True, exist_ok=True)
                for name, picture in self._pictures.items():
                    (self._folder / f"{name}.png").write_bytes(picture)
            self.loaded.emit()


def _draw() -> dict[str, bytes]:
    from PySide6.QtWidgets import QApplication

    _application = QApplication(["skill-studio", "-platform", "offscreen"])
    import qtawesome

    pictures = {}
    for name in NAMES:
        buffer = QBuffer()
        qtawesome.icon(f"mdi6.{name}", color="black").pixmap(_PIXELS).save(buffer, "PNG")
        pictures[name] = bytes(buffer.data().data())
    return pictures


def main(_words: list[str]) -> int:
    sys.stdout.buffer.write(pickle.dumps(_draw()))
    return 0
