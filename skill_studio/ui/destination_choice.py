"""The choice of the folder that a skill goes into."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QComboBox, QFileDialog

from skill_studio.app.folders import demo_folder, shorten
from skill_studio.app.i18n import _
from skill_studio.hosts.destinations import destinations


class DestinationChoice(QComboBox):
    changed = Signal()

    def __init__(self, current: Path | None) -> None:
        super().__init__()
        self.setObjectName("destination")
        self.setAccessibleName(_("Where to keep it"))
        for destination in destinations(current):
            self.addItem(destination.title, str(destination.folder))
        if not demo_folder():
            self.addItem(_("Another folder…"), "")
        self.folder = Path(self.currentData())
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.activated.connect(self._choose)

    def choose(self, folder: Path) -> None:
        if self.currentData() != str(folder):
            if self.findData(str(folder)) < 0:
                self.insertItem(0, shorten(folder), str(folder))
            self.setCurrentIndex(self.findData(str(folder)))
        self.folder = folder
        self.changed.emit()

    def _choose(self) -> None:
        chosen = self.currentData() or QFileDialog.getExistingDirectory(self, _("The folder that holds your skills"))
        self.choose(Path(chosen) if chosen else self.folder)
