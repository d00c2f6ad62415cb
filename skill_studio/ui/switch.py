"""A row of choices of which one is on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QFrame

from skill_studio.ui.widgets import button, row


class Switch(QFrame):
    def __init__(self, name: str, titles: list[str], choose: Callable[[int], object]) -> None:
        super().__init__()
        self.setProperty("look", "switch")
        self.setAccessibleName(name)
        self._buttons = [button(title, partial(choose, index), look="segment") for index, title in enumerate(titles)]
        for each in self._buttons:
            each.setCheckable(True)
            each.setAutoExclusive(True)
        self.setLayout(row(*self._buttons, margins=(2, 2, 2, 2), spacing=0))

    def show_choice(self, index: int) -> None:
        self._buttons[index].setChecked(True)
