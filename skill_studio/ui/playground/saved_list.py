"""The current skill's saved phrases, each with whether it does what it should."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem

from skill_studio.app.i18n import _
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import tooltip

if TYPE_CHECKING:
    from skill_studio.triggers.verdict import PhraseResult

_QUERY = Qt.ItemDataRole.UserRole
_MOST_LISTED = 300


class SavedList(QTreeWidget):
    chosen = Signal(str)
    removed = Signal(str)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._results: tuple[PhraseResult, ...] = ()
        self.setObjectName("saved_phrases")
        self.setAccessibleName(_("Saved phrases"))
        self.setProperty("look", "bare")
        self.setColumnCount(2)
        self.setHeaderHidden(True)
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self.header().setMinimumSectionSize(0)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.customContextMenuRequested.connect(self._show_menu)
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)
        theme.changed.connect(self._fill)

    def show_results(self, results: "tuple[PhraseResult, ...]") -> None:
        if results != self._results:
            self._results = results
            self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        row = self.currentItem()
        if event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace) and row and row.data(0, _QUERY) is not None:
            self.removed.emit(row.data(0, _QUERY))
        else:
            super().keyPressEvent(event)

    def _fill(self) -> None:
        scroll, small = self.verticalScrollBar().value(), self.font()
        small.setPointSizeF(small.pointSizeF() * 0.85)
        small.setBold(True)
        self.clear()
        for wanted, title in ((True, _("SHOULD LOAD")), (False, _("SHOULD NOT LOAD"))):
            results = [result for result in self._results if result.phrase.should_trigger is wanted]
            if results:
                heading = QTreeWidgetItem(self, [title])
                heading.setFlags(Qt.ItemFlag.NoItemFlags)
                heading.setFont(0, small)
                heading.setForeground(0, self._theme.colour("muted"))
            for result in results[:_MOST_LISTED]:
                self._add(result).setFont(1, small)
        self.verticalScrollBar().setValue(scroll)

    def _add(self, result: "PhraseResult") -> QTreeWidgetItem:
        query, miss = result.phrase.query, ""
        if not result.passed and result.phrase.should_trigger:
            miss = _("goes to {name}").format(name=result.chosen) if result.chosen else _("loads nothing")
        elif not result.passed:
            miss = _("wrongly loads")
        short_miss = self.fontMetrics().elidedText(miss, Qt.TextElideMode.ElideRight, 140)
        row = QTreeWidgetItem(self, [" ".join(query[:200].split()), short_miss])
        row.setIcon(0, self._theme.icon("check", "good") if result.passed else self._theme.icon("close", "error"))
        row.setForeground(1, self._theme.colour("error"))
        row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        row.setToolTip(0, tooltip(query[:1000]))
        row.setToolTip(1, tooltip(miss))
        row.setData(0, _QUERY, query)
        row.setFirstColumnSpanned(result.passed)
        return row

    def _choose(self, row: QTreeWidgetItem) -> None:
        if row.data(0, _QUERY) is not None:
            self.chosen.emit(row.data(0, _QUERY))

    def _show_menu(self, point: QPoint) -> None:
        row = self.itemAt(point)
        if row and (query := row.data(0, _QUERY)) is not None:
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            menu.addAction(_("Remove this phrase")).triggered.connect(lambda: self.removed.emit(query))
            menu.popup(self.viewport().mapToGlobal(point))
