"""The tab that shows a skill as one agent's model is given it."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Signal
from PySide6.QtGui import QFont, QTextCharFormat, QTextCursor
from PySide6.QtWidgets import QComboBox, QFrame, QPlainTextEdit, QWidget

from skill_studio.app import limits
from skill_studio.app.i18n import _
from skill_studio.hosts.targets import Target, all_targets
from skill_studio.ui.theme import Theme, code_font
from skill_studio.ui.widgets import column, line_edit, row

if TYPE_CHECKING:
    from skill_studio.checks.agent_view import AgentView


class AgentPage(QWidget):
    choice_changed = Signal()

    def __init__(self, theme: Theme) -> None:
        super().__init__()
        self._theme = theme
        self._view: AgentView | None = None
        self._offered_first: Sequence[Target] = ()
        self._target = QComboBox()
        self._target.setObjectName("agent")
        self._target.setAccessibleName(_("Agent"))
        self._arguments = line_edit(_("Sample arguments"), _("Sample arguments: what the user types after /name"))
        self._arguments.setObjectName("sample_arguments")
        self._text = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._text.setObjectName("agent_view")
        self._text.setAccessibleName(_("What the agent sees"))
        self._text.setFrameShape(QFrame.Shape.NoFrame)
        self._text.setFont(code_font())
        self._text.setUndoRedoEnabled(False)
        self.setLayout(
            column(row(self._target, self._arguments, margins=(4, 0, 16, 0)), self._text, margins=(16, 8, 0, 0))
        )
        self.setFocusProxy(self._target)
        self._target.currentIndexChanged.connect(self.choice_changed)
        self._arguments.textChanged.connect(self.choice_changed)
        theme.changed.connect(self._write)

    @property
    def choice(self) -> tuple[str, str]:
        """The target's id, and the arguments."""
        return self._target.currentData() or "spec", self._arguments.text()

    def offer(self, chosen: Sequence[Target]) -> None:
        """The skill's own agents come first."""
        if chosen != self._offered_first:
            self._offered_first = chosen
            with QSignalBlocker(self._target):
                self._target.clear()
                for target in dict.fromkeys(
                    [*(each for each in chosen if each.id != "spec"), *chosen, *all_targets().values()]
                ):
                    self._target.addItem(target.title, target.id)

    def show_view(self, view: "AgentView") -> None:
        if view != self._view:
            self._view = view
            self._write()

    def _write(self) -> None:
        if not (view := self._view):
            return
        heading, note, filled, plain = (QTextCharFormat() for _index in range(4))
        heading.setFontFamilies([self.font().family()])
        heading.setFontWeight(QFont.Weight.Bold)
        heading.setForeground(self._theme.colour("heading"))
        note.setFontFamilies([self.font().family()])
        note.setForeground(self._theme.colour("warning"))
        filled.setBackground(self._theme.colour("found"))
        scroll = self._text.verticalScrollBar().value()
        self._text.clear()
        cursor = QTextCursor(self._text.document())
        cursor.beginEditBlock()
        cursor.insertText(
            _("Always, in its list of skills · about {count:,} tokens").format(count=view.entry_tokens), heading
        )
        cursor.insertText(f"\n{view.entry}" if view.entry else "", plain)
        cursor.insertText("".join(f"\n{text}" for text in view.notes), note)
        cursor.insertText("\n\n" + _("On demand, when the instructions lead there"), heading)
        files = [_("{file} · about {count:,} tokens").format(file=file, count=tokens) for file, tokens in view.files]
        cursor.insertText("\n" + ("\n".join(files) or _("No files. A script costs only what it prints.")), plain)
        cursor.insertText(
            "\n\n" + _("Once it picks the skill · about {count:,} tokens").format(count=view.body_tokens) + "\n",
            heading,
        )
        room = limits.PREVIEW_CHARACTERS
        for text, is_filled in view.body:
            cursor.insertText(text[: max(0, room)], filled if is_filled else plain)
            room -= len(text)
        cursor.insertText("…" if room < 0 else "", note)
        cursor.endEditBlock()
        self._text.moveCursor(QTextCursor.MoveOperation.Start)
        self._text.verticalScrollBar().setValue(scroll)
