"""The few questions that have to be answered before anything else."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QLayout, QMessageBox, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _, ngettext
from skill_studio.ui.widgets import column, label, line_edit

_Button = QMessageBox.StandardButton
_MOST_LISTED = 8


def message_box(parent: QWidget | None, icon: QMessageBox.Icon, text: str, detail: str = "") -> QMessageBox:
    box = QMessageBox(parent)
    box.setWindowTitle("Skill Studio")
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setIcon(icon)
    # One text, because the informative text guesses at markup on some systems.
    box.setText(f"{text}\n\n{detail}" if detail else text)
    return box


def ask_to_save(parent: QWidget, names: Sequence[str]) -> bool | None:
    """True to save, False to give the changes up, None to go back."""
    question = ngettext("Save your changes to this file?", "Save your changes to these {count} files?", len(names))
    listed = "\n".join([*names[:_MOST_LISTED], *(["…"] if len(names) > _MOST_LISTED else [])])
    box = message_box(parent, QMessageBox.Icon.Question, question.format(count=len(names)), listed)
    box.setStandardButtons(_Button.Save | _Button.Discard | _Button.Cancel)
    box.setDefaultButton(_Button.Save)
    answer = box.exec()
    box.deleteLater()
    return {_Button.Save.value: True, _Button.Discard.value: False}.get(answer)


def confirm(parent: QWidget, question: str, detail: str, action: str) -> bool:
    box = message_box(parent, QMessageBox.Icon.Question, question, detail)
    go_on = box.addButton(action, QMessageBox.ButtonRole.AcceptRole)
    box.setDefaultButton(box.addButton(_Button.Cancel))
    box.exec()
    box.deleteLater()
    return box.clickedButton() is go_on


class Dialog(QDialog):
    """Some widgets above Cancel and one button. It stays open, with the reason, for as long as `act` refuses."""

    def __init__(
        self, parent: QWidget, title: str, verb: str, *parts: QWidget | QLayout, act: Callable[[], object] = bool
    ) -> None:
        super().__init__(parent)
        self._act = act
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        self._refusal = label(tone="error", wrap=True)
        self._refusal.hide()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.addButton(verb, QDialogButtonBox.ButtonRole.AcceptRole)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(*parts, self._refusal, buttons, margins=(16, 16, 16, 16), spacing=10))
        self.finished.connect(self.deleteLater)

    def make_room(self) -> None:
        """Qt does not grow a window for wrapped text."""
        if layout := self.layout():
            layout.activate()
            self.resize(self.width(), max(self.height(), layout.totalHeightForWidth(self.width())))

    def accept(self) -> None:
        try:
            self._act()
        except StudioError as error:
            self._refusal.setText(str(error))
            self._refusal.show()
            self.make_room()
        else:
            super().accept()


class NameDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, prompt: str, name: str, use: Callable[[str], object]) -> None:
        entry = line_edit(title)
        entry.setText(name)
        stem_start = name.rfind("/") + 1
        entry.setSelection(stem_start, len(name[stem_start:].rsplit(".", 1)[0]))
        super().__init__(parent, title, _("OK"), label(prompt, wrap=True), entry, act=lambda: use(entry.text()))


def show_about(parent: QWidget, version: str) -> None:
    detail = _("Edit, check, try and run Agent Skills. Nothing leaves this machine unless you ask for it.")
    box = message_box(parent, QMessageBox.Icon.NoIcon, f"Skill Studio {version}", detail)
    box.exec()
    box.deleteLater()
