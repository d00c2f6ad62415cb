import gc
from itertools import takewhile

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt, QTimer
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QWidget

from skill_studio.app.i18n import language
from skill_studio.app.settings import load_settings
from skill_studio.ui.application import new_window, start_qt


class Studio:
    """A real window, used as a person would use it."""

    def __init__(self, qtbot, folders):
        self.qtbot = qtbot
        self.window = new_window(load_settings(), list(folders), language())
        self.window.show()
        self.window.activateWindow()
        self.wait(lambda: self.window.isActiveWindow() and self.window.library.contents)
        self.settle()

    def __getattr__(self, name):
        return self.widget(name)

    def widget(self, name):
        """The newest widget with this object name."""
        return self.window.findChildren(QWidget, name)[-1]

    @property
    def text(self):
        return self.window.workspace.document.text

    def wait(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=20_000)

    def settle(self):
        self.wait(lambda: self.window.analysis.is_current or not self.window.workspace.skill)

    def skill_rows(self):
        groups = [self.tree.topLevelItem(index) for index in range(self.tree.topLevelItemCount())]
        return [group.child(index) for group in groups for index in range(group.childCount())]

    def listed(self):
        return [row.text(0) for row in self.skill_rows() if not row.isHidden()]

    def row(self, skill, file=None):
        row = next(row for row in self.skill_rows() if row.skill.name == skill)
        return next(row.child(n) for n in range(row.childCount()) if row.child(n).text(0) == file) if file else row

    def pick(self, skill, file=None):
        for name in dict.fromkeys([None, file]):
            self.tree.scrollToItem(self.row(skill, name))
            point = self.tree.visualItemRect(self.row(skill, name)).center()
            QTest.mouseClick(self.tree.viewport(), Qt.MouseButton.LeftButton, pos=point)
        self.settle()

    def press(self, *keys):
        for key in keys:
            combination = QKeySequence(key)[0]
            target = QApplication.activePopupWidget() or self.window.focusWidget()
            QTest.keyClick(target, combination.key(), combination.keyboardModifiers())
            QApplication.processEvents()

    def type(self, widget, text, replace=False):
        widget.setFocus()
        if replace:
            widget.selectAll()
        QTest.keyClicks(widget, text)

    def click(self, text):
        buttons = (QApplication.activeModalWidget() or self.window).findChildren(QAbstractButton)
        button = next(each for each in buttons if each.isVisible() and text in (each.text(), each.accessibleName()))
        QTest.mouseClick(button, Qt.MouseButton.LeftButton)

    def do(self, command):
        self.window.commands.refresh()
        assert self.window.commands[command].isEnabled()
        self.window.commands[command].trigger()
        self.window.activateWindow()
        self.wait(self.window.isActiveWindow)

    def answer(self, button, text=None):
        """Answer the dialog that the next action opens."""

        def respond(dialog):
            if text is not None:
                dialog.findChild(QLineEdit).setText(text)
            wanted = button if isinstance(button, tuple) else (button,)
            next(
                each for each in dialog.findChildren(QAbstractButton) if each.text().replace("&", "") in wanted
            ).click()

        self.in_dialog(respond)

    def in_dialog(self, act):
        """Do `act` in the dialog that the next action opens, past any progress bar. A failure closes it."""
        earlier = QApplication.activeModalWidget()

        def respond():
            dialog = QApplication.activeModalWidget()
            if dialog in (None, earlier) or type(dialog).__name__ == "_Waiting":
                QTimer.singleShot(10, self.window, respond)
                return
            try:
                act(dialog)
            except BaseException:
                dialog.reject()
                raise

        QTimer.singleShot(0, self.window, respond)

    def problems_shown(self):
        """Errors and warnings: the rows above the suggestions."""
        self.settle()
        rows = [self.problems.item(index).text() for index in range(self.problems.count())]
        return list(takewhile(lambda text: text[0] not in "▸▾", rows))


@pytest.fixture
def launch(qtbot):
    start_qt()
    studios = []

    def open_studio(*folders):
        studios.append(Studio(qtbot, folders))
        return studios[-1]

    yield open_studio
    for studio in studios:
        studio.window.shut_down()
        studio.window.hide()
        studio.window.deleteLater()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
