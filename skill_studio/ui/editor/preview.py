"""Rendered Markdown. It loads nothing but the skill's own pictures."""

from pathlib import Path

from PySide6.QtCore import QUrl, Signal
from PySide6.QtGui import QDesktopServices, QImage
from PySide6.QtWidgets import QFrame, QTextBrowser

from skill_studio.app.i18n import _
from skill_studio.library.files import real_path
from skill_studio.skill.typing_aids import resolve_link
from skill_studio.ui.editor.picture import read_picture
from skill_studio.ui.theme import Theme, code_font

_STYLE = """
a {{ color: {link}; }}
h1 {{ font-size: x-large; }}  h2 {{ font-size: large; }}  h3, h4 {{ font-size: medium; }}
p, li {{ line-height: 125%; }}
code {{ font-family: "{font}"; color: {code}; }}
pre {{ font-family: "{font}"; background-color: {panel}; white-space: pre-wrap; }}
pre code {{ color: {text}; }}
blockquote {{ color: {muted}; margin-left: 16px; }}
table {{ border-collapse: collapse; }}
th, td {{ border: 1px solid {border}; padding: 4px 8px; }}
th {{ background-color: {panel}; }}
"""


class Preview(QTextBrowser):
    file_requested = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("preview")
        self.setAccessibleName(_("Preview"))
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setOpenLinks(False)
        self.document().setDocumentMargin(18)
        self._theme = theme
        self._skill = Path()
        self._file = ""
        self._files: tuple[str, ...] = ()
        self._html = ""
        self.anchorClicked.connect(self._follow)
        theme.changed.connect(self._render)

    def show_page(self, html: str, skill: Path, file: str, files: tuple[str, ...]) -> None:
        if (html, skill, file, files) != (self._html, self._skill, self._file, self._files):
            if (skill, file) != (self._skill, self._file):
                self.verticalScrollBar().setValue(0)
            self._html, self._skill, self._file, self._files = html, skill, file, files
            self._render()

    def loadResource(self, _kind: int, address: QUrl | str) -> QImage:
        url = QUrl(address)
        file = resolve_link(url.path(), self._files, self._file) if url.isRelative() and not url.host() else None
        if file and real_path(self._skill / file).is_relative_to(real_path(self._skill)):
            image = read_picture(self._skill / file, max(200, self.viewport().width() - 48))
            if not image.isNull():
                return image
        # Given nothing, Qt would try the address itself, and //host/share is the network on Windows.
        stand_in = QImage(48, 20, QImage.Format.Format_RGB32)
        stand_in.fill(self._theme.colour("chip"))
        return stand_in

    def _render(self) -> None:
        scroll = self.verticalScrollBar().value()
        self.document().setDefaultStyleSheet(_STYLE.format(font=code_font().family(), **self._theme.colours))
        self.setHtml(self._html)
        self.verticalScrollBar().setValue(scroll)

    def _follow(self, url: QUrl) -> None:
        if url.scheme() in ("http", "https", "mailto"):
            QDesktopServices.openUrl(url)
        elif url.isRelative() and (file := resolve_link(url.path(), self._files, self._file)):
            self.file_requested.emit(file)
