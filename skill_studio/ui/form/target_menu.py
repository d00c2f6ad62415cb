"""The button that chooses where a skill must work."""

from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QPushButton

from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _
from skill_studio.hosts.targets import Target, all_targets, is_installed
from skill_studio.library.preferences import Preferences, choose_targets, preferences_for
from skill_studio.ui.notices import Notices
from skill_studio.ui.widgets import tooltip, without_mnemonic


class TargetMenu(QPushButton):
    chosen = Signal(Path)  # the file that now holds the choice

    def __init__(self, notices: Notices) -> None:
        super().__init__(_("Targets"))
        self.setObjectName("targets")
        self.setProperty("look", "chip")
        self.setProperty("menu", True)
        self._notices = notices
        self._preferences: Preferences | None = None
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill)
        self.setMenu(self._menu)

    @property
    def targets(self) -> tuple[Target, ...]:
        return self._preferences.targets if self._preferences else ()

    def load(self, skill: Path) -> None:
        old, self._preferences = self._preferences, preferences_for(skill.parent)
        if self._preferences.trouble and self._preferences != old:
            self._notices.tell(self._preferences.trouble, "warning")
        names = _(", ").join(_(target.label) for target in self.targets)
        self.setToolTip(tooltip(_("The skill is checked for {names}.").format(names=names)))

    def _fill(self) -> None:
        assert self._preferences
        self._menu.clear()
        heading = _("Skills in {folder} must work in").format(folder=Path(shorten(self._preferences.file.parent)).name)
        self._menu.addAction(without_mnemonic(heading)).setEnabled(False)
        for target in sorted(all_targets().values(), key=lambda target: not is_installed(target)):
            action = self._menu.addAction(target.title)
            action.setCheckable(True)
            action.setChecked(target in self.targets)
            action.setEnabled(self.targets != (target,))
            others = tuple(other.id for other in self.targets if other is not target)
            action.triggered.connect(lambda on, ids=others, own=target.id: self._choose((*ids, own) if on else ids))
        if self._preferences.chosen:
            self._menu.addSeparator()
            self._menu.addAction(_("Use the default targets")).triggered.connect(lambda: self._choose(()))

    def _choose(self, target_ids: tuple[str, ...]) -> None:
        assert self._preferences
        with self._notices.guard():
            choose_targets(self._preferences.file, target_ids)
            self.chosen.emit(self._preferences.file)
