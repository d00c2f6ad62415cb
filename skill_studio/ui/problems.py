"""The list of the current skill's problems. Choosing one jumps to its place."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget

from skill_studio.app.i18n import _
from skill_studio.checks.findings import Finding, Severity
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import label, tooltip

_ICONS = {Severity.ERROR: "close-circle", Severity.WARNING: "alert", Severity.HINT: "lightbulb-outline"}
_MOST_LISTED = 200


class ProblemsPanel(QStackedWidget):
    counted = Signal(int)  # errors and warnings

    def __init__(self, workspace: Workspace, analysis: Analysis, theme: Theme) -> None:
        super().__init__()
        self._workspace = workspace
        self._analysis = analysis
        self._theme = theme
        self._findings: tuple[Finding, ...] = ()
        self._rows: list[tuple[Severity, str]] | None = None
        self.list = QListWidget()
        self.list.setObjectName("problems")
        self.list.setAccessibleName(_("Problems"))
        self.list.setProperty("look", "bare")
        self.list.setWordWrap(True)
        self.list.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._empty = label(tone="muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.addWidget(self._empty)
        self.addWidget(self.list)
        self.setContentsMargins(14, 6, 6, 0)
        self.list.itemClicked.connect(self._jump)
        self.list.itemActivated.connect(self._jump)
        analysis.reported.connect(self._refresh)
        workspace.switched.connect(self._refresh)
        theme.changed.connect(self._set_icons)

    def jump_to_next(self) -> None:
        if self.list.count():
            self.list.setCurrentRow((self.list.currentRow() + 1) % self.list.count())
            self._jump(self.list.currentItem())

    def _refresh(self) -> None:
        report = self._analysis.report
        self._findings = report.findings if report else ()
        self._empty.setText(_("No problems. Next, try a phrase to see whether it loads this skill.") if report else "")
        self.counted.emit(sum(finding.severity is not Severity.HINT for finding in self._findings))
        rows = [(finding.severity, self._text(finding)) for finding in self._findings[:_MOST_LISTED]]
        if rows == self._rows:
            return
        self._rows = rows
        self.list.clear()
        words = {Severity.ERROR: _("error"), Severity.WARNING: _("warning"), Severity.HINT: _("hint")}
        for finding, (severity, text) in zip(self._findings, rows, strict=False):
            item = QListWidgetItem(text, self.list)
            item.setToolTip(tooltip(f"{words[severity]}: {finding.rule}"))
            item.setData(Qt.ItemDataRole.AccessibleDescriptionRole, words[severity])
        self._set_icons()
        self.setCurrentWidget(self.list if rows else self._empty)

    def _text(self, finding: Finding) -> str:
        place = [finding.file] if finding.file != self._workspace.skill_file else []
        place += [_("Line {line}").format(line=finding.line)] if finding.line else []
        return " · ".join([*place, finding.message])

    def _set_icons(self) -> None:
        for index, (severity, _text) in enumerate(self._rows or ()):
            self.list.item(index).setIcon(self._theme.icon(_ICONS[severity], severity))

    def _jump(self, item: QListWidgetItem) -> None:
        finding = self._findings[self.list.row(item)]
        if finding.file != self._workspace.file:
            self._workspace.show(self._workspace.skill, finding.file)
        self._workspace.reveal.emit(*(finding.span or (0, 0)))
