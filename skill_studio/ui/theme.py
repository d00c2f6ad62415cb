"""Colours, fonts and icons, light or dark."""

import json
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QIcon, QImage, QPainter, QPalette, QPixmap
from PySide6.QtWidgets import QApplication

from skill_studio.app.folders import RESOURCES
from skill_studio.ui.icons import IconShapes

_FOLDER = RESOURCES / "theme"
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
        self.shapes = IconShapes(self)
        self.shapes.loaded.connect(self.changed)
        self._styled = False
        self._icons: dict[tuple[str, str], QIcon] = {}
        self._schemes = json.loads((_FOLDER / "colours.json").read_bytes())
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self.choose(choice)

    def choose(self, choice: str) -> None:
        """Take "light" or "dark"; anything else follows the system."""
        self.choice = choice
        # Asking Qt too gives the title bar and native dialogs the same scheme.
        schemes = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark}
        QApplication.styleHints().setColorScheme(schemes.get(choice, Qt.ColorScheme.Unknown))
        self._apply()

    def colour(self, name: str) -> QColor:
        return QColor(self.colours[name])

    def icon(self, name: str, colour: str = "muted") -> QIcon:
        """An empty icon until `shapes` has loaded, which `changed` announces."""
        key = name, self.colours[colour]
        if key not in self._icons:
            image = self.shapes.shape(name).convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)
            if image.isNull():
                return QIcon()
            with QPainter(image) as painter:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_SourceIn)
                painter.fillRect(image.rect(), self.colour(colour))
            self._icons[key] = QIcon(QPixmap.fromImage(image))
        return self._icons[key]

    def style_widgets(self) -> None:
        """Call once the window is built: a style sheet restyles a widget each time its parent changes."""
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        self._styled = True
        palette = QPalette(self.colour("page"))
        for name, roles in _PALETTE.items():
            for role in roles:
                palette.setColor(role, self.colour(name))
        for role in _PALETTE["text"]:
            palette.setColor(QPalette.ColorGroup.Disabled, role, self.colour("faint"))
        application.setPalette(palette)
        sheet = Template((_FOLDER / "window.qss").read_text(encoding="utf-8"))
        application.setStyleSheet(sheet.substitute(self.colours, folder=_FOLDER.as_posix()))

    def _apply(self) -> None:
        system = "dark" if QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark else "light"
        colours = self._schemes.get(self.choice, self._schemes[system])
        if colours is not self.colours:
            self.colours = colours
            if self._styled:
                self.style_widgets()
                self.changed.emit()


def code_font() -> QFont:
    font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
    # Windows names Courier New as its fixed font.
    if font.family() == "Courier New":
        font.setFamilies(["Cascadia Mono", "Consolas", "Courier New"])
    font.setPointSizeF(QApplication.font().pointSizeF())
    return font
