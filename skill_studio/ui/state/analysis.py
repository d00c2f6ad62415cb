"""Keeps the worker told of the text, and passes on only those answers that still hold."""

from PySide6.QtCore import QObject, QTimer, Signal

from skill_studio.ui.state.document import Document
from skill_studio.ui.state.worker_link import WorkerLink
from skill_studio.ui.state.workspace import Workspace
from skill_studio.worker import messages

_PAUSE_MS = 25


class Analysis(QObject):
    coloured = Signal(object)  # messages.Colours
    reported = Signal(object)  # messages.Report
    previewed = Signal(object)  # messages.Preview
    seen = Signal(object)  # messages.Seen
    planned = Signal(object)  # messages.RepairPlan
    answered = Signal(object)  # messages.Answer
    phrases_tried = Signal(object)  # messages.SavedPhrases

    def __init__(self, workspace: Workspace, link: WorkerLink, parent: QObject) -> None:
        super().__init__(parent)
        self.report: messages.Report | None = None  # the latest for the current skill
        self._workspace = workspace
        self.link = link
        self._revision = 0
        self._phrase = messages.Phrase("", "")
        self._view = "text", ("", "")
        self._untold: set[Document] = set()
        self._pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._pause.timeout.connect(self._tell)
        workspace.edited.connect(self._on_edit)
        workspace.state_changed.connect(self._on_edit)
        workspace.closed.connect(self._on_close)
        workspace.switched.connect(self._on_switch)
        link.replied.connect(self._on_reply)
        link.restarted.connect(self._tell_everything)

    @property
    def is_current(self) -> bool:
        """Whether the report's positions are those of the text as it is now."""
        return self.report is not None and self.report.revision == self._revision

    def try_phrase(self, phrase: str, target_id: str) -> None:
        self._phrase = messages.Phrase(phrase, target_id)
        self.link.send(self._phrase)

    def set_view(self, view: str, agent: tuple[str, str]) -> None:
        """Say which view of the file is open, so that the worker prepares only that."""
        changed, self._view = self._view != (view, agent), (view, agent)
        if changed and view != "text":
            self._tell()

    def plan_repairs(self, target_id: str) -> None:
        self._tell()
        self.link.send(messages.PlanRepairs(target_id))

    def ask_for_list(self) -> None:
        self._tell()
        self.link.send(messages.WantList())

    def _on_edit(self, document: Document, _origin: object = None) -> None:
        self._revision += 1
        self._untold.add(document)
        self._pause.start()

    def _on_close(self, document: Document) -> None:
        self._untold.discard(document)
        self.link.send(messages.Unsaved(document.skill, document.file.path, None))

    def _on_switch(self) -> None:
        self._revision += 1
        if self.report and self.report.skill != self._workspace.skill:
            self.report = None
        self._tell()

    def _tell(self) -> None:
        for document in list(self._untold):
            document.settle()
            self.link.send(
                messages.Unsaved(document.skill, document.file.path, document.text if document.dirty else None)
            )
        self._untold.clear()
        self._pause.stop()
        workspace = self._workspace
        text = workspace.document.text if workspace.document else None
        self.link.send(messages.Showing(self._revision, workspace.skill, workspace.file, text, *self._view))

    def _tell_everything(self) -> None:
        self._untold.update(self._workspace.unsaved())
        self._tell()
        self.link.send(self._phrase)

    def _on_reply(self, reply: object) -> None:
        match reply:
            case messages.Colours(revision=self._revision):
                self.coloured.emit(reply)
            case messages.Report(revision=self._revision):
                self.report = reply
                self.reported.emit(reply)
            case messages.Preview(revision=self._revision):
                self.previewed.emit(reply)
            case messages.Seen(revision=self._revision):
                self.seen.emit(reply)
            case messages.RepairPlan(revision=self._revision):
                self.planned.emit(reply)
            case messages.Answer() if reply.verdict.phrase == self._phrase.text:
                self.answered.emit(reply)
            case messages.SavedPhrases(skill=self._workspace.skill):
                self.phrases_tried.emit(reply)
