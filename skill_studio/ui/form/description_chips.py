"""Three chips that say whether the description tells what the skill gives, when to use it, and when not."""

from functools import partial

from PySide6.QtWidgets import QWidget

from skill_studio.app.i18n import _
from skill_studio.ui.form.inputs import DescriptionInput
from skill_studio.ui.widgets import STRETCH, button, emphasise, row, set_tone, tooltip


class DescriptionChips(QWidget):
    def __init__(self, description: DescriptionInput) -> None:
        super().__init__()
        self._description = description
        self._parts: frozenset[str] | None = None
        self._titles = {"gives": _("What it gives"), "when": _("When to use"), "when_not": _("When not to use")}
        self._chips = {
            part: button(title, partial(self._start, part), look="chip") for part, title in self._titles.items()
        }
        for part, chip in self._chips.items():
            chip.setObjectName(f"says_{part}")
            chip.setProperty("tone", "muted")
            emphasise(chip, bold=False, scale=0.9)
        self.setLayout(row(*self._chips.values(), STRETCH, spacing=6))

    def show_parts(self, parts: frozenset[str]) -> None:
        old, self._parts = self._parts, parts
        for part, chip in self._chips.items():
            said = part in parts
            if old is None or said != (part in old):
                chip.setText(f"{'✓' if said else '+'} {self._titles[part]}")
                chip.setToolTip(
                    tooltip(
                        _("The description says this. Click to add more.")
                        if said
                        else _("Click to start this sentence.")
                    )
                )
                set_tone(chip, "muted" if said else "accent")

    def _start(self, part: str) -> None:
        from skill_studio.skill.description.parts import with_sentence_started

        self._description.set_value(*with_sentence_started(self._description.value, part))
