"""Simple or full: whether the window shows YAML, code and paths."""

from PySide6.QtCore import QObject, Signal

from skill_studio.app.settings import Settings


class Mode(QObject):
    changed = Signal()

    def __init__(self, settings: Settings, parent: QObject) -> None:
        super().__init__(parent)
        self.was_offered = bool(settings.mode)
        self._settings = settings
        settings.mode = settings.mode or "full"

    @property
    def is_simple(self) -> bool:
        return self._settings.mode == "simple"

    @property
    def asks_questions(self) -> bool:
        return self._settings.questions

    def choose(self, simple: bool) -> None:
        if simple != self.is_simple:
            self._settings.mode, self._settings.questions = "simple" if simple else "full", simple
            self.changed.emit()

    def toggle_questions(self) -> None:
        self._settings.questions = not self._settings.questions
        self.changed.emit()
