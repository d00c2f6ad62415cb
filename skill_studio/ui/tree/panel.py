"""The left panel: search, the tree, and how far the checks have come."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QProgressBar

from skill_studio.app.i18n import _, ngettext
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.tree.view import SkillTree
from skill_studio.ui.widgets import column, label, line_edit

_WORTH_A_PROGRESS_BAR = 50


class TreePanel(QFrame):
    def __init__(self, library: Library, workspace: Workspace, theme: Theme) -> None:
        super().__init__()
        self._library = library
        self.setProperty("look", "panel")
        self.setMinimumWidth(170)
        self.search = line_edit(_("Search skills by name and description"), _("Search skills"), object_name="search")
        self.search.installEventFilter(self)
        self.tree = SkillTree(library, workspace, theme)
        self._note = label(_("Looking for skills…"), tone="muted", wrap=True)
        self._note.setObjectName("library_note")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName(_("Checking the skills"))
        self._progress.hide()
        self.setLayout(
            column(
                column(self.search, margins=(8, 12, 8, 0)),
                self.tree,
                column(self._note, self._progress, margins=(16, 0, 16, 10), spacing=4),
                spacing=6,
            )
        )
        self.search.textChanged.connect(self.tree.search)
        self.tree.filtered.connect(self._describe)
        library.summarised.connect(self._describe)

    def focus_search(self) -> None:
        self.search.selectAll()
        self.search.setFocus()

    def eventFilter(self, _search: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        if event.key() == Qt.Key.Key_Escape:
            self.search.clear()
        elif event.key() in (Qt.Key.Key_Down, Qt.Key.Key_Return, Qt.Key.Key_Enter) and (matches := self.tree.matches):
            self.tree.setCurrentItem(matches[0])
            self.tree.setFocus()
        else:
            return False
        return True

    def _describe(self) -> None:
        if not (contents := self._library.contents):
            return
        total, waiting = sum(len(group.skills) for group in contents.groups), self._library.waiting
        self._progress.setRange(0, max(total, 1))
        self._progress.setValue(max(0, total - waiting))
        self._progress.setVisible(waiting > _WORTH_A_PROGRESS_BAR)
        if not total:
            note = _("No skills yet. Open a folder, or drop one on the window.")
        elif not self.search.text().strip():
            note = ngettext("{total:,} skill", "{total:,} skills", total)
        elif self.tree.matches:
            note = _("{count:,} of {total:,} skills")
        else:
            note = _("No name or description has those words.")
        self._note.setText(note.format(total=total, count=len(self.tree.matches) if self.search.text() else 0))
