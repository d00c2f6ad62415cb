"""What happens when the studio itself goes wrong."""

import contextlib
import sys
from types import TracebackType

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from skill_studio.app.folders import data_folder
from skill_studio.app.i18n import _
from skill_studio.ui.dialogs import message_box
from skill_studio.ui.window import Window
from skill_studio.worker.messages import Failure


class Faults:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._seen: set[str] = set()
        window.link.replied.connect(self._on_reply)

    def on_exception(self, _kind: type[BaseException], error: BaseException, _traceback: TracebackType | None) -> None:
        import traceback

        self.report("".join(traceback.format_exception(error)))

    def _on_reply(self, reply: object) -> None:
        if isinstance(reply, Failure):
            self.report(reply.details)

    def report(self, details: str) -> None:
        if details in self._seen:
            return
        self._seen.add(details)
        print(details, file=sys.stderr)
        log = data_folder() / "errors.log"
        with contextlib.suppress(OSError):
            log.parent.mkdir(parents=True, exist_ok=True)
            with log.open("a", encoding="utf-8", errors="replace") as file:
                file.write(details + "\n")
        self._window.drafts.write()
        detail = _("Your unsaved work is kept as a draft. The details are in {path}.").format(path=log)
        box = message_box(self._window, QMessageBox.Icon.Warning, _("Something went wrong in the studio."), detail)
        box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        box.open()
