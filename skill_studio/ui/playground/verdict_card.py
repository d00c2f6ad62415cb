"""The verdict on a phrase, its reason, and the rivals."""

import html
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QFrame

from skill_studio.app.i18n import _
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, ElidedLabel, button, column, frame, label, row, set_tone, tooltip

if TYPE_CHECKING:
    from skill_studio.triggers.verdict import Rival, Verdict

_SIGNS = {"likely": ("✓", "good"), "unsure": ("?", "warning"), "no words in common": ("?", "warning")}
_MOST_BARS = 5
_LONGEST_CLAUSE = 120


class VerdictCard(QFrame):
    skill_chosen = Signal(Path)
    kept = Signal(bool)  # True for "should load"

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._verdict: Verdict | None = None
        self._is_brief = False
        self.setProperty("look", "card")
        self._headline = label(bold=True, scale=1.1, wrap=True)
        self._headline.setObjectName("verdict")
        self._reason = label(tone="muted", wrap=True)
        self._reason.setObjectName("reason")
        # Markup of our own, to mark the shared words; all of the user's text in it is escaped.
        self._reason.setTextFormat(Qt.TextFormat.RichText)
        self._bars = [RivalBar(theme) for _index in range(_MOST_BARS)]
        for bar in self._bars:
            bar.clicked.connect(lambda _checked, bar=bar: self.skill_chosen.emit(bar.rival.folder))
        keep = (
            button(_("Should load"), lambda: self.kept.emit(True)),
            button(_("Should not"), lambda: self.kept.emit(False)),
        )
        self.keep_label = ElidedLabel()
        buttons = row(*keep, STRETCH, spacing=6)
        self._keeping = frame("", column(self.keep_label, buttons, spacing=4))
        bars = column(*self._bars, spacing=0)
        self.setLayout(column(self._headline, self._reason, bars, self._keeping, margins=(12, 10, 12, 10), spacing=5))
        theme.changed.connect(lambda: self.show_verdict(self._verdict))
        self.show_verdict(None)

    def set_brief(self, brief: bool) -> None:
        """Beside a real model's answer, only the estimate's verdict is shown."""
        self._is_brief = brief
        self.show_verdict(self._verdict)

    def show_verdict(self, verdict: "Verdict | None") -> None:
        self._verdict = verdict
        rivals = verdict.rivals if verdict and not self._is_brief else ()
        for index, bar in enumerate(self._bars):
            bar.show_rival(
                rivals[index] if index < len(rivals) else None, leads=index == 0 and bool(verdict and verdict.chosen)
            )
        self._keeping.setVisible(verdict is not None and not self._is_brief)
        if verdict:
            sign, tone = _SIGNS.get(verdict.certainty, ("–", "muted"))
            self._headline.setText(f"{sign} {verdict.headline}")
            set_tone(self._headline, tone)
            reason = self._reasons(verdict)
        else:
            self._headline.setText("")
            reason = html.escape(
                _("Type what a user might say, in English or Chinese, to see which skill it would load.")
            )
        self._headline.setVisible(verdict is not None)
        if self._is_brief:
            reason = html.escape(_("That is the offline estimate."))
        if self.parent():
            self.setVisible(verdict is not None or not self._is_brief)
        self._reason.setText(reason)
        self._reason.setVisible(bool(reason))

    def _reasons(self, verdict: "Verdict") -> str:
        lines = []
        for lead, reason in verdict.reasons:
            clause = f" “{self._marked(reason.clause, reason.marks, reason.excludes)}”" if reason else ""
            lines.append(html.escape(lead) + clause)
        if linking := next((reason for _lead, reason in verdict.reasons if reason and reason.phrase_marks), None):
            lines.insert(0, self._marked(verdict.phrase, linking.phrase_marks, linking.excludes))
        return "".join(f'<p style="margin: 0 0 3px 0">{line}</p>' for line in lines)

    def _marked(self, text: str, marks: tuple[tuple[int, int], ...], excludes: bool) -> str:
        """The stretch of `text` around its first mark."""
        colours = self._theme.colours
        style = f"color: {colours['text']}; background: {colours['error_wash' if excludes else 'good_wash']}"
        position = max(0, min((marks[0][0] if marks else 0) - _LONGEST_CLAUSE // 3, len(text) - _LONGEST_CLAUSE))
        stop, pieces = position + _LONGEST_CLAUSE, ["…" if position else ""]
        for start, end in sorted(marks):
            if position < end <= stop:
                marked = html.escape(text[max(start, position) : end])
                pieces += [html.escape(text[position:start]), f'<span style="{style}">{marked}</span>']
                position = end
        return "".join([*pieces, html.escape(text[position:stop]), "…" if stop < len(text) else ""])


class RivalBar(QAbstractButton):
    """A bar and no figure: a percentage would read as a real agent's odds."""

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self.rival: Rival | None = None
        self._theme = theme
        self._leads = False
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_rival(self, rival: "Rival | None", leads: bool) -> None:
        self.rival, self._leads = rival, leads
        self.setVisible(rival is not None)
        if rival:
            self.setAccessibleName(_("Open {name}").format(name=rival.name))
            self.setToolTip(tooltip(self.accessibleName()))
        self.update()

    def sizeHint(self) -> QSize:
        return QSize(160, self.fontMetrics().height() + 6)

    def paintEvent(self, _event: QPaintEvent) -> None:
        if not self.rival:
            return
        name_width, colour = int(self.width() * 0.58), self._theme.colour
        name = self.fontMetrics().elidedText(self.rival.name, Qt.TextElideMode.ElideRight, name_width - 8)
        track = QRectF(name_width, self.height() / 2 - 3, self.width() - name_width, 6)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(colour("accent" if self.hasFocus() else "text" if self._leads else "muted"))
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine, name)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour("chip"))
            painter.drawRoundedRect(track, 3, 3)
            track.setWidth(max(6, track.width() * self.rival.probability))
            painter.setBrush(colour("accent" if self._leads else "faint"))
            painter.drawRoundedRect(track, 3, 3)
