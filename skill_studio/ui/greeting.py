"""The offer of simple mode, on the first launch."""

from PySide6.QtWidgets import QWidget

from skill_studio.app.i18n import _
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.widgets import STRETCH, button, column, frame, label, row


def greeting(mode: Mode) -> QWidget:
    message = _("New to skills, or not a programmer? Simple mode hides YAML, code and paths. Switch back at any time.")
    card = QWidget()
    card.setObjectName("greeting")
    choices = row(
        button(_("Use simple mode"), lambda: mode.choose(simple=True), look="small"),
        STRETCH,
        button("×", card.hide, look="quiet", name=_("Dismiss")),
        spacing=0,
    )
    banner = frame("banner", column(label(message, wrap=True), choices, margins=(10, 8, 4, 6), spacing=6))
    card.setLayout(column(banner, margins=(8, 0, 8, 8)))
    mode.changed.connect(card.hide)
    return card
