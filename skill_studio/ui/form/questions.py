"""The description as three questions."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFormLayout, QWidget

from skill_studio.app.i18n import _
from skill_studio.skill.description.questions import Questionnaire
from skill_studio.ui.form.binding import Binding
from skill_studio.ui.form.inputs import GrowingText
from skill_studio.ui.widgets import label

_STILL_HERE = (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason)


def question_boxes(layout: QFormLayout, on_edit: Callable[[], object]) -> dict[str, GrowingText]:
    wordings = {
        "gives": (_("What does it give?"), _("The one result, such as: a watering plan for a house plant")),
        "when": (_("When should it be used?"), _("In the user's words, such as: asks how often to water a plant")),
        "when_not": (_("When should it not?"), _("What is near but not its job, such as: lawns, or buying plants")),
    }
    boxes = {}
    for question, (title, hint) in wordings.items():
        boxes[question] = box = GrowingText(f"answer_{question}", title, hint, lines=(1, 3.4))
        box.edited.connect(on_edit)
        layout.addRow(label(title), box)
    return boxes


class Questions(QWidget):
    written = Signal()

    def __init__(self, binding: Binding) -> None:
        super().__init__()
        self._binding = binding
        self._answers = Questionnaire("")
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(5)
        self._boxes = question_boxes(layout, self._write)
        for box in self._boxes.values():
            box.use_history_of(binding)
            box.installEventFilter(self)
        self.setFocusProxy(self._boxes["gives"])

    def load(self, description: str) -> None:
        self._answers = Questionnaire(description)
        for question, box in self._boxes.items():
            box.show_text(self._answers.answer(question))

    def eventFilter(self, _box: QObject, event: QEvent) -> bool:
        """Once the user leaves a box, it shows the words that were added for them."""
        if isinstance(event, QFocusEvent) and event.lostFocus() and event.reason() not in _STILL_HERE:
            self.load(self._answers.description)
        return False

    def _write(self) -> None:
        for question, box in self._boxes.items():
            self._answers.set_answer(question, box.value)
        self._binding.write(("description",), self._answers.description, is_keystroke=True)
        self.written.emit()
