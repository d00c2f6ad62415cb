"""A save as the user knows it: a snapshot of the skill, then the file."""

from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.files import TextFile, save_text_file


def save_in_skill(skill: Path, name: str, file: TextFile, text: str) -> tuple[TextFile, str]:
    """The saved file, and a warning if no snapshot could be kept. That must not stand between a user and saving."""
    from skill_studio.library.history import take_snapshot

    warning = ""
    try:
        if text != file.stored.text:
            take_snapshot(skill, "save", (name,))
    except StudioError as error:
        warning = _("Saved, but without a snapshot of the version before. {cause}").format(cause=error)
    return save_text_file(file, text), warning
