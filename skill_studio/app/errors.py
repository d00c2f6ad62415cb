"""The one exception that is meant for the user's eyes."""


class StudioError(Exception):
    """An expected failure. The message is translated, names the cause, and is shown as it is."""


def cause(error: OSError) -> str:
    """The system's own words for a failure, without Python's errno prefix."""
    return error.strerror or str(error)
