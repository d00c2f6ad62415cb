"""What every use of a model starts from: the connection, the list of skills, and a thread that can be cancelled."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress
from skill_studio.hosts.listing import Listing
from skill_studio.hosts.targets import all_targets
from skill_studio.llm.catalogue import Catalogue
from skill_studio.llm.connections import Connection, saved_connection, with_key
from skill_studio.llm.model import Model
from skill_studio.ui.dialogs import confirm
from skill_studio.ui.model.connection_dialog import ConnectionDialog
from skill_studio.ui.notices import Notices
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.background import Background
from skill_studio.ui.state.workspace import Workspace
from skill_studio.worker import messages

Answer = TypeVar("Answer")


class Desk(QObject):
    changed = Signal()  # the connection, or a description in the list

    def __init__(self, window: QWidget, workspace: Workspace, analysis: Analysis, notices: Notices) -> None:
        super().__init__(window)
        self.window = window
        self.workspace = workspace
        self.notices = notices
        self.background = Background(self)
        self.connection = saved_connection()
        self._stamp = 0
        self._analysis = analysis
        self._awaiting: Callable[[Connection, Catalogue], object] | None = None
        self._under_way: set[Progress] = set()
        analysis.link.replied.connect(self._on_reply)

    @property
    def stamp(self) -> object:
        """A result holds only while this is what it was when the result was asked for."""
        return self._stamp, self.connection

    def set_up(self) -> None:
        ConnectionDialog(self.window, self.notices.tell).exec()
        self.connection = saved_connection()
        self.changed.emit()

    def prepare(self, then: Callable[[Connection, Catalogue], object]) -> None:
        """Calls `then` once there is a connection, and the list as it is on screen."""
        if not self.connection:
            self.set_up()
        if self.connection:
            self._awaiting = then
            self._analysis.ask_for_list()

    def own_listing(self, catalogue: Catalogue) -> Listing:
        if listing := catalogue.listings.get(catalogue.favoured):
            return listing
        raise StudioError(
            _("An agent would not be offered this skill: it is manual-only, refused, or has no description.")
        )

    def agreed(self, announcement: str, parent: QWidget | None = None) -> bool:
        return confirm(parent or self.window, announcement, "", _("Send"))

    def start(
        self, connection: Connection, work: Callable[[Model], Answer], ended: Callable[[Answer | None, str], object]
    ) -> Progress:
        """`ended` is given the answer and what it cost, or None and why there is none."""
        progress = Progress()
        self._under_way.add(progress)

        def run() -> tuple[Answer, str]:
            model = Model(with_key(connection), progress)
            return work(model), model.usage

        def end(answer: Answer | None, text: str) -> None:
            self._under_way.discard(progress)
            ended(answer, text)

        self.background.do(run, lambda found: end(*found), lambda reason: end(None, reason))
        return progress

    def shut_down(self) -> None:
        for progress in self._under_way:
            progress.cancel()
        self.background.close()

    def _on_reply(self, reply: object) -> None:
        if isinstance(reply, messages.ListStamp | messages.SkillList) and reply.stamp != self._stamp:
            self._stamp = reply.stamp
            self.changed.emit()
        if isinstance(reply, messages.SkillList) and (then := self._awaiting) and (connection := self.connection):
            self._awaiting = None
            own = next((each.name for each in reply.listings if each.folder == self.workspace.skill), "")
            catalogue = Catalogue(reply.listings, all_targets().get(reply.target_id), own)
            # Not from here: a dialog would hold up the worker's other replies.
            self.background.post(lambda: self._guarded(then, connection, catalogue))

    def _guarded(
        self, then: Callable[[Connection, Catalogue], object], connection: Connection, catalogue: Catalogue
    ) -> None:
        with self.notices.guard():
            then(connection, catalogue)
