"""A chip for each chosen target, saying whether the skill loads there. A click says why."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtWidgets import QPushButton, QWidget

from skill_studio.app.i18n import _
from skill_studio.ui.flow_layout import FlowLayout
from skill_studio.ui.popups import show_popup
from skill_studio.ui.widgets import STRETCH, button, emphasise, follow_in_tab_order, label, row, set_tone, tooltip

if TYPE_CHECKING:
    from skill_studio.checks.standing import Standing

_LOOKS = {"loads": ("✓ ", "good"), "faults": ("▲ ", "warning"), "elsewhere": ("", "muted"), "refused": ("● ", "error")}
_MOST_REASONS = 5


class StandingChips(QWidget):
    def __init__(
        self, previous: QWidget, repair_for: Callable[[str], None], install_for: Callable[[str], None]
    ) -> None:
        super().__init__()
        self.setObjectName("standings")
        self._previous = previous
        self._repair_for = repair_for
        self._install_for = install_for
        self._standings: Sequence[Standing] = ()
        self._chips: list[QPushButton] = []
        self._flow = FlowLayout()
        self.setLayout(self._flow)
        emphasise(self, bold=False, scale=0.9)
        # Its room is kept from the start, so the form does not jump when the first report comes.
        self.setFixedHeight(self.fontMetrics().height() + 6)

    def show_standings(self, standings: "Sequence[Standing]") -> None:
        if standings == self._standings:
            return
        self._standings = standings
        while len(self._chips) < len(standings):
            self._add_chip(len(self._chips))
        for index, chip in enumerate(self._chips):
            chip.setVisible(index < len(standings))
        for chip, standing in zip(self._chips, standings, strict=False):
            sign, tone = _LOOKS[standing.state]
            chip.setText(sign + standing.summary)
            chip.setToolTip(tooltip("\n\n".join(standing.reasons[:_MOST_REASONS])))
            set_tone(chip, tone)

    def _add_chip(self, index: int) -> None:
        chip = button("", lambda: self._explain(index), look="chip")
        self._chips.append(chip)
        chip.setFont(self.font())
        self._flow.addWidget(chip)
        follow_in_tab_order(self._previous, self)

    def _explain(self, index: int) -> None:
        standing, chip = self._standings[index], self._chips[index]
        reasons = [label(reason, wrap=True) for reason in standing.reasons[:_MOST_REASONS]]
        offers = []
        if standing.can_be_repaired:
            offers.append((button(_("Make it right for {agent}…").format(agent=standing.title)), self._repair_for))
        if standing.state == "elsewhere":
            offers.append((button(_("Install…")), self._install_for))
        actions = [row(STRETCH, *(offer for offer, _act in offers))] if offers else []
        popup = show_popup(chip, QPoint(0, chip.height() + 4), label(standing.summary, bold=True), *reasons, *actions)
        for offer, act in offers:
            offer.clicked.connect(popup.close)
            offer.clicked.connect(lambda _checked, act=act: QTimer.singleShot(0, self, lambda: act(standing.target_id)))
