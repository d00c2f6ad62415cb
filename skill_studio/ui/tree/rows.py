"""The rows of the tree, and how each is drawn."""

from pathlib import Path

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QStyle, QStyledItemDelegate, QStyleOptionViewItem, QTreeWidget, QTreeWidgetItem

from skill_studio.ui.state.library import Library
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import draw_arrow
from skill_studio.worker.messages import Group

ARROW_WIDTH = 24
_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignLeft | Qt.TextFlag.TextSingleLine
_RIGHT = Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag.AlignRight


class GroupRow(QTreeWidgetItem):
    def __init__(self, group: Group) -> None:
        super().__init__([f"{group.title} · {group.place}" if group.place else group.title])
        self.group = group


class SkillRow(QTreeWidgetItem):
    def __init__(self, folder: str, name: str) -> None:
        super().__init__([name])
        self.folder = folder
        self.files: tuple[str, ...] | None = None  # listed when they are first needed
        self.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)

    @property
    def skill(self) -> Path:
        return Path(self.folder)


class FileRow(QTreeWidgetItem):
    def __init__(self, skill: Path, file: str) -> None:
        super().__init__([file])
        self.skill = skill
        self.file = file


class RowPainter(QStyledItemDelegate):
    def __init__(self, tree: QTreeWidget, library: Library, workspace: Workspace, theme: Theme, mode: Mode) -> None:
        super().__init__(tree)
        self._mode = mode
        self._tree = tree
        self._library = library
        self._workspace = workspace
        self._theme = theme

    def sizeHint(self, _option: QStyleOptionViewItem, _index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(100, self._tree.fontMetrics().height() + 11)

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        row, area = self._tree.itemFromIndex(index), option.rect.adjusted(8, 0, -8, 0)
        selected = bool(option.state & QStyle.StateFlag.State_Selected)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            focused = selected and self._tree.hasFocus()
            painter.setPen(self._theme.colour("selection") if focused else Qt.GlobalColor.transparent)
            painter.setBrush(self._theme.colour("selected" if selected else "chip"))
            painter.drawRoundedRect(area.toRectF().adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)
        area.adjust(8, 0, -8, 0)
        if isinstance(row, GroupRow):
            self._paint_group(painter, area, row)
        elif isinstance(row, SkillRow):
            self._paint_skill(painter, area, row)
        elif isinstance(row, FileRow):
            unsaved = bool(self._workspace.unsaved(row.skill / row.file))
            area.adjust(26, 0, 0, 0)
            self._write(painter, area, row.file, "text" if selected else "muted", unsaved, Qt.TextElideMode.ElideMiddle)
        painter.restore()

    def _paint_group(self, painter: QPainter, area: QRect, row: GroupRow) -> None:
        font = painter.font()
        font.setPointSizeF(font.pointSizeF() * 0.85)
        font.setWeight(QFont.Weight.DemiBold)
        painter.setFont(font)
        area.adjust(0, 4, 0, 0)
        if not row.isExpanded():
            area.setRight(self._badge(painter, area, str(row.childCount()), "muted"))
        group = row.group
        text = (
            f"{group.title.upper()} · {group.place}"
            if group.place and not self._mode.is_simple
            else group.title.upper()
        )
        self._write(painter, area, text, "muted", False, Qt.TextElideMode.ElideMiddle)

    def _paint_skill(self, painter: QPainter, area: QRect, row: SkillRow) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(self._theme.colour("muted"))
        if not self._mode.is_simple:
            draw_arrow(painter, QPointF(area.left() + 3, area.center().y() + 1), row.isExpanded())
            area.adjust(13, 0, 0, 0)
        summary = self._library.summaries.get(row.folder)
        if summary and (problems := summary.errors + summary.warnings):
            sign, tone = ("●", "error") if summary.errors else ("▲", "warning")
            area.setRight(self._badge(painter, area, f"{sign} {problems}", tone))
        font = painter.font()
        font.setBold(row.folder == str(self._workspace.skill))
        painter.setFont(font)
        unsaved = self._workspace.has_unsaved(row.folder)
        self._write(painter, area, row.text(0), "text", unsaved, Qt.TextElideMode.ElideRight)

    def _badge(self, painter: QPainter, area: QRect, text: str, tone: str) -> int:
        """Draw at the right, and return where the room that is left ends."""
        usual, font = painter.font(), QFont(self._tree.font())
        font.setPointSizeF(font.pointSizeF() * 0.85)
        painter.setFont(font)
        painter.setPen(self._theme.colour(tone))
        painter.drawText(area, _RIGHT, text)
        painter.setFont(usual)
        return area.right() - QFontMetrics(font).horizontalAdvance(text) - 6

    def _write(
        self, painter: QPainter, area: QRect, text: str, tone: str, unsaved: bool, cut: Qt.TextElideMode
    ) -> None:
        metrics, dot = painter.fontMetrics(), " •" if unsaved else ""
        painter.setPen(self._theme.colour(tone))
        painter.drawText(
            area, _LEFT, metrics.elidedText(text, cut, area.width() - metrics.horizontalAdvance(dot)) + dot
        )
