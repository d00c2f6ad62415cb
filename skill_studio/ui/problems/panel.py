"""The current skill's problems, then its hints and what is silenced. Choosing one jumps to its place."""

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QListWidgetItem, QMenu, QWidget

from skill_studio.app.i18n import _, ngettext
from skill_studio.checks.findings import Finding, Severity
from skill_studio.ui.problems.fixing import Fixing
from skill_studio.ui.problems.rows import FindingList, Row
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import button, column, label, without_mnemonic

_ICONS = {Severity.ERROR: "close-circle", Severity.WARNING: "alert", Severity.HINT: "lightbulb-outline"}
_MOST_LISTED = 100


class ProblemsPanel(QWidget):
    counted = Signal(int)  # errors and warnings

    def __init__(self, workspace: Workspace, analysis: Analysis, fixing: Fixing, theme: Theme, mode: Mode) -> None:
        super().__init__()
        self._mode = mode
        self._workspace = workspace
        self._analysis = analysis
        self._fixing = fixing
        self._meanings: list[Finding | str] = []  # for each row: its finding, or the group that it heads
        self._unfolded: dict[str, bool] = {}
        self.list = FindingList(theme)
        self.list.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self.fix_all = button(_("Fix all…"), fixing.fix_all, look="small")
        self.fix_all.setObjectName("fix_all")
        self._all_clear = label(tone="good", wrap=True)
        self._all_clear.setContentsMargins(8, 4, 0, 2)
        self.setLayout(column(self._all_clear, self.list, margins=(14, 6, 6, 0), spacing=0))
        self.list.itemClicked.connect(self._choose)
        self.list.itemActivated.connect(self._activate)
        self.list.button_clicked.connect(self._press)
        self.list.customContextMenuRequested.connect(self._show_menu)
        analysis.reported.connect(self._refresh)
        workspace.switched.connect(self._refresh)
        mode.changed.connect(self._refresh)

    @property
    def current(self) -> Finding | None:
        meaning = self._meanings[self.list.currentRow()] if self.list.currentItem() else None
        return meaning if isinstance(meaning, Finding) else None

    def jump_to_next(self) -> None:
        rows = [index for index, meaning in enumerate(self._meanings) if isinstance(meaning, Finding)]
        if rows:
            self.list.setCurrentRow(next((index for index in rows if index > self.list.currentRow()), rows[0]))
            self._choose(self.list.currentItem())

    def _refresh(self) -> None:
        report = self._analysis.report
        findings = report.findings if report else ()
        problems = [finding for finding in findings if finding.is_problem]
        hints = [finding for finding in findings if not finding.is_problem and not finding.silenced]
        silenced = [finding for finding in findings if finding.silenced]
        self._meanings = [*problems[:_MOST_LISTED]]
        rows = [self._row(finding) for finding in problems[:_MOST_LISTED]]
        for group, members, title in (
            ("hints", hints, ngettext("{count} suggestion", "{count} suggestions, the most useful first", len(hints))),
            ("silenced", silenced, _("{count} silenced")),
        ):
            unfolded = self._unfolded.get(group, group == "hints" and not problems)
            shown = members[:_MOST_LISTED] if unfolded else []
            if members:
                self._meanings += [group, *shown]
                rows += [Row(f"{'▾' if unfolded else '▸'} {title.format(count=len(members))}"), *map(self._row, shown)]
        self.list.show_rows(rows)
        advice = "" if hints else " " + _("Next, try a phrase to see whether it loads this skill.")
        self._all_clear.setText("✓ " + _("No problems.") + advice)
        self._all_clear.setVisible(report is not None and not problems)
        self.fix_all.setVisible(self._fixing.can_fix_all)
        self.counted.emit(len(problems))

    def _row(self, finding: Finding) -> Row:
        place = [finding.file] if finding.file != self._workspace.skill_file else []
        place += [_("Line {line}").format(line=finding.line)] if finding.line else []
        place = [] if self._mode.is_simple else place
        if finding.silenced:
            action = _("Unsilence"), _("Report {rule} again").format(rule=finding.rule)
        else:
            action = (_("Fix"), finding.fix.title) if finding.fix else ("", "")
        text, tone = " · ".join([*place, finding.message]), "faint" if finding.silenced else str(finding.severity)
        return Row(text, _ICONS[finding.severity], tone, f"{finding.severity.word}: {finding.rule}", *action)

    def _activate(self, item: QListWidgetItem) -> None:
        # A double click has been two clicks already.
        if not QGuiApplication.mouseButtons():
            self._choose(item)

    def _choose(self, item: QListWidgetItem) -> None:
        meaning = self._meanings[self.list.row(item)]
        if isinstance(meaning, str):
            self._unfolded[meaning] = item.text().startswith("▸")
            self._refresh()
            return
        if self._mode.is_simple and meaning.fix:
            return  # its button mends it, with no need to look at the text
        if meaning.file != self._workspace.file:
            self._workspace.show(self._workspace.skill, meaning.file)
        if meaning.span:
            self._workspace.reveal.emit(*meaning.span)

    def _press(self, index: int) -> None:
        if isinstance(finding := self._meanings[index], Finding):
            (self._fixing.unsilence if finding.silenced else self._fixing.fix)(finding)

    def _show_menu(self, point: QPoint) -> None:
        if not (finding := self.current):
            return
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if finding.fix:
            menu.addAction(without_mnemonic(finding.fix.title), lambda: self._fixing.fix(finding))
        menu.addAction(_("Copy the Message"), lambda: QGuiApplication.clipboard().setText(finding.message))
        if not finding.silenced:
            menu.addSeparator()
            menu.addAction(_("Silence for This Skill"), lambda: self._fixing.silence(finding, everywhere=False))
            menu.addAction(_("Silence for All Skills Here"), lambda: self._fixing.silence(finding, everywhere=True))
        menu.popup(self.list.viewport().mapToGlobal(point))
