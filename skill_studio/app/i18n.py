"""Translation of user-facing text, for the window and the commands alike."""

import gettext

from skill_studio.app.folders import RESOURCES

_catalogue = gettext.translation("skill_studio", RESOURCES / "locale", fallback=True)

_ = _catalogue.gettext
ngettext = _catalogue.ngettext


def N_(message: str) -> str:
    """Mark text in a table for extraction; `_` translates it where it is shown."""
    return message
