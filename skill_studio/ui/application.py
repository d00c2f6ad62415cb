"""Starting Qt and the window, and what happens when the studio itself goes wrong."""

import contextlib
import gc
import os
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import (
    QEvent,
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QSocketNotifier,
    Qt,
    QtMsgType,
    QTranslator,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication, QMessageBox

from skill_studio.app.folders import data_folder, demo_folder
from skill_studio.app.i18n import LANGUAGE_VARIABLE, LANGUAGES, _, language, language_for, speak
from skill_studio.app.settings import Settings, load_settings
from skill_studio.ui.dialogs import message_box
from skill_studio.ui.window import Window
from skill_studio.worker.messages import Failure

_LEAST_POINT_SIZE = 10
_DEMO_SCALE = 1.3


def open_window(folders: Sequence[Path], explain_failed_start: Callable[[], str]) -> int:
    application, settings = start_qt(explain_failed_start), load_settings()
    system_language = language_for(os.environ.get(LANGUAGE_VARIABLE) or QLocale.system().uiLanguages()[0])
    if demo_folder():
        font = application.font()
        font.setPointSizeF(font.pointSizeF() * _DEMO_SCALE)
        application.setFont(font)
    while True:
        window = new_window(settings, folders, system_language)
        faults = _Faults(window)
        sys.excepthook = faults.on_exception
        window.link.replied.connect(faults.on_reply)
        window.showMaximized() if demo_folder() else window.show()
        # What exists now lasts for good, and walking it again would make each full collection a stall.
        gc.freeze()
        gc.enable()
        with _leaving_on_signals(window):
            status = application.exec()
        if not window.wants_reopening:
            return status
        folders = []
        window.deleteLater()
        application.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def new_window(settings: Settings, folders: Sequence[Path], system_language: str) -> Window:
    speak(settings.language if settings.language in LANGUAGES else system_language)
    # Qt's own texts: standard buttons, file dialogs, the menus of text fields.
    translator = QTranslator()
    if language() != "en" and translator.load(
        f"qtbase_{language()}", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)
    ):
        QApplication.installTranslator(translator)
    if demo_folder():
        from skill_studio.library.demo import stock_demo

        folders = [stock_demo()]
        settings.folders, settings.closed_folders, settings.mode, settings.questions = [], [], "simple", False
    window = Window(settings, folders)
    translator.setParent(window)
    return window


def start_qt(explain_failed_start: Callable[[], str] = str) -> QApplication:
    def on_message(kind: QtMsgType, _context: QMessageLogContext, message: str) -> None:
        print(message, file=sys.stderr)
        # Qt is about to abort, with a core dump and no word on what to install.
        if kind == QtMsgType.QtFatalMsg:
            print(f"\nskill-studio: {explain_failed_start() or _('The window could not be opened.')}", file=sys.stderr)
            os._exit(2)

    application = QApplication.instance()
    if not isinstance(application, QApplication):
        qInstallMessageHandler(on_message)
        application = QApplication(["skill-studio"])
        qInstallMessageHandler(None)
    application.setApplicationName("Skill Studio")
    application.setStyle("Fusion")
    font = application.font()
    if sys.platform != "darwin" and 0 < font.pointSizeF() < _LEAST_POINT_SIZE:
        font.setPointSizeF(_LEAST_POINT_SIZE)
        application.setFont(font)
    return application


@contextlib.contextmanager
def _leaving_on_signals(window: Window) -> Iterator[None]:
    """Ctrl+C or a logout ends the script and keeps the drafts. The socket wakes Python while Qt waits."""

    def leave(*_signal: object) -> None:
        window.shut_down()
        QApplication.exit(130)

    import socket

    reader, writer = socket.socketpair()
    with reader, writer:
        writer.setblocking(False)
        signal.set_wakeup_fd(writer.fileno())
        notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read, window)
        notifier.activated.connect(lambda: reader.recv(64))
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), leave)
        yield
        notifier.setEnabled(False)
        signal.set_wakeup_fd(-1)


class _Faults:
    def __init__(self, window: Window) -> None:
        self._window = window
        self._seen: set[str] = set()

    def on_exception(self, _kind: type[BaseException], error: BaseException, _traceback: TracebackType | None) -> None:
        import traceback

        self.report("".join(traceback.format_exception(error)))

    def on_reply(self, reply: object) -> None:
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
