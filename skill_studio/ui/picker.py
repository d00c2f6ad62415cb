"""Type a little, pick from a list: a command, a file by its name, or words in any file."""

import os
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QAction, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog, QTreeWidgetItem, QWidget

from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _, ngettext
from skill_studio.library.searching import Hit, closeness
from skill_studio.ui.state.worker_link import WorkerLink
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import column, label, line_edit, table
from skill_studio.worker import messages

Choice = tuple[str, str, Callable[[], object]]  # a text, a remark beside it, and what it does
_MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class _Picker(QDialog):
    def __init__(self, parent: QWidget, title: str, theme: Theme) -> None:
        super().__init__(parent)
        self._theme = theme
        self._choices: Sequence[Choice] = ()
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(self.fontMetrics().averageCharWidth() * 110, self.fontMetrics().height() * 26)
        self.entry = line_edit(title, title, object_name="picker_text")
        self._list, self._note = table("picks", _("Results"), "", ""), label(tone="muted")
        self._note.setObjectName("picker_note")
        self.setLayout(column(self.entry, self._list, self._note, margins=(12, 12, 12, 10)))
        self.entry.installEventFilter(self)
        self.entry.returnPressed.connect(self.enter)
        self._list.itemClicked.connect(self.pick)
        self._list.itemActivated.connect(self.pick)

    def offer(self, choices: Sequence[Choice], note: str = "") -> None:
        index = max(0, self._list.currentIndex().row()) if self._is_a_start_of(choices) else 0
        self._choices = choices
        self._list.clear()
        for text, remark, _action in choices:
            remark = self.fontMetrics().elidedText(remark, Qt.TextElideMode.ElideMiddle, self.width() * 2 // 5)
            QTreeWidgetItem(self._list, [text, remark]).setForeground(1, self._theme.colour("muted"))
        self._list.setCurrentIndex(self._list.model().index(index, 0))
        self._note.setText(note)

    def enter(self) -> None:
        self.pick()

    def pick(self) -> None:
        if self._list.currentItem() and self.isVisible():
            self.accept()
            # Once the window has the keyboard again, since some commands act on what has the focus.
            QTimer.singleShot(0, self.parent() or self, self._choices[self._list.currentIndex().row()][2])

    def eventFilter(self, _entry: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and event.key() in _MOVES:
            return QCoreApplication.sendEvent(self._list, event)
        return False

    def _is_a_start_of(self, choices: Sequence[Choice]) -> bool:
        return [each[:2] for each in self._choices] == [each[:2] for each in choices[: len(self._choices)]]


class Palette(_Picker):
    def __init__(self, parent: QWidget, theme: Theme, actions: Sequence[QAction]) -> None:
        super().__init__(parent, _("Find a command"), theme)
        self._actions = actions
        self.entry.textChanged.connect(self._filter)
        self._filter("")

    def _filter(self, typed: str) -> None:
        # The id is in English whatever the language, so it can be typed without an input method.
        scored = [(closeness(typed, f"{action.text()} {action.objectName()}"), action) for action in self._actions]
        found = sorted(((score, action) for score, action in scored if score is not None), key=lambda pair: pair[0])
        choices = [
            (each.text(), each.shortcut().toString(QKeySequence.SequenceFormat.NativeText), each.trigger)
            for _score, each in found
        ]
        self.offer(choices, "" if choices else _("Nothing found."))


class Finder(_Picker):
    def __init__(self, parent: QWidget, theme: Theme, link: WorkerLink, workspace: Workspace, in_text: bool) -> None:
        super().__init__(parent, _("Search in all skills' files") if in_text else _("Open a file by its name"), theme)
        self._link = link
        self._workspace = workspace
        self._asked = messages.Search("", in_text)
        self._is_answered = self._is_picked = False
        link.replied.connect(self._on_reply)
        self.entry.textChanged.connect(self._ask)
        self.finished.connect(lambda: link.send(messages.Search("", True)))
        self._ask("")

    def enter(self) -> None:
        """Enter that comes before the answer means that answer's first row, and not a stale one."""
        self._is_picked = not self._is_answered
        if not self._is_picked:
            self.pick()

    def _ask(self, typed: str) -> None:
        self._asked, self._is_answered, self._is_picked = self._asked._replace(text=typed), False, False
        self._note.setText(_("Searching…"))
        self._link.send(self._asked)

    def _on_reply(self, reply: object) -> None:
        if not isinstance(reply, messages.Hits) or reply.asked != self._asked:
            return
        count = len(reply.hits)
        note = (
            _("The first {count} are shown.")
            if reply.has_more
            else ngettext("{count} result", "{count} results", count)
        )
        note = _("Searching…") if not reply.is_final else note.format(count=count) if count else _("Nothing found.")
        namesakes = Counter(map(os.path.basename, {hit.skill for hit in reply.hits}))
        self.offer([self._choice(hit, namesakes) for hit in reply.hits], note if reply.asked.text else "")
        self._is_answered = True
        if self._is_picked:
            self.pick()

    def _choice(self, hit: Hit, namesakes: Counter[str]) -> Choice:
        skill = os.path.basename(hit.skill)
        skill = shorten(Path(hit.skill)) if namesakes[skill] > 1 else skill
        texts = (hit.excerpt, f"{skill}/{hit.file}:{hit.line}") if hit.span else (hit.file, skill)
        return *texts, partial(_open, self._workspace, hit)


def _open(workspace: Workspace, hit: Hit) -> None:
    workspace.show(Path(hit.skill), hit.file)
    if hit.span and workspace.document:
        workspace.reveal.emit(*hit.span)
