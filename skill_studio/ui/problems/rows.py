"""The list of findings: wrapped text, with a button at the right of those that have one."""

from collections.abc import Sequence
from dataclasses import dataclass

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from skill_studio.app.i18n import _
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, button, row, tooltip

_TEXT_LEFT = 30
_WRAP = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignVCenter
_Index = QModelIndex | QPersistentModelIndex


@dataclass(frozen=True)
class Row:
    text: str
    icon: str = ""  # none for a heading
    tone: str = "muted"
    help: str = ""
    button: str = ""
    button_name: str = ""


class FindingList(QListWidget):
    button_clicked = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self.setObjectName("problems")
        self.setAccessibleName(_("Problems"))
        self.setProperty("look", "bare")
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setWordWrap(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setItemDelegate(_RowPainter(self, theme))
        theme.changed.connect(self.viewport().update)

    def show_rows(self, rows: Sequence[Row]) -> None:
        """Rows that are the same are left alone, so typing neither flickers nor scrolls the list."""
        old, self.rows = self.rows, rows
        while self.count() > len(rows):
            self.takeItem(self.count() - 1)
        for index, new in enumerate(rows):
            before = old[index] if index < len(old) else None
            if new == before:
                continue
            item = self.item(index) if before else QListWidgetItem(self)
            item.setText(new.text)
            item.setToolTip(tooltip(new.help))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, new.help)
            if not new.button:
                self.removeItemWidget(item)
            elif not before or (before.button, before.button_name) != (new.button, new.button_name):
                self.setItemWidget(item, self._button_holder(index, new))
        if rows != old:
            self.scheduleDelayedItemsLayout()

    def _button_holder(self, index: int, shown: Row) -> QWidget:
        holder = QWidget()
        action = button(shown.button, lambda: self.button_clicked.emit(index), look="small", name=shown.button_name)
        holder.setLayout(row(STRETCH, action, margins=(0, 0, 6, 0)))
        return holder


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: FindingList, theme: Theme) -> None:
        super().__init__(view)
        self._view = view
        self._theme = theme

    def sizeHint(self, _option: QStyleOptionViewItem, index: _Index) -> QSize:
        area = self._text_area(QRect(0, 0, self._view.viewport().width(), 1000), index)
        return QSize(100, self._view.fontMetrics().boundingRect(area, _WRAP, index.data() or " ").height() + 12)

    def updateEditorGeometry(self, holder: QWidget, option: QStyleOptionViewItem, _index: _Index) -> None:
        width = holder.sizeHint().width()
        holder.setGeometry(option.rect.adjusted(option.rect.width() - width, 0, 0, 0))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        shown, area = self._view.rows[index.row()], option.rect
        selected = option.state & QStyle.StateFlag.State_Selected
        painter.save()
        if selected or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(self._theme.colour("selected" if selected else "panel"))
            painter.drawRoundedRect(area, 6, 6)
        if shown.icon:
            self._theme.icon(shown.icon, shown.tone).paint(painter, area.left() + 6, area.top() + 6, 16, 16)
        painter.setPen(self._theme.colour("text" if shown.icon else "muted"))
        painter.drawText(self._text_area(area, index), _WRAP, shown.text)
        painter.restore()

    def _text_area(self, area: QRect, index: _Index) -> QRect:
        shown = self._view.rows[index.row()] if index.row() < len(self._view.rows) else Row("")
        right = self._view.fontMetrics().horizontalAdvance(shown.button) + 36 if shown.button else 6
        return area.adjusted(_TEXT_LEFT if shown.icon else 8, 0, -right, 0)
