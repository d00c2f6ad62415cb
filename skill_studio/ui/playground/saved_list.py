"""The current skill's saved phrases, each with whether it does what it should and what the unsaved edit did to it."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QHeaderView, QMenu, QTreeWidget, QTreeWidgetItem

from skill_studio.app.i18n import _
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import tooltip
from skill_studio.worker.messages import SavedPhrases

if TYPE_CHECKING:
    from skill_studio.triggers.saved import SavedPhrase
    from skill_studio.triggers.trying import PhraseResult

_MOST_LISTED = 300


class Rate(NamedTuple):
    """How often a real model loaded the skill for a phrase."""

    text: str
    tone: str
    details: str


class PhraseRow(QTreeWidgetItem):
    def __init__(self, result: "PhraseResult", remark: str, is_own: bool) -> None:
        super().__init__([" ".join(result.phrase.query[:200].split()), remark])
        self.result = result
        self.is_own = is_own


class SavedList(QTreeWidget):
    chosen = Signal(str)
    # Each with a SavedPhrase.
    removal_requested = Signal(object)
    edit_requested = Signal(object)
    advice_requested = Signal(object)
    paste_requested = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._saved: SavedPhrases | None = None
        self._rate_of: Callable[[SavedPhrase], Rate | None] | None = None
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
        self.itemClicked.connect(self._choose)
        self.itemActivated.connect(self._choose)
        theme.changed.connect(self._fill)

    def show_saved(self, saved: SavedPhrases | None) -> None:
        if saved != self._saved:
            self._saved = saved
            self._fill()

    def show_rates(self, rate_of: "Callable[[SavedPhrase], Rate | None] | None") -> None:
        """They stand beside the estimate's ticks, in place of its remarks."""
        self._rate_of = rate_of
        self._fill()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        own = self._own_current()
        if own and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.removal_requested.emit(own.phrase)
        elif own and event.key() == Qt.Key.Key_F2:
            self.edit_requested.emit(own.phrase)
        elif event.matches(QKeySequence.StandardKey.Paste):
            self.paste_requested.emit()
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if own := self._own_current():
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            if not own.passed:
                menu.addAction(_("Suggest a Change…"), lambda: self.advice_requested.emit(own.phrase))
            menu.addAction(_("Edit…"), lambda: self.edit_requested.emit(own.phrase))
            menu.addAction(_("Remove"), lambda: self.removal_requested.emit(own.phrase))
            menu.popup(event.globalPos())

    def _own_current(self) -> "PhraseResult | None":
        row = self.currentItem()
        return row.result if isinstance(row, PhraseRow) and row.is_own else None

    def _fill(self) -> None:
        scroll, saved = self.verticalScrollBar().value(), self._saved
        self.clear()
        if not saved:
            return
        changed = {change.result.phrase for change in saved.changes if change.skill == saved.skill}
        elsewhere = [change for change in saved.changes if change.skill != saved.skill]
        self._add_section(
            _("CHANGED IN OTHER SKILLS"), [PhraseRow(change.result, change.name, False) for change in elsewhere]
        )
        for wanted, title in ((True, _("SHOULD LOAD")), (False, _("SHOULD NOT LOAD"))):
            results = [result for result in saved.results if result.phrase.should_trigger is wanted][:_MOST_LISTED]
            self._add_section(
                title, [PhraseRow(result, _remark(result, result.phrase in changed), True) for result in results]
            )
        self.verticalScrollBar().setValue(scroll)

    def _add_section(self, title: str, rows: Sequence[PhraseRow]) -> None:
        if not rows:
            return
        small = self.font()
        small.setPointSizeF(small.pointSizeF() * 0.85)
        small.setBold(True)
        heading = QTreeWidgetItem(self, [title])
        heading.setFlags(Qt.ItemFlag.NoItemFlags)
        heading.setFirstColumnSpanned(True)
        heading.setFont(0, small)
        heading.setForeground(0, self._theme.colour("muted"))
        for row in rows:
            self.addTopLevelItem(row)
            tone = "good" if row.result.passed else "error"
            row.setIcon(0, self._theme.icon("check" if row.result.passed else "close", tone))
            row.setToolTip(0, tooltip(row.result.phrase.query[:1000]))
            row.setToolTip(1, tooltip(row.result.miss))
            if self._rate_of and row.is_own and (rate := self._rate_of(row.result.phrase)):
                tone = rate.tone
                row.setText(1, rate.text)
                row.setToolTip(1, tooltip(rate.details))
            row.setText(1, self.fontMetrics().elidedText(row.text(1), Qt.TextElideMode.ElideRight, 130))
            row.setFont(1, small)
            row.setForeground(1, self._theme.colour(tone))
            row.setTextAlignment(1, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
            row.setFirstColumnSpanned(not row.text(1))

    def _choose(self, row: QTreeWidgetItem) -> None:
        if isinstance(row, PhraseRow):
            self.chosen.emit(row.result.phrase.query)


def _remark(result: "PhraseResult", is_changed: bool) -> str:
    return (_("fixed") if result.passed else _("broken")) if is_changed else result.miss
