"""What the user can do about a finding: fix it, fix all, move a section, or silence the rule."""

from dataclasses import replace

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.checks.findings import Finding
from skill_studio.library import preferences
from skill_studio.library.fixes import Fix, Recode
from skill_studio.ui.notices import Notices
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.repairs import Repairs
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.worker import messages


class Fixing(QObject):
    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        library: Library,
        analysis: Analysis,
        theme: Theme,
        notices: Notices,
    ) -> None:
        super().__init__(window)
        self._window = window
        self._workspace = workspace
        self._library = library
        self._analysis = analysis
        self._theme = theme
        self._notices = notices
        self._repairs = Repairs(workspace, library, self)
        analysis.planned.connect(self._offer)

    @property
    def can_fix_all(self) -> bool:
        report = self._analysis.report
        return report is not None and any(finding.is_worth_offering for finding in report.findings)

    def fix(self, finding: Finding) -> None:
        from skill_studio.ui.problems.dialogs import choose_encoding

        fix, document = finding.fix, self._workspace.document
        with self._notices.guard():
            if not self._analysis.is_current:
                raise StudioError(_("The text has changed since this fix was offered. Try again."))
            if fix and fix.needs_an_encoding and self._workspace.skill:
                document = self._workspace.open(self._workspace.skill, finding.file)
                encoding = choose_encoding(self._window, document.file.data)
                fix = replace(fix, operations=(Recode(finding.file, encoding),)) if encoding else None
            if fix:
                self._repairs.apply(fix)

    def apply(self, fix: Fix) -> None:
        with self._notices.guard():
            self._repairs.apply(fix)

    def fix_first_slip(self) -> None:
        report, document = self._analysis.report, self._workspace.document
        slip = document.head[1].slips[0] if document else None
        if report and slip and (finding := next((each for each in report.findings if each.rule == slip.rule), None)):
            self.fix(finding)

    def fix_all(self, target_id: str = "") -> None:
        """The worker works out the plan, which `_offer` then shows."""
        self._analysis.plan_repairs(target_id)

    def move_section(self, offset: int) -> None:
        from skill_studio.ui.problems.dialogs import MoveSectionDialog

        report, document = self._analysis.report, self._workspace.document
        if report and document:
            with self._notices.guard():
                MoveSectionDialog(self._window, document, offset, report.files, self._repairs.apply).exec()

    def silence(self, finding: Finding, everywhere: bool) -> None:
        if skill := self._workspace.skill:
            with self._notices.guard():
                self._library.refresh((preferences.silence(skill, finding.rule, everywhere),))

    def unsilence(self, finding: Finding) -> None:
        if skill := self._workspace.skill:
            with self._notices.guard():
                self._library.refresh((preferences.unsilence(skill, finding.rule),))

    def _offer(self, plan: messages.RepairPlan) -> None:
        from skill_studio.ui.problems.dialogs import PlanDialog

        if not plan.titles:
            self._notices.tell(_("What is left cannot be fixed for you. Each problem says what to do."), "warning")
            return

        def apply() -> None:
            with self._notices.guard():
                if self._workspace.skill == plan.skill:
                    self._repairs.apply(plan.fix)

        dialog = PlanDialog(self._window, plan, self._theme)
        dialog.accepted.connect(apply)
        dialog.open()
