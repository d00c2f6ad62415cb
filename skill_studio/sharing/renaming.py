"""What must follow a skill when its folder is renamed: its history, its set-up, and the links to it."""

import os
from pathlib import Path

from skill_studio.library.history import move_history, take_snapshot
from skill_studio.running.setups import move_setup
from skill_studio.sharing.copies import move_installs, recorded_copies
from skill_studio.sharing.installing import make_link


def follow_rename(old: Path, new: Path) -> None:
    """Both are real paths. Call it once the folder has moved, and before the name in it is changed."""
    move_setup(old, new)
    move_installs(old, new)
    for copy in recorded_copies(new):
        if not copy.exists() and copy.resolve() == old:
            # Some agents want the folder named as the skill is.
            renamed = copy.with_name(new.name)
            make_link(new, copy)
            if not os.path.lexists(renamed):
                copy.rename(renamed)
                move_installs(copy, renamed)
    move_history(old, new)
    take_snapshot(new, "rename", note=old.name)
