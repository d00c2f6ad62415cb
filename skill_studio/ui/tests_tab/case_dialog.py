"""Writing or changing one regression case."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtWidgets import QComboBox, QFormLayout, QPlainTextEdit, QSpinBox, QWidget

from skill_studio.app.i18n import _
from skill_studio.running.templates import join_arguments, split_arguments
from skill_studio.suites.cases import MATCHES, Case, validate
from skill_studio.ui.dialogs import Dialog
from skill_studio.ui.state.document import raw_text
from skill_studio.ui.theme import code_font
from skill_studio.ui.widgets import STRETCH, button, label, line_edit, row


class CaseDialog(Dialog):
    def __init__(self, parent: QWidget, title: str, case: Case, keep: Callable[[Case], object]) -> None:
        self._case = case
        self._name = line_edit(_("Name"), _("Optional"))
        self._input = line_edit(_("Input"), _("What goes into the command's box"), object_name="case_input")
        self._script = line_edit(_("Script"), _("Only if the skill has several"))
        self._args = line_edit(_("Arguments"), _("Only in place of SKILL.md's command"))
        self._stdin = _text_box(_("Standard input"), case.stdin, 2)
        self._expected = _text_box(_("Expected"), case.expected, 7)
        self._expected.setObjectName("expected")
        self._match = QComboBox()
        self._match.setAccessibleName(_("The output"))
        self._match.addItems(
            [_("is exactly this"), _("contains this"), _("matches this regular expression"), _("is this JSON")]
        )
        self._match.setCurrentIndex(MATCHES.index(case.match))
        self._status = QSpinBox(minimum=-(2**31), maximum=2**31 - 1, value=case.exit_status)
        self._status.setAccessibleName(_("Exit status"))
        self._status.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self._name.setText(case.name)
        self._input.setText(join_arguments(case.input) if isinstance(case.input, tuple) else case.input or "")
        self._script.setText(case.script)
        self._args.setText(join_arguments(case.args or ()))
        self._mark = button(_("Only the selected part must match"), self._keep_selection, look="small")
        self._mark.setEnabled(False)
        self._expected.copyAvailable.connect(self._mark.setEnabled)
        form = QFormLayout()
        for field in (self._input, self._match, self._expected):
            form.addRow(label(field.accessibleName()), field)
        form.addRow(label(), row(self._mark, STRETCH))
        for more in (self._name, self._script, self._args, self._stdin, self._status):
            form.addRow(label(more.accessibleName(), tone="muted"), more)
        super().__init__(parent, title, _("Save"), form, act=lambda: keep(self._typed()))
        self.setMinimumWidth(620)

    def _keep_selection(self) -> None:
        self._expected.setPlainText(self._expected.textCursor().selectedText().replace("\u2029", "\n"))
        self._match.setCurrentIndex(MATCHES.index("contains"))

    def _typed(self) -> Case:
        old, text = self._case, self._input.text()
        given = tuple(split_arguments(text)) if isinstance(old.input, tuple) else text or (old.input and None)
        case = replace(
            old,
            expected=raw_text(self._expected.document()),
            input=given,
            match=MATCHES[self._match.currentIndex()],
            name=self._name.text().strip(),
            script=self._script.text().strip(),
            args=tuple(split_arguments(self._args.text())) or (None if old.args else old.args),
            stdin=raw_text(self._stdin.document()),
            exit_status=self._status.value(),
        )
        validate(case)
        return case


def _text_box(name: str, text: str, lines: int) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True)
    box.setPlainText(text)
    box.setAccessibleName(name)
    box.setProperty("look", "field")
    box.setFont(code_font())
    box.setFixedHeight(box.fontMetrics().lineSpacing() * lines + 16)
    return box
