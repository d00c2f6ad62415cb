"""The word that comes before the first run of an imported skill."""

import contextlib
from collections.abc import Iterable
from pathlib import Path

from PySide6.QtWidgets import QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.running.setups import allow_to_run, first_run_notice, untried_imports
from skill_studio.ui.dialogs import confirm


def may_run(parent: QWidget, skills: Iterable[Path]) -> bool:
    wanted = list(skills)
    imported = untried_imports(wanted)
    if imported and not confirm(
        parent, first_run_notice(imported), _("Go on only if you trust where it came from."), _("Run")
    ):
        return False
    # Running a whole library's cases is no word on each of its skills.
    for skill in wanted if len(wanted) == 1 else imported:
        with contextlib.suppress(StudioError):
            allow_to_run(skill)
    return True
