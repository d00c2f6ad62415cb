"""Colours, fonts and icons, light or dark."""

import contextlib
import json
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QImage, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from skill_studio.app.folders import RESOURCES, cache_folder

_FOLDER = RESOURCES / "theme"
_ICON_PIXELS = 64
_Role = QPalette.ColorRole
_PALETTE = {
    "page": (_Role.Window, _Role.Base, _Role.Button, _Role.ToolTipBase),
    "panel": (_Role.AlternateBase,),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText, _Role.HighlightedText),
    "muted": (_Role.PlaceholderText,),
    "selection": (_Role.Highlight,),
    "accent": (_Role.Accent, _Role.Link),
    "border": (_Role.Mid, _Role.Midlight),
}


class Theme(QObject):
    changed = Signal()

    def __init__(self, choice: str, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.choice = choice
        self.colours: dict[str, str] = {}
        self.icons_ready = False
        self._icons: dict[tuple[str, str], QIcon] = {}
        self._schemes = json.loads((_FOLDER / "colours.json").read_bytes())
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self.choose(choice)

    def choose(self, choice: str) -> None:
        """ "light", "dark", or anything else to follow the system."""
        self.choice = choice
        # Asking Qt too gives the title bar and native dialogs the same scheme.
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        QApplication.styleHints().setColorScheme(schemes.get(choice, Qt.ColorScheme.Unknown))
        self._apply()

    def colour(self, name: str) -> QColor:
        return QColor(self.colours[name])

    def enable_icons(self) -> None:
        """Icons wait until the window has been painted."""
        self.icons_ready = True
        self.changed.emit()

    def icon(self, name: str, colour: str = "muted") -> QIcon:
        if not self.icons_ready:
            return QIcon()
        key = name, self.colours[colour]
        if key not in self._icons:
            image = _icon_shape(name).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
            with QPainter(image) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
                painter.fillRect(image.rect(), self.colour(colour))
            self._icons[key] = QIcon(QPixmap.fromImage(image))
        return self._icons[key]

    def _apply(self) -> None:
        system = "dark" if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
        colours = self._schemes.get(self.choice, self._schemes[system])
        application = QApplication.instance()
        if colours is self.colours or not isinstance(application, QApplication):
            return
        self.colours = colours
        palette = QPalette(self.colour("page"))
        for name, roles in _PALETTE.items():
            for role in roles:
                palette.setColor(role, self.colour(name))
        for role in _PALETTE["text"]:
            palette.setColor(QPalette.ColorGroup.Disabled, role, self.colour("faint"))
        application.setPalette(palette)
        sheet = Template((_FOLDER / "window.qss").read_text(encoding="utf-8"))
        application.setStyleSheet(sheet.substitute(colours, folder=_FOLDER.as_posix()))
        self.changed.emit()


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    # Windows names Courier New as its fixed font.
    if font.family() == "Courier New":
        font.setFamilies(["Cascadia Mono", "Consolas", "Courier New"])
    font.setPointSizeF(QApplication.font().pointSizeF())
    return font


def _icon_shape(name: str) -> QImage:
    """QtAwesome takes 100 ms and 40 MB to load, so each icon is drawn once and kept as a picture."""
    file = cache_folder() / "icons" / f"{name}.png"
    image = QImage(str(file))
    if image.isNull():
        import qtawesome

        image = qtawesome.icon(f"mdi6.{name}", color="black").pixmap(_ICON_PIXELS).toImage()
        image.setDevicePixelRatio(1)
        with contextlib.suppress(OSError):
            file.parent.mkdir(parents=True, exist_ok=True)
            image.save(str(file))
    return image
