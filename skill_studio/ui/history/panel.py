"""The History tab: the skill's snapshots, how each differs from it, and the way back."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTreeWidgetItem, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress
from skill_studio.library import differences
from skill_studio.library.contents import contents_of
from skill_studio.library.history import Snapshot, snapshots_of
from skill_studio.library.restoring import as_restored, restore, undo_restore
from skill_studio.sharing.copies import Copy, copy_at
from skill_studio.ui.diff_view import DiffView
from skill_studio.ui.notices import Notices
from skill_studio.ui.state.background import Background
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.waiting import patiently
from skill_studio.ui.widgets import STRETCH, ElidedLabel, button, column, label, row, table, tooltip

Answer = TypeVar("Answer")


class HistoryPanel(QWidget):
    def __init__(
        self, workspace: Workspace, library: Library, theme: Theme, notices: Notices, new_version: Callable[[], object]
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._library = library
        self._notices = notices
        self._background = Background(self)
        self._snapshots: list[Snapshot] = []
        self._round = 0  # answers to an earlier one are stale
        self._identity = label()
        self._identity.setObjectName("fingerprint")
        self._identity.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._identity.setToolTip(tooltip(_("Two machines with the same fingerprint have the same skill, as saved.")))
        self._list = table("snapshots", _("Snapshots, newest first"), "", "")
        self._note = ElidedLabel()
        self._note.setObjectName("history_note")
        self._diff = DiffView(theme)
        self._diff.setObjectName("history_diff")
        self._restore = button(_("Restore"), self._restore_chosen, look="small")
        for widget in (self._list, self._diff):
            widget.setMinimumHeight(24)
        left = column(
            row(self._identity, STRETCH, button(_("New version…"), new_version, look="small")), self._list, spacing=4
        )
        body = row(
            left,
            column(row(self._note, STRETCH, self._restore), self._diff, spacing=4),
            margins=(20, 8, 16, 6),
            spacing=14,
        )
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        self.setLayout(body)
        self._list.currentItemChanged.connect(self._compare)
        workspace.skill_changed.connect(lambda: self._show(None, []))
        for change in (workspace.switched, workspace.saved, library.disk_changed):
            change.connect(self._reload)

    def showEvent(self, _event: object) -> None:
        self._reload()

    def shut_down(self) -> None:
        self._background.close()

    def _reload(self) -> None:
        if self.isVisible() and (skill := self._workspace.skill):
            self._ask(lambda: (copy_at(skill), snapshots_of(skill)), lambda found: self._show(*found))

    def _ask(self, work: Callable[[], Answer], take: Callable[[Answer], object]) -> None:
        self._round = asked = self._round + 1
        self._background.do(work, lambda answer: asked == self._round and take(answer), self._notices.tell)

    def _chosen(self) -> Snapshot | None:
        return self._snapshots[self._list.currentIndex().row()] if self._list.currentItem() else None

    def _show(self, skill: Copy | None, snapshots: list[Snapshot]) -> None:
        self._identity.setText(skill.identity if skill else "")
        if snapshots != self._snapshots:
            self._list.clear()
            self._snapshots = snapshots
            for snapshot in snapshots:
                when = time.strftime("%Y-%m-%d %H:%M", time.localtime(snapshot.taken))
                item = QTreeWidgetItem(self._list, [snapshot.title, when])
                item.setToolTip(0, tooltip(f"{snapshot.title}\n{snapshot.fingerprint}"))
            self._list.setCurrentIndex(self._list.model().index(0, 0))
        self._compare()

    def _compare(self) -> None:
        skill, snapshot = self._workspace.skill, self._chosen()
        if skill and snapshot:
            self._ask(lambda: differences.between(contents_of(skill), as_restored(skill, snapshot)), self._show_lines)
        else:
            self._round += 1
            self._show_lines([])
            self._note.setText(_("Each save, repair, import and install leaves a snapshot here."))

    def _show_lines(self, lines: list[differences.Line]) -> None:
        self._diff.show_lines(lines)
        self._restore.setEnabled(bool(lines))
        self._note.setText(_("Restoring it would change this:") if lines else _("The saved skill is just the same."))

    def _restore_chosen(self) -> None:
        if (skill := self._workspace.skill) and (snapshot := self._chosen()):
            with self._notices.guard():
                before, added = self._change(skill, partial(restore, skill, snapshot))
                if before:
                    undo = partial(self._change, skill, partial(undo_restore, skill, before, added))
                    partly = _(
                        "The snapshot was restored. Files that were too large or too many for it are as they were."
                    )
                    self._notices.tell(
                        _("The snapshot was restored.") if snapshot.is_whole else partly, "", (_("Undo"), undo)
                    )

    def _change(self, skill: Path, work: Callable[[Progress], Answer]) -> Answer:
        # Saved first, unsaved edits are in the snapshot that the restore leaves.
        if not self._workspace.save(self._workspace.unsaved(skill)):
            raise StudioError(_("Nothing was restored, because your unsaved edits could not be saved first."))
        try:
            return patiently(self, _("Restoring…"), work)
        finally:
            self._library.refresh((skill,))
