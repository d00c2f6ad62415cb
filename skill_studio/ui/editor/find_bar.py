"""Find and replace in the current file."""

import re
from bisect import bisect_left

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QWidget

from skill_studio.app.i18n import _, ngettext
from skill_studio.ui.editor.text_editor import TextEditor
from skill_studio.ui.widgets import button, column, frame, label, line_edit, row

_MARKED_AROUND = 150


class FindBar(QFrame):
    def __init__(self, editor: TextEditor) -> None:
        super().__init__()
        self._editor = editor
        self._sought = line_edit(_("Find"), _("Find"), object_name="find")
        self._replacement = line_edit(_("Replace with"), _("Replace with"), object_name="replacement")
        self._match_case = button("Aa", self._search_from_here, look="quiet", name=_("Match case"))
        self._whole_words = button(_("Word"), self._search_from_here, look="quiet", name=_("Whole words only"))
        for option in (self._match_case, self._whole_words):
            option.setCheckable(True)
        self._count = label(tone="muted")
        self._count.setObjectName("found")
        finding = row(
            self._sought,
            self._count,
            self._match_case,
            self._whole_words,
            button("↑", lambda: self.find_next(backwards=True), look="quiet", name=_("Previous match")),
            button("↓", self.find_next, look="quiet", name=_("Next match")),
            button("×", self.dismiss, look="quiet", name=_("Close the search")),
            spacing=4,
        )
        replace_buttons = button(_("Replace"), self._replace), button(_("Replace all"), self._replace_all)
        self._replacing = frame("", row(self._replacement, *replace_buttons, spacing=4))
        self.setProperty("look", "tabs")
        self.setLayout(column(finding, self._replacing, margins=(16, 6, 10, 6), spacing=4))
        QWidget.setTabOrder(self._sought, self._replacement)
        self._sought.textChanged.connect(self._search_from_here)
        self._recount = QTimer(self, singleShot=True, interval=60)
        self._recount.timeout.connect(lambda: self._mark(self._matches()))
        self.hide()

    def open(self, replacing: bool) -> None:
        selected = self._editor.textCursor().selectedText()
        self._replacing.setVisible(replacing and not self._editor.isReadOnly())
        self.show()
        if selected and "\u2029" not in selected:
            self._sought.setText(selected)
        self._sought.selectAll()
        self._sought.setFocus()
        self._mark(self._matches())

    def dismiss(self) -> None:
        self.hide()
        self._editor.marks.set_found([])
        self._editor.setFocus()

    def text_changed(self) -> None:
        if self.isVisible():
            self._recount.start()

    def find_next(self, backwards: bool = False) -> None:
        if not self._sought.text():
            self.open(replacing=False)
            return
        start, end = self._selection()
        self._go(start if backwards else end, -1 if backwards else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self.dismiss()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._replacement.hasFocus():
            self._replace()
        else:
            self.find_next(backwards=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))

    def _pattern(self) -> re.Pattern[str]:
        sought = re.escape(self._sought.text())
        whole = rf"(?<!\w){sought}(?!\w)" if self._whole_words.isChecked() else sought
        return re.compile(whole, re.NOFLAG if self._match_case.isChecked() else re.IGNORECASE)

    def _matches(self) -> list[tuple[int, int]]:
        document = self._editor.shown
        return (
            [match.span() for match in self._pattern().finditer(document.text)]
            if document and self._sought.text()
            else []
        )

    def _selection(self) -> tuple[int, int]:
        cursor, document = self._editor.textCursor(), self._editor.shown
        if document is None:
            return 0, 0
        return document.positions.from_qt(cursor.selectionStart()), document.positions.from_qt(cursor.selectionEnd())

    def _search_from_here(self) -> None:
        self._go(self._selection()[0], 0)

    def _go(self, offset: int, step: int) -> None:
        if matches := self._matches():
            self._editor.select(*matches[(bisect_left(matches, (offset, 0)) + step) % len(matches)])
        self._mark(matches)

    def _mark(self, matches: list[tuple[int, int]]) -> None:
        document = self._editor.shown
        if document and self._replacing.isVisible() and matches and matches[0][0] < document.head[1].body_start:
            # What is about to be replaced must be in view.
            self._editor.fold.unfold()
        selection = self._selection()
        index = bisect_left(matches, selection)
        if matches[index : index + 1] == [selection]:
            text = _("{number:,} of {count:,}")
        else:
            text = ngettext("{count:,} match", "{count:,} matches", len(matches))
        self._count.setText(text.format(number=index + 1, count=len(matches)) if self._sought.text() else "")
        self._editor.marks.set_found(matches[max(0, index - _MARKED_AROUND) :] if self.isVisible() else [])

    def _replace(self) -> None:
        if self._selection() in self._matches() and not self._editor.isReadOnly():
            cursor = self._editor.textCursor()
            cursor.beginEditBlock()
            cursor.insertText(self._replacement.text())
            cursor.endEditBlock()
        self.find_next()

    def _replace_all(self) -> None:
        if (document := self._editor.shown) and self._sought.text() and not self._editor.isReadOnly():
            replacement = self._replacement.text()
            text, count = self._pattern().subn(lambda _match: replacement, document.text)
            document.change(document.text, text)
            self._recount.stop()
            self._editor.marks.set_found([])
            self._count.setText(_("{count:,} replaced").format(count=count))
