"""The strip that says what went wrong, without a dialog in the way."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import Qt
from PySide6.QtGui import QAccessible, QAccessibleEvent
from PySide6.QtWidgets import QWidget

from skill_studio.app.errors import Cancelled, StudioError
from skill_studio.app.i18n import _
from skill_studio.ui.widgets import button, column, frame, label, row, set_tone


class Notices(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._message = label(wrap=True)
        self._message.setObjectName("notice")
        self._message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._offer: tuple[str, Callable[[], object]] | None = None
        self._offer_button = button("", self._take_offer, look="small")
        content = row(
            self._message,
            self._offer_button,
            button("×", self.hide, look="quiet", name=_("Dismiss")),
            margins=(10, 4, 4, 4),
        )
        content.setStretch(0, 1)
        self._banner = frame("banner", content)
        self.setLayout(column(self._banner, margins=(16, 10, 16, 0)))
        self.hide()

    def tell(self, message: str, tone: str = "error", offer: tuple[str, Callable[[], object]] | None = None) -> None:
        """`offer` is a button's text, and what it does."""
        self._offer = offer
        self._offer_button.setVisible(offer is not None)
        self._offer_button.setText(offer[0] if offer else "")
        self._message.setText(message[:2000])
        set_tone(self._banner, tone)
        self.show()
        QAccessible.updateAccessibility(QAccessibleEvent(self._message, QAccessible.Event.Alert))

    def dismiss_unless_offering(self) -> None:
        if not self._offer:
            self.hide()

    def _take_offer(self) -> None:
        with self.guard():
            # False means that the user went back.
            if self._offer and self._offer[1]() is not False:
                self.hide()

    @contextmanager
    def guard(self) -> Iterator[None]:
        """Show an expected failure of the enclosed work."""
        try:
            yield
        except Cancelled:
            pass
        except StudioError as error:
            self.tell(str(error))
