"""The tree itself: headings, skills and their files, kept in step with the library and the workspace."""

import os
from pathlib import Path

from PySide6.QtCore import QEvent, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QHelpEvent, QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QToolTip, QTreeWidget, QTreeWidgetItem

from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _, ngettext
from skill_studio.library.discovery import files_of
from skill_studio.ui.state.document import Document
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.tree.rows import ARROW_WIDTH, FileRow, GroupRow, RowPainter, SkillRow
from skill_studio.ui.widgets import tooltip
from skill_studio.worker.messages import Summary


class SkillTree(QTreeWidget):
    entered = Signal()  # the user wants to go on to the file
    filtered = Signal()

    def __init__(self, library: Library, workspace: Workspace, theme: Theme, mode: Mode) -> None:
        super().__init__()
        self._mode = mode
        self._library = library
        self._workspace = workspace
        self._groups: list[tuple[GroupRow, list[SkillRow]]] = []
        self._skills: dict[str, SkillRow] = {}
        self._hidden: set[str] = set()
        self._sought: list[str] = []
        self._following = False
        self.setObjectName("tree")
        self.setAccessibleName(_("Skills"))
        self.setProperty("look", "bare")
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setIndentation(0)
        self.setUniformRowHeights(True)
        self.setExpandsOnDoubleClick(False)
        self.setMouseTracking(True)
        self.setItemDelegate(RowPainter(self, library, workspace, theme, mode))
        self.currentItemChanged.connect(self._show_row)
        self.itemExpanded.connect(self._list_files)
        mode.changed.connect(lambda: self._relist_files(()))
        library.listed.connect(self._rebuild)
        library.summarised.connect(self._summarise)
        library.disk_changed.connect(self._relist_files)
        workspace.switched.connect(self._select_current)
        workspace.state_changed.connect(self._mark_unsaved)

    @property
    def matches(self) -> list[SkillRow]:
        return [row for folder, row in self._skills.items() if folder not in self._hidden]

    def hides(self, skill: Path | None) -> bool:
        """Whether the search would keep this skill out of sight."""
        return bool(self._sought) and (str(skill) in self._hidden or str(skill) not in self._skills)

    def search(self, text: str) -> None:
        self._sought = text.casefold().split()
        self._filter(list(self._skills.values()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        row = self.itemAt(event.position().toPoint())
        if event.button() != Qt.MouseButton.LeftButton or not isinstance(row, GroupRow | SkillRow):
            super().mousePressEvent(event)
        elif isinstance(row, GroupRow) or (event.position().x() < ARROW_WIDTH and not self._mode.is_simple):
            row.setExpanded(not row.isExpanded())
        else:
            super().mousePressEvent(event)
            row.setExpanded(True)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.entered.emit()
        else:
            super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent):
            return super().viewportEvent(event)
        row, lines = self.itemAt(event.pos()), []
        if isinstance(row, GroupRow):
            lines = [shorten(row.group.parent)]
        elif isinstance(row, SkillRow):
            summary = self._library.summaries.get(row.folder)
            lines = [
                summary.description[:300] if summary else "",
                self._state_of(row),
                "" if self._mode.is_simple else shorten(row.skill),
            ]
        elif isinstance(row, FileRow):
            lines = [row.file]
        QToolTip.showText(event.globalPos(), tooltip("\n\n".join(filter(None, lines))), self)
        return True

    def _rebuild(self) -> None:
        assert self._library.contents
        first_time, was_listed = not self._skills, str(self._workspace.skill) in self._skills
        unfolded = [folder for folder, row in self._skills.items() if row.files is not None and row.isExpanded()]
        folded = {heading.group.parent for heading, _rows in self._groups if not heading.isExpanded()}
        scroll, summaries = self.verticalScrollBar().value(), self._library.summaries
        self._following = True
        self.clear()
        self._groups, self._skills, self._hidden = [], {}, set()
        for group in self._library.contents.groups:
            heading, parent, rows = GroupRow(group), os.path.join(group.parent, ""), []
            for name in group.skills:
                folder = parent + name
                rows.append(SkillRow(folder, summaries[folder].name if folder in summaries else name))
                self._skills[folder] = rows[-1]
            heading.addChildren(rows)
            self._groups.append((heading, rows))
        self.addTopLevelItems([heading for heading, _rows in self._groups])
        for heading, _rows in self._groups:
            heading.setExpanded(heading.group.parent not in folded)
        for folder in [*unfolded, *([str(self._workspace.skill)] if first_time else [])]:
            if folder in self._skills:
                self._skills[folder].setExpanded(True)
        self._following = False
        self._filter(list(self._skills.values()))
        self._select_current()
        if not first_time:
            self.verticalScrollBar().setValue(scroll)
        if not was_listed and (current := self.currentItem()):
            self.scrollToItem(current)

    def _summarise(self, summaries: tuple[Summary, ...]) -> None:
        rows = []
        for summary in summaries:
            if row := self._skills.get(summary.folder):
                rows.append(row)
                # One repaint below serves for all; a signal for each row would cost more than the rest.
                with QSignalBlocker(self.model()):
                    row.setText(0, summary.name)
                    row.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, self._state_of(row))
        if self._sought:
            self._filter(rows)
        self.viewport().update()

    def _mark_unsaved(self, document: Document) -> None:
        if row := self._skills.get(str(document.skill)):
            row.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, self._state_of(row))
        self.viewport().update()

    def _state_of(self, row: SkillRow) -> str:
        summary, notes = self._library.summaries.get(row.folder), []
        if summary and (count := summary.errors + summary.warnings):
            notes.append(ngettext("{count} problem", "{count} problems", count).format(count=count))
        if self._workspace.has_unsaved(row.folder):
            notes.append(_("Unsaved changes"))
        return " · ".join(notes)

    def _filter(self, rows: list[SkillRow]) -> None:
        self._following = True
        self.scheduleDelayedItemsLayout()
        for row in rows if self._sought or self._hidden else ():
            summary = self._library.summaries.get(row.folder)
            text = os.path.basename(row.folder) + (f"\n{summary.name}\n{summary.description}" if summary else "")
            hidden = not all(word in text.casefold() for word in self._sought)
            if hidden != (row.folder in self._hidden):
                self._hidden ^= {row.folder}
                row.setHidden(hidden)
        for heading, skills in self._groups:
            heading.setHidden(all(row.folder in self._hidden for row in skills))
            if self._sought:
                heading.setExpanded(True)
        self._following = False
        self.filtered.emit()

    def _list_files(self, row: QTreeWidgetItem, again: bool = False) -> None:
        if not isinstance(row, SkillRow) or (row.files is not None and not again):
            return
        unsaved = [document.name for document in self._workspace.unsaved() if document.skill == row.skill]
        files = () if self._mode.is_simple else tuple(dict.fromkeys([*files_of(row.skill), *unsaved]))
        if files != row.files:
            row.files = files
            was_following, self._following = self._following, True
            row.takeChildren()
            row.addChildren([FileRow(row.skill, file) for file in files])
            self._following = was_following

    def _relist_files(self, paths: tuple[Path, ...]) -> None:
        touched = {str(folder) for path in paths for folder in (path, *path.parents)}
        for folder, row in self._skills.items():
            if row.files is not None and (not paths or folder in touched):
                if row.isExpanded() or row.skill == self._workspace.skill:
                    self._list_files(row, again=True)
                else:
                    row.files = None
        if not isinstance(self.currentItem(), GroupRow):
            self._select_current()

    def _show_row(self, row: QTreeWidgetItem | None) -> None:
        if not self._following and isinstance(row, SkillRow | FileRow):
            self._workspace.show(row.skill, row.file if isinstance(row, FileRow) else "")

    def _select_current(self) -> None:
        workspace = self._workspace
        skill = self._skills.get(str(workspace.skill))
        self.viewport().update()
        if not skill:
            return
        self._list_files(skill, again=skill.files is not None and workspace.file not in skill.files)
        current = self.currentItem()
        if isinstance(current, FileRow) and (current.skill, current.file) == (workspace.skill, workspace.file):
            return
        row: QTreeWidgetItem | None = skill
        if not workspace.shows_skill_file and skill.files and workspace.file in skill.files:
            row = skill.child(skill.files.index(workspace.file))
        if row and row is not self.currentItem():
            self._following = True
            self.setCurrentItem(row)
            self._following = False
