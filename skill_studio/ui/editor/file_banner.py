"""What the user must know about the current file: it changed on disk, was deleted, or cannot be edited."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from skill_studio.app.i18n import _
from skill_studio.ui.diff_view import DiffView
from skill_studio.ui.state.document import Document
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, button, column, frame, label, row


class FileBanner(QWidget):
    conflict_settled = Signal()

    def __init__(self, workspace: Workspace, theme: Theme) -> None:
        super().__init__()
        self._workspace = workspace
        self._message = label(wrap=True)
        self._message.setObjectName("file_state")
        self._diff = DiffView(theme)
        self._diff.setFixedHeight(5 * self._diff.fontMetrics().height())
        keep = button(_("Keep my version"), lambda: self._resolve(Document.overrule_rival))
        take = button(_("Use the version on disk"), lambda: self._resolve(Document.take_rival))
        legend = label(_("− on disk    + yours"), tone="muted")
        self._choice = frame("", column(self._diff, row(legend, STRETCH, take, keep), spacing=6))
        banner = frame("banner", column(self._message, self._choice, margins=(10, 8, 10, 8), spacing=6))
        banner.setProperty("tone", "warning")
        self.setLayout(column(banner, margins=(16, 8, 16, 4)))
        self.hide()
        workspace.switched.connect(self._refresh)
        workspace.state_changed.connect(self._refresh)

    def _resolve(self, choice: Callable[[Document], None]) -> None:
        if (document := self._workspace.document) and document.rival:
            choice(document)

    def _refresh(self) -> None:
        document = self._workspace.document
        message = document.read_only_reason if document else ""
        if document and document.rival:
            message = _("Another program changed {name} while you were editing it. Which version do you want?")
            self._diff.compare(document.rival.stored.text, document.text)
        elif document and document.deleted:
            message = _("{name} is no longer on disk. Your text is safe here, and saving writes it again.")
        if self._choice.isVisible() and not (document and document.rival):
            self.conflict_settled.emit()
        self._choice.setVisible(bool(document and document.rival))
        self._message.setText(message.format(name=document.name if document else ""))
        self.setVisible(bool(message))
