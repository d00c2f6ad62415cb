"""Carrying out a staged fix, for the window and for `check --fix` alike."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.atomic import write_atomically
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _
from skill_studio.library import operations
from skill_studio.library.files import read_bytes, real_path
from skill_studio.library.history import take_snapshot
from skill_studio.library.staging import DiskChange, StagedSkill, undoing
from skill_studio.skill.names import is_skill_file


def carry_out(staged: StagedSkill, write_text: Callable[[str], object]) -> None:
    """Take a snapshot, then make all of the changes or none. `write_text` is given SKILL.md's new text."""
    changing = (staged.skill.file_name, *(change.before.name for change in staged.disk_changes))
    take_snapshot(staged.folder, "repair", changing)
    change_disk(staged.folder, staged.disk_changes)
    try:
        if staged.text_is_edited:
            write_text(staged.skill.text)
    except StudioError:
        change_disk(staged.folder, undoing(staged.disk_changes))
        raise


def change_disk(folder: Path, changes: Sequence[DiskChange]) -> None:
    for done, change in enumerate(changes):
        try:
            _change_file(folder, change)
        except StudioError:
            for undo in undoing(changes[:done]):
                _change_file(folder, undo)
            raise


def _change_file(folder: Path, change: DiskChange) -> None:
    before, after = change.before, change.after
    path = folder / before.name
    # SKILL.md is the skill wherever it is kept. Other links may lead to files that are nothing to do with it.
    if not is_skill_file(before.name) and not real_path(path).is_relative_to(real_path(folder)):
        raise StudioError(
            _("{name} is a link to a file outside the skill, so it was left alone.").format(name=before.name)
        )
    if before.data is None:
        operations.create_file(path, after.data or b"")
        return
    if read_bytes(path, limits.TEXT_FILE_BYTES) != before.data:
        raise StudioError(_("{name} has been changed since, so it was left alone.").format(name=before.name))
    try:
        if after.data is None:
            path.unlink()
            if not os.listdir(path.parent):
                path.parent.rmdir()
        elif after.name != before.name:
            operations.rename(path, folder / after.name)
        elif after.data != before.data:
            write_atomically(path, after.data)
        elif after.mode != before.mode:
            path.chmod(after.mode)
    except OSError as error:
        raise StudioError(
            _("{name} could not be changed: {cause}.").format(name=before.name, cause=cause(error))
        ) from None
