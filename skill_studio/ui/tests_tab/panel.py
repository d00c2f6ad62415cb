"""The Tests tab: the skill's cases, or the whole library's, with their results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QProgressBar, QTreeWidgetItem, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.suites.results import Judged, Status
from skill_studio.ui.diff_view import DiffView
from skill_studio.ui.notices import Notices
from skill_studio.ui.run.session import Finished, Session
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, ElidedLabel, button, column, frame, label, row, table, tooltip

if TYPE_CHECKING:
    from skill_studio.suites.cases import Case
    from skill_studio.suites.regression import CaseRun

_Entry = tuple[Path, "Case"]
_ICONS = {Status.PASSED: ("check", "good"), Status.FAILED: ("close", "error"), Status.NOT_RUN: ("alert", "warning")}


class TestsPanel(QWidget):
    counted = Signal(str)  # for the tab: "3/4", or how many there are

    def __init__(
        self, workspace: Workspace, library: Library, session: Session, theme: Theme, notices: Notices
    ) -> None:
        super().__init__()
        self._workspace = workspace
        self._library = library
        self._session = session
        self._theme = theme
        self._notices = notices
        self._entries: list[_Entry] = []
        self._results: dict[_Entry, Judged] = {}
        self._stamps: dict[Path, object] = {}  # of each skill's files when its cases ended
        self._run: CaseRun | None = None
        self._of_library = False
        self._list = table("cases", _("Regression cases"), "", "")
        self._start = button(
            _("Run all"), lambda: self._run.cancel() if self._run else self.run_skill(), look="primary"
        )
        self._start.setObjectName("run_tests")
        self._whole = button(_("Whole library"), self.run_library, name=_("Run every open skill's cases"))
        self._one = button(_("Run"), lambda: self._begin(self._chosen()), look="small", name=_("Run this case"))
        self._edit = button(_("Edit…"), self._edit_case, look="small")
        self._remove = button(_("Remove"), lambda: self._store(None), look="small")
        self._accept = button(_("Accept the new output"), self._accept_output, look="small")
        self._install = button(_("Install and run"), lambda: self._begin(self._entries, install=True), look="small")
        self._summary, self._message = ElidedLabel(), label(tone="muted", wrap=True)
        self._summary.setObjectName("tests_summary")
        self._message.setObjectName("case_message")
        self._progress = QProgressBar(textVisible=False)
        self._progress.setAccessibleName(_("Running the cases"))
        self._progress.hide()
        self._diff = DiffView(theme)
        self._diff.setObjectName("case_diff")
        self._lay_out()
        self._list.currentItemChanged.connect(self._show_details)
        self._list.itemActivated.connect(self._edit_case)
        self._show_details()

    def begin(self) -> None:
        """Reading cases loads much, so it waits until the window is up."""
        self._workspace.switched.connect(self._follow_skill)
        self._library.disk_changed.connect(self._reload)
        self._workspace.saved.connect(self._reload)
        self._theme.changed.connect(self._show)
        self._reload()

    def run_skill(self) -> None:
        self._of_library = False
        self._reload()
        self._begin(self._entries)

    def run_library(self) -> None:
        from skill_studio.suites.cases import cases_in

        if not self._run:
            skills = list(self._library.skills())
            self._session.background.do(lambda: cases_in(skills), self._begin_library, self._notices.tell)

    def save_run(self, run: Finished) -> None:
        from skill_studio.suites.cases import case_from_run, store_case
        from skill_studio.suites.regression import compared_output, templates_in
        from skill_studio.ui.tests_tab.case_dialog import CaseDialog

        assert run.result and run.result.outcome
        attempt, status = run.attempt, run.result.outcome.status
        output = compared_output("".join(run.streams[0]), "".join(run.streams[1]), status)
        with self._notices.guard():
            given = attempt.template.script, attempt.values, attempt.arguments, attempt.stdin
            case = replace(
                case_from_run(templates_in(attempt.skill), *given, run.secrets), expected=output, exit_status=status
            )
            CaseDialog(self, _("Save as test"), case, lambda new: store_case(attempt.skill, new)).exec()
            self._library.refresh((attempt.skill,))

    def shut_down(self) -> None:
        if self._run:
            self._run.cancel()

    def _lay_out(self) -> None:
        add = button(_("Add…"), self._add_case, name=_("Add a case"))
        self._actions = frame(
            "", row(self._accept, self._install, STRETCH, self._one, self._edit, self._remove, spacing=4)
        )
        details = column(self._message, self._diff, STRETCH, self._actions, spacing=4)
        details.setStretchFactor(self._diff, 1000)
        self._diff.setMinimumHeight(24)
        self._list.setMinimumHeight(24)
        body = row(self._list, details, spacing=10)
        body.setStretch(0, 2)
        body.setStretch(1, 3)
        top = row(self._start, self._whole, self._summary, self._progress, STRETCH, add, spacing=6)
        self.setLayout(column(top, body, margins=(20, 8, 16, 6), spacing=6))

    def _chosen(self) -> list[_Entry]:
        index = self._list.currentIndex().row()
        return self._entries[index : index + 1] if index >= 0 else []

    def _follow_skill(self) -> None:
        self._of_library = self._of_library and self._run is not None
        self._reload()

    def _reload(self) -> None:
        skill, trouble = self._workspace.skill, ""
        if self._run or self._of_library:
            return
        if skill in self._stamps and self._stamps[skill] != _stamp(skill):
            # The results say nothing of the skill as it is now.
            del self._stamps[skill]
            self._results = {entry: result for entry, result in self._results.items() if entry[0] != skill}
        try:
            self._entries = [(skill, case) for case in _cases_of(skill)] if skill else []
        except StudioError as error:
            self._entries, trouble = [], str(error)
        self._show(trouble)

    def _begin_library(self, found: tuple[list[_Entry], list[str]]) -> None:
        self._of_library, (self._entries, troubles) = True, found
        self._begin(self._entries)
        if troubles:
            self._notices.tell("\n".join(troubles[:5]))

    def _begin(self, entries: Sequence[_Entry], install: bool = False) -> None:
        from skill_studio.suites.regression import CaseRun
        from skill_studio.ui.run.consent import may_run

        entries = list(entries)
        skills = dict.fromkeys(skill for skill, _case in entries)
        if self._run or not may_run(self, skills) or not all(map(self._workspace.save_for_running, skills)):
            return
        for entry in entries:
            self._results.pop(entry, None)
        background = self._session.background
        run = self._run = CaseRun(
            lambda skill: replace(self._session.request_for(skill), install=install), lambda _text, _is_error: None
        )
        self._progress.setRange(0, len(entries))
        self._progress.setValue(0)

        def judged(index: int, result: Judged) -> None:
            background.post(lambda: self._take(entries[index], result))

        background.do(lambda: run.run(entries, judged), self._end, self._end)
        self._show()

    def _take(self, entry: _Entry, result: Judged) -> None:
        self._results[entry] = result
        self._progress.setValue(self._progress.value() + 1)
        for index, each in enumerate(self._entries):
            if each == entry and (item := self._list.topLevelItem(index)):
                self._mark(item, result)

    def _end(self, failure: str | None) -> None:
        self._run = None
        self._stamps |= {skill: _stamp(skill) for skill, _case in self._entries}
        if failure:
            self._notices.tell(failure)
        self._show()
        self._reload()
        passed = (
            index
            for index, entry in enumerate(self._entries)
            if entry in self._results and self._results[entry].status is not Status.PASSED
        )
        if (first := next(passed, None)) is not None:
            self._list.setCurrentIndex(self._list.model().index(first, 0))

    def _show(self, trouble: str = "") -> None:
        from skill_studio.suites.results import summary

        index = self._list.currentIndex().row()
        self._list.clear()
        for entry in self._entries:
            item = QTreeWidgetItem(self._list, [entry[1].title, entry[0].name if self._of_library else ""])
            self._mark(item, self._results.get(entry))
        self._list.setCurrentIndex(self._list.model().index(min(max(index, 0), len(self._entries) - 1), 0))
        results = [self._results[entry] for entry in self._entries if entry in self._results]
        passed = sum(result.status is Status.PASSED for result in results)
        self._summary.setText(summary(results) if results and not self._run else "")
        self._start.setText(_("Cancel") if self._run else _("Run all"))
        self._start.setEnabled(bool(self._run or self._entries))
        self._whole.setEnabled(not self._run)
        self._progress.setVisible(self._run is not None)
        self.counted.emit(f"{passed}/{len(self._entries)}" if results else str(len(self._entries) or ""))
        self._show_details()
        if not self._entries:
            self._message.setText(trouble or _("No cases yet. Run a script, then press Save as test."))

    def _mark(self, item: QTreeWidgetItem, result: Judged | None) -> None:
        item.setIcon(0, self._theme.icon(*(_ICONS[result.status] if result else ("play", "faint"))))
        item.setToolTip(0, tooltip(result.message if result else ""))
        item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, (result.message or _("Passed.")) if result else "")

    def _show_details(self) -> None:
        chosen = self._chosen()
        result = self._results.get(chosen[0]) if chosen else None
        differs = bool(result and result.status is Status.FAILED and result.actual is not None)
        self._message.setText((result.message or _("Passed.")) if result else _("Not run yet."))
        self._diff.setVisible(bool(result and differs and result.expected.strip() != result.actual))
        if result and differs:
            self._diff.compare(result.expected.strip(), result.actual or "")
        self._accept.setVisible(differs)
        self._install.setVisible(
            bool(result and result.status is Status.NOT_RUN and result.explanation and result.explanation.missing.all)
        )
        self._actions.setVisible(bool(chosen) and not self._run)

    def _add_case(self) -> None:
        from skill_studio.suites.cases import Case, store_case
        from skill_studio.ui.tests_tab.case_dialog import CaseDialog

        if skill := self._workspace.skill:
            CaseDialog(self, _("Add a case"), Case(""), lambda case: store_case(skill, case)).exec()
            self._library.refresh((skill,))

    def _edit_case(self) -> None:
        from skill_studio.ui.tests_tab.case_dialog import CaseDialog

        for _skill, case in self._chosen() if not self._run else ():
            CaseDialog(self, _("Edit the case"), case, self._store).exec()

    def _accept_output(self) -> None:
        from skill_studio.suites.cases import accepting

        for skill, case in self._chosen():
            result = self._results[skill, case]
            new = accepting(case, result.actual or "", result.exit_status)
            self._results[skill, new] = replace(result, status=Status.PASSED, message="")
            self._store(new)

    def _store(self, new: "Case | None") -> None:
        from skill_studio.suites.cases import store_case

        for skill, old in self._chosen():
            with self._notices.guard():
                store_case(skill, new, old)
                index = self._entries.index((skill, old))
                self._entries[index : index + 1] = [(skill, new)] if new else []
                self._show()
                if not new or new.match != old.match:
                    undo = _("Undo"), partial(self._restore, skill, old, new)
                    self._notices.tell(_("The case was changed.") if new else _("The case was removed."), "", undo)

    def _restore(self, skill: Path, old: "Case", new: "Case | None") -> None:
        from skill_studio.suites.cases import store_case

        store_case(skill, old, new)
        self._library.refresh((skill,))


def _stamp(skill: Path) -> object:
    from skill_studio.running.trial import stamps_of

    return {
        file: stamp for file, stamp in stamps_of(skill).items() if not file.lower().startswith(("test_cases", "evals/"))
    }


def _cases_of(skill: Path) -> "tuple[Case, ...]":
    """Most skills have none, and need not pay for loading the reader."""
    if not any(skill.glob("[Tt][Ee][Ss][Tt]_*")):
        return ()
    from skill_studio.suites.cases import read_cases

    return read_cases(skill)
