"""Small widgets and layouts that several panels use. None of them reads users' text as markup."""

import html
from collections.abc import Callable, Mapping

from PySide6.QtCore import QPointF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFrame,
    QHeaderView,
    QLabel,
    QLayout,
    QLineEdit,
    QPushButton,
    QTabBar,
    QTreeWidget,
    QWidget,
)

Margins = tuple[int, int, int, int]
STRETCH = None


def label(text: str = "", *, tone: str = "", bold: bool = False, scale: float = 1, wrap: bool = False) -> QLabel:
    widget = QLabel()
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(wrap)
    widget.setProperty("tone", tone)
    if wrap:
        # One long word must not widen the window.
        widget.setMinimumWidth(40)
    if bold or scale != 1:
        emphasise(widget, bold=bold, scale=scale)
    return widget


def emphasise(widget: QWidget, *, bold: bool, scale: float) -> None:
    font = widget.font()
    font.setBold(bold)
    font.setPointSizeF(font.pointSizeF() * scale)
    widget.setFont(font)


def button(text: str, on_click: Callable[[], object] | None = None, *, look: str = "", name: str = "") -> QPushButton:
    """`name` is for screen readers and the tooltip, where the text is only a sign."""
    widget = QPushButton(without_mnemonic(text))
    widget.setProperty("look", look)
    widget.setAutoDefault(False)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if name:
        widget.setAccessibleName(name)
        widget.setToolTip(tooltip(name))
    if on_click:
        widget.clicked.connect(lambda: on_click())
    return widget


def line_edit(name: str, placeholder: str = "", *, object_name: str = "") -> QLineEdit:
    widget = QLineEdit()
    # The default would silently cut a long value.
    widget.setMaxLength(2**24)
    widget.setAccessibleName(name)
    widget.setPlaceholderText(placeholder)
    widget.setObjectName(object_name)
    return widget


def choice(name: str, titles: Mapping[str, str], object_name: str = "") -> QComboBox:
    """`titles` has the text for each value."""
    widget = QComboBox()
    widget.setAccessibleName(name)
    widget.setObjectName(object_name)
    for value, title in titles.items():
        widget.addItem(title, value)
    return widget


def tab_bar(name: str, *titles: str) -> QTabBar:
    tabs = QTabBar()
    tabs.setAccessibleName(name)
    tabs.setDrawBase(False)
    tabs.setExpanding(False)
    tabs.setUsesScrollButtons(False)
    for title in titles:
        tabs.addTab(title)
    return tabs


def table(object_name: str, name: str, *titles: str) -> QTreeWidget:
    """Flat rows whose first column takes the spare width. Empty titles give columns with no header."""
    widget = QTreeWidget()
    widget.setObjectName(object_name)
    widget.setAccessibleName(name)
    widget.setProperty("look", "bare")
    widget.setRootIsDecorated(False)
    widget.setUniformRowHeights(True)
    widget.setHeaderLabels(titles)
    widget.setHeaderHidden(not any(titles))
    header = widget.header()
    header.setStretchLastSection(False)
    header.setMinimumSectionSize(0)
    header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
    header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
    return widget


def frame(look: str, layout: QLayout) -> QFrame:
    widget = QFrame()
    widget.setProperty("look", look)
    widget.setLayout(layout)
    return widget


def row(*parts: QWidget | QLayout | None, margins: Margins = (0, 0, 0, 0), spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, parts, margins, spacing)


def column(*parts: QWidget | QLayout | None, margins: Margins = (0, 0, 0, 0), spacing: int = 8) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, parts, margins, spacing)


def _box(
    direction: QBoxLayout.Direction, parts: tuple[QWidget | QLayout | None, ...], margins: Margins, spacing: int
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(*margins)
    box.setSpacing(spacing)
    for part in parts:
        if part is None:
            box.addStretch(1)
        elif isinstance(part, QWidget):
            box.addWidget(part)
        else:
            box.addLayout(part)
    return box


def follow_in_tab_order(previous: QWidget, container: QWidget) -> None:
    """Widgets made later would otherwise come last."""
    for widget in container.findChildren(QWidget):
        if widget.focusPolicy() & Qt.FocusPolicy.TabFocus and widget.window() is previous.window():
            QWidget.setTabOrder(previous, widget)
            previous = widget


def set_tone(widget: QWidget, tone: str) -> None:
    if widget.property("tone") != tone:
        widget.setProperty("tone", tone)
        widget.style().unpolish(widget)
        widget.style().polish(widget)


def tooltip(text: str) -> str:
    """Tooltips have no plain mode, so the text is escaped."""
    return f'<p style="white-space: pre-wrap">{html.escape(text)}</p>' if text else ""


def without_mnemonic(text: str) -> str:
    return text.replace("&", "&&")


def draw_arrow(painter: QPainter, centre: QPointF, is_open: bool) -> None:
    """The triangle that says whether something is unfolded, in the painter's brush."""
    corners = [(-3.5, -2), (3.5, -2), (0, 3)] if is_open else [(-2, -3.5), (-2, 3.5), (3, 0)]
    painter.drawPolygon([centre + QPointF(x, y) for x, y in corners])


class ElidedLabel(QLabel):
    """One line that gives way when there is no room."""

    def __init__(self, text: str = "", tone: str = "muted") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setProperty("tone", tone)

    def minimumSizeHint(self) -> QSize:
        return QSize(0, super().minimumSizeHint().height())

    def paintEvent(self, _event: QPaintEvent) -> None:
        area = self.contentsRect()
        text = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideRight, area.width())
        with QPainter(self) as painter:
            painter.drawText(area, self.alignment(), text)
