"""The description as three questions."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFormLayout, QWidget

from skill_studio.app.i18n import _
from skill_studio.skill.description.questions import Piece, answers_in, pieces_of, with_answers
from skill_studio.ui.form.binding import Binding
from skill_studio.ui.form.inputs import GrowingText
from skill_studio.ui.widgets import label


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
        self._pieces: list[Piece] = []
        layout = QFormLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.setVerticalSpacing(5)
        self._boxes = question_boxes(layout, self._write)
        for box in self._boxes.values():
            box.use_history_of(binding)
        self.setFocusProxy(self._boxes["gives"])

    def load(self, description: str) -> None:
        self._pieces = pieces_of(description)
        for question, answer in answers_in(self._pieces).items():
            self._boxes[question].show_text(answer)

    def _write(self) -> None:
        answers = {question: box.value for question, box in self._boxes.items()}
        self._binding.write(("description",), with_answers(self._pieces, answers), is_keystroke=True)
        self.written.emit()
