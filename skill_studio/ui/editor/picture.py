"""Showing a picture file."""

from pathlib import Path

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QImage, QImageReader, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from skill_studio.app.i18n import _

_WIDEST = 2400
_MARGIN = 20


def read_picture(path: Path, widest: int) -> QImage:
    """The picture, no wider than asked; a null image if the file is not one."""
    if not path.is_file():
        return QImage()
    reader = QImageReader(str(path))
    reader.setAutoTransform(True)
    if reader.size().width() > widest:
        reader.setScaledSize(reader.size().scaled(QSize(widest, 2**20), Qt.AspectRatioMode.KeepAspectRatio))
    return reader.read()


class PictureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setObjectName("picture")
        self.setAccessibleName(_("Picture"))
        self.image = QImage()

    def load(self, path: Path) -> bool:
        self.image = read_picture(path, _WIDEST)
        self.update()
        return not self.image.isNull()

    def paintEvent(self, _event: QPaintEvent) -> None:
        room = self.size() - QSize(2 * _MARGIN, 2 * _MARGIN)
        size = self.image.size().scaled(room.boundedTo(self.image.size()), Qt.AspectRatioMode.KeepAspectRatio)
        area = QRect(0, 0, size.width(), size.height())
        area.moveCenter(self.rect().center())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(area, self.image)
