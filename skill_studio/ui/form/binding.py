"""The form's access to the text: it reads the frontmatter, and turns what is typed into edits."""

import time
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.hosts.fields import shape_at
from skill_studio.skill.fields import set_field
from skill_studio.skill.frontmatter import Frontmatter, read_frontmatter
from skill_studio.ui.state.document import Document
from skill_studio.ui.state.workspace import Workspace

FieldPath = tuple[str, ...]
_ONE_UNDO_STEP_SECONDS = 1.5


class Binding(QObject):
    changed = Signal()  # the frontmatter is not what the form last saw or wrote
    written = Signal()
    typing_ends = Signal()
    history_requested = Signal(bool)  # True for redo

    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self.head: tuple[str, Frontmatter] = ("", Frontmatter())
        self._workspace = workspace
        self._typing_in: FieldPath | None = None
        self._before_typing = ""
        self._last_write = 0.0
        workspace.switched.connect(self._reload)
        workspace.typing_ends.connect(self.typing_ends)
        workspace.edited.connect(self._on_edit)

    @property
    def document(self) -> Document | None:
        return self._workspace.document if self._workspace.shows_skill_file else None

    def write(
        self, path: FieldPath, typed: str | tuple[str, ...], *, is_keystroke: bool = False, from_form: bool = True
    ) -> None:
        """Each keystroke is applied to the text as it was before the typing began.

        A half-typed value may need quotation marks that the finished one does not, and an emptied field would
        otherwise lose its place in the file.
        """
        if not (document := self.document):
            return
        current = document.head[0]
        continues = is_keystroke and path == self._typing_in
        if not continues:
            self._before_typing = current
        self._typing_in = path if is_keystroke else None
        join = continues and time.monotonic() - self._last_write < _ONE_UNDO_STEP_SECONDS
        try:
            shape = shape_at(read_frontmatter(self._before_typing), path)
            document.change(current, set_field(self._before_typing, path, shape, typed), self, join=join)
        except StudioError as error:
            self._workspace.failed.emit(str(error))
            self._reload()
            return
        self._last_write = time.monotonic() if document.head[0] != current else self._last_write * continues
        self.head = document.head
        (self.written if from_form else self.changed).emit()

    def reword(self, skill: Path, before: str, after: str) -> None:
        """Give a skill another description, unless it has changed since that was worked out."""
        self._workspace.show(skill)
        if self.head[1].text("description").strip() == before:
            self.write(("description",), after, from_form=False)
        else:
            self._workspace.failed.emit(_("The text has changed since this fix was offered. Try again."))

    def eventFilter(self, _field: QObject, event: QEvent) -> bool:
        """A field's undo is the file's undo."""
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            redo = event.matches(QKeySequence.StandardKey.Redo)
            if redo or event.matches(QKeySequence.StandardKey.Undo):
                self.history_requested.emit(redo)
                return True
        return False

    def _on_edit(self, document: Document, origin: object) -> None:
        if document is self.document and origin is not self:
            self._typing_in = None
            if document.head is not self.head and document.head != self.head:
                self._reload()

    def _reload(self) -> None:
        self._typing_in = None
        self.head = self.document.head if self.document else ("", Frontmatter())
        self.changed.emit()
