"""Starting Qt and the window."""

import gc
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import (
    QEvent,
    QLibraryInfo,
    QLocale,
    QMessageLogContext,
    QSocketNotifier,
    QTimer,
    QtMsgType,
    QTranslator,
    qInstallMessageHandler,
)
from PySide6.QtWidgets import QApplication

from skill_studio.app.folders import demo_folder
from skill_studio.app.i18n import LANGUAGE_VARIABLE, LANGUAGES, _, language, language_for, speak
from skill_studio.app.settings import Settings, load_settings
from skill_studio.ui.faults import Faults
from skill_studio.ui.window import Window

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
        faults = Faults(window)
        sys.excepthook = faults.on_exception
        window.started.connect(partial(_leave_on_signals, window))
        window.showMaximized() if demo_folder() else window.show()
        # What exists now lasts for good, and walking it again would make each full collection a stall.
        gc.freeze()
        gc.enable()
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

        folders, settings.layout = [stock_demo()], {}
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
    application.setDesktopFileName("skill-studio")
    application.setStyle("Fusion")
    font = application.font()
    if sys.platform != "darwin" and 0 < font.pointSizeF() < _LEAST_POINT_SIZE:
        font.setPointSizeF(_LEAST_POINT_SIZE)
        application.setFont(font)
    return application


def _leave_on_signals(window: Window) -> None:
    """Ctrl+C or a logout ends the script and keeps the drafts. The socket wakes Python while Qt waits."""
    import signal
    import socket

    def leave() -> None:
        window.shut_down()
        QApplication.exit(130)

    def let_go() -> None:
        signal.set_wakeup_fd(-1)
        notifier.setEnabled(False)
        reader.close()
        writer.close()

    reader, writer = socket.socketpair()
    writer.setblocking(False)
    signal.set_wakeup_fd(writer.fileno())
    notifier = QSocketNotifier(reader.fileno(), QSocketNotifier.Type.Read, window)
    notifier.activated.connect(lambda: reader.recv(64))
    window.closing.connect(let_go)
    for name in ("SIGINT", "SIGTERM", "SIGHUP"):
        if hasattr(signal, name):
            # Not from the handler itself, which may have interrupted anything.
            signal.signal(getattr(signal, name), lambda *_signal: QTimer.singleShot(0, window, leave))
