"""The picture of which skills compete: a name on each line, and an arc between the two of each pair.

Names never overlap, however many there are, and skills that compete with nothing are left out.
"""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from skill_studio.app.i18n import _
from skill_studio.triggers.overlaps import Pair, in_clusters
from skill_studio.ui.theme import Theme

_TOP = 10


class Arcs(QWidget):
    pair_chosen = Signal(int)

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.setObjectName("overlap_picture")
        self.setAccessibleName(_("Picture of the skills that compete"))
        self._theme = theme
        self._pairs: Sequence[Pair] = ()
        self._lines: dict[str, float] = {}  # each name's middle
        self._current = -1

    def show_pairs(self, pairs: Sequence[Pair]) -> None:
        self._pairs, self._lines = pairs, {}
        step, y = self.fontMetrics().height() + 5, float(_TOP)
        for cluster in in_clusters(pairs):
            for name in cluster:
                self._lines[name] = y + step / 2
                y += step
            y += step / 2
        self.setMinimumHeight(round(y) + _TOP)
        self.update()

    def highlight(self, index: int) -> int:
        """Returns the height at which the pair is."""
        self._current = index
        self.update()
        return round(self._lines[self._pairs[index].names[0]])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """A click on a name goes through that skill's pairs."""
        if self._lines:
            name = min(self._lines, key=lambda each: abs(self._lines[each] - event.position().y()))
            own = [index for index, pair in enumerate(self._pairs) if name in pair.names]
            self.pair_chosen.emit(next((index for index in own if index > self._current), own[0]))

    def paintEvent(self, _event: QPaintEvent) -> None:
        colour, axis, metrics = self._theme.colour, self.width() * 0.62, self.fontMetrics()
        current = self._pairs[self._current].names if 0 <= self._current < len(self._pairs) else ()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for pair in sorted(self._pairs, key=lambda pair: (pair.names == current, pair.strength)):
                top, bottom = sorted(self._lines[name] for name in pair.names)
                reach = min(self.width() - axis - 8, 14 + (bottom - top) * 0.45)
                arc = QPainterPath()
                arc.moveTo(axis, top)
                arc.cubicTo(axis + reach * 1.3, top, axis + reach * 1.3, bottom, axis, bottom)
                tone = "accent" if pair.names == current else "warning" if pair.is_heavy else "faint"
                painter.strokePath(arc, QPen(colour(tone), 0.5 + 3.5 * pair.strength**2))
            for name, y in self._lines.items():
                painter.setPen(colour("accent" if name in current else "text"))
                text = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, round(axis) - 18)
                painter.drawText(
                    QRectF(0, y - 12, axis - 10, 24), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, text
                )
                painter.setBrush(painter.pen().color())
                painter.drawEllipse(QRectF(axis - 2.5, y - 2.5, 5, 5))
