"""The bottom line: whether all is saved, what the skill costs, and where the cursor is."""

from PySide6.QtWidgets import QStatusBar

from skill_studio.app.i18n import _, ngettext
from skill_studio.ui.editor.keys import text_before
from skill_studio.ui.editor.text_editor import TextEditor
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.widgets import label, tooltip

_LINE_ENDS = {"\n": "", "\r\n": "CRLF", "\r": "CR"}


class StatusBar(QStatusBar):
    def __init__(self, workspace: Workspace, analysis: Analysis, editor: TextEditor, mode: Mode) -> None:
        super().__init__()
        self._mode = mode
        self._workspace = workspace
        self._analysis = analysis
        self._editor = editor
        self.setSizeGripEnabled(False)
        self._saving, self._costs, self._form, self._place = (label(tone="muted") for _index in range(4))
        self._saving.setObjectName("save_state")
        self._costs.setToolTip(
            tooltip(_("The name and description are always loaded; the instructions only once the skill is picked."))
        )
        # A label that changed width at each keystroke would lay the whole window out again.
        self._place.setFixedSize(
            self.fontMetrics().horizontalAdvance(_place(99_999, 999)) + 24, self.fontMetrics().height() + 2
        )
        self.addWidget(self._saving, 1)
        for part in (self._costs, self._form, self._place):
            self.addPermanentWidget(part)
        workspace.state_changed.connect(self._show_file)
        workspace.switched.connect(self._show_file)
        mode.changed.connect(self._show_file)
        analysis.reported.connect(self._show_costs)
        editor.cursorPositionChanged.connect(self._show_place)

    def _show_file(self) -> None:
        document, unsaved = self._workspace.document, self._workspace.unsaved()
        if unsaved and unsaved != [document]:
            state = ngettext("Unsaved changes in {count} other file", "Unsaved changes in {count} files", len(unsaved))
        else:
            state = _("Unsaved changes") if unsaved else _("All changes saved") if document else ""
        self._saving.setText(state.format(count=len(unsaved)))
        notes = []
        if document:
            stored = document.file.stored
            notes = [f"{stored.encoding.upper()} BOM" if stored.bom else "", _LINE_ENDS[stored.usual_line_end]]
        self._form.setText(" · ".join(filter(None, notes)))
        self._form.setVisible(any(notes) and not self._mode.is_simple)
        for part in (self._costs, self._place):
            part.setVisible(not self._mode.is_simple)
        self._show_place()
        if not self._workspace.skill:
            self._costs.clear()

    def _show_costs(self) -> None:
        if report := self._analysis.report:
            text = _("Tokens: always loaded ≈ {always:,}     on use ≈ {on_use:,}     on demand ≈ {on_demand:,}")
            self._costs.setText(text.format(**vars(report.costs)))

    def _show_place(self) -> None:
        cursor = self._editor.textCursor()
        self._place.setText(
            _place(cursor.blockNumber() + 1, len(text_before(cursor)) + 1) if self._editor.shown else ""
        )


def _place(line: int, column: int) -> str:
    return _("Ln {line}, Col {column}").format(line=line, column=column)
