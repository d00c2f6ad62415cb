"""The exceptions that are meant for the user's eyes."""

from skill_studio.app.i18n import _


class StudioError(Exception):
    """An expected failure. The message is translated, names the cause, and is shown as it is."""


class Cancelled(StudioError):
    def __init__(self) -> None:
        super().__init__(_("Cancelled."))


def cause(error: OSError) -> str:
    """The system's own words for a failure, without Python's errno prefix."""
    return error.strerror or str(error)
