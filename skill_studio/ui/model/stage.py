"""What rehearsing and comparing share: a window that stays open beside the editor, and asks before a command runs."""

import contextlib
import threading
from functools import partial
from pathlib import Path

from PySide6.QtGui import QFont, QResizeEvent, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QDialog, QFrame, QPlainTextEdit, QSizePolicy

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.llm.commands import Command
from skill_studio.llm.rehearsal import Step
from skill_studio.running.setups import allow_to_run, first_run_notice, untried_imports
from skill_studio.ui.model.desk import Desk
from skill_studio.ui.model.work_bar import WorkBar
from skill_studio.ui.theme import Theme, code_font
from skill_studio.ui.widgets import STRETCH, button, column, label, row


class StepsView(QPlainTextEdit):
    def __init__(self, theme: Theme, object_name: str) -> None:
        super().__init__()
        self._theme = theme
        self.setObjectName(object_name)
        self.setAccessibleName(_("Steps"))
        self.setProperty("look", "field")
        self.setReadOnly(True)
        self.setTabChangesFocus(True)

    def add_step(self, step: Step) -> None:
        tone = {"refused": "warning", "answer": "good"}.get(step.kind, "heading")
        self.add(step.title, spelt_out(step.words) or step.text, tone, step.kind in ("command", "output"))

    def add(self, title: str, text: str, tone: str, is_code: bool = False) -> None:
        heading, body, cursor = QTextCharFormat(), QTextCharFormat(), QTextCursor(self.document())
        heading.setFontWeight(QFont.Weight.Bold)
        heading.setForeground(self._theme.colour(tone))
        body.setFont(code_font() if is_code else self.font())
        cursor.movePosition(QTextCursor.MoveOperation.End)
        cursor.insertText(title if cursor.atStart() else f"\n\n{title}", heading)
        cursor.insertText(f"\n{text}" if text else "", body)
        self.setTextCursor(cursor)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.ensureCursorVisible()


def spelt_out(words: tuple[str, ...]) -> str:
    """An argument on each line, so that a whole sentence passed as one is seen to be one. Nothing is invisible."""
    shown = ("".join(sign if sign.isprintable() else ascii(sign)[1:-1] for sign in word) for word in words)
    return "\n".join(f"  {number}. {word}" if number else word for number, word in enumerate(shown))


class Stage(QDialog):
    def __init__(self, desk: Desk, title: str) -> None:
        super().__init__(desk.window)
        self.desk = desk
        self.bar = WorkBar()
        self._asking = threading.Lock()
        self._answered = threading.Event()
        self._is_allowed = False
        self._command: Command | None = None
        self._why = label(wrap=True)
        self._words = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._words.setObjectName("waiting_command")
        self._words.setAccessibleName(_("The command that waits"))
        self._words.setProperty("look", "field")
        self._words.setFont(code_font())
        answers = row(
            STRETCH,
            button(_("Don't run it"), partial(self._answer, False)),
            button(_("Run it"), partial(self._answer, True)),
        )
        self.question = QFrame()
        self.question.setProperty("look", "banner")
        self.question.setProperty("tone", "warning")
        self.question.setLayout(column(self._why, self._words, answers, margins=(10, 8, 10, 8), spacing=6))
        self.question.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.question.hide()
        self.setWindowTitle(title)
        self.resize(desk.window.size() * 0.8)
        self.finished.connect(self.bar.cancel)

    def unsaved_texts(self) -> dict[Path, str]:
        return {document.file.path: document.text for document in self.desk.workspace.unsaved()}

    def approve(self, command: Command) -> bool:
        """Call it from the work's thread, which waits here for the user."""
        with self._asking:
            self._answered.clear()
            self._is_allowed = False
            self.desk.background.post(partial(self._ask, command))
            while not self._answered.wait(0.05):
                if self.bar.progress and self.bar.progress.is_cancelled:
                    break
            return self._is_allowed

    def end_work(self) -> None:
        self.bar.follow(None)
        self.question.hide()

    def _ask(self, command: Command) -> None:
        self._command, owners = command, [command.skill.owner] if command.skill else []
        imported = untried_imports(owners)
        lines = [
            _("The model asks to run this, with your own permissions."),
            command.doubt,
            first_run_notice(imported) if imported else "",
        ]
        self._why.setText(f"{command.occasion}\n{' '.join(filter(None, lines))}".strip())
        self._words.setPlainText(spelt_out(command.words))
        self._words.setFixedHeight(self.fontMetrics().height() * min(len(command.words) + 2, 9))
        self.question.show()

    def _answer(self, is_allowed: bool) -> None:
        command = self._command
        if is_allowed and command and command.script and command.skill and command.skill.folder == command.skill.owner:
            with contextlib.suppress(StudioError):
                allow_to_run(command.skill.owner)
        self.question.hide()
        self._is_allowed = is_allowed
        self._answered.set()
