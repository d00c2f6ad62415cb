"""Writes drafts of unsaved files while the user types, and brings them back after a crash."""

from PySide6.QtCore import QObject, QTimer

from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _
from skill_studio.library.drafts import Draft, Drafts, fingerprint
from skill_studio.library.files import TextFile
from skill_studio.ui.state.document import Document
from skill_studio.ui.state.workspace import Workspace

_EVERY_MS = 500


class DraftKeeper(QObject):
    def __init__(self, workspace: Workspace, parent: QObject) -> None:
        super().__init__(parent)
        self._workspace = workspace
        self._drafts = Drafts()
        self._changed: set[Document] = set()
        self._complained = False
        self._timer = QTimer(self, singleShot=True, interval=_EVERY_MS)
        self._timer.timeout.connect(self.write)
        workspace.edited.connect(self._note)
        workspace.state_changed.connect(self._note)
        workspace.saved.connect(self._drop)
        workspace.closed.connect(self._drop)

    def write(self) -> None:
        changed, self._changed = self._changed, set()
        for document in changed:
            if not document.dirty:
                self._drop(document)
                continue
            draft = Draft(
                document.skill, document.name, document.file.path, document.text, fingerprint(document.file.data)
            )
            try:
                self._drafts.keep(draft)
            except OSError as error:
                if not self._complained:
                    message = _("No draft can be kept against a crash: {cause}. Save your work soon.")
                    self._workspace.failed.emit(message.format(cause=cause(error)))
                self._complained = True

    def drop_all(self) -> None:
        for document in self._workspace.documents.values():
            self._drop(document)

    def recover(self) -> list[Document]:
        """Open abandoned drafts as unsaved edits. One whose file cannot be opened now waits for a later launch."""
        recovered = []
        for draft in self._drafts.take_abandoned():
            try:
                document = self._workspace.open(draft.skill, draft.name, if_missing=TextFile.of(draft.file, b""))
                document.change(document.text, draft.text)
            except StudioError:
                self._drafts.leave(draft.file)
                continue
            if document.file.path != draft.file or not document.dirty:
                self._drafts.drop(draft.file)
            if not document.dirty:
                continue
            if draft.file.exists() and fingerprint(document.file.data) != draft.based_on:
                # The file changed after the draft was made, so the user must choose between them.
                document.file = TextFile.of(document.file.path, b"")
            document.follow_disk()
            recovered.append(document)
        self.write()
        return recovered

    def _note(self, document: Document, _origin: object = None) -> None:
        self._changed.add(document)
        if not self._timer.isActive():
            self._timer.start()

    def _drop(self, document: Document) -> None:
        self._changed.discard(document)
        self._drafts.drop(document.file.path)
