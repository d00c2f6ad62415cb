"""A skill's requests answered with it and without it, side by side."""

import time
from pathlib import Path

from PySide6.QtGui import QTextCursor
from PySide6.QtWidgets import QComboBox, QFileDialog, QTreeWidgetItem

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import home_folder, shorten
from skill_studio.app.i18n import _
from skill_studio.library.history import snapshots_of
from skill_studio.llm.catalogue import Catalogue
from skill_studio.llm.connections import Connection
from skill_studio.llm.model import Model
from skill_studio.suites.comparison import Arm, Comparison
from skill_studio.suites.comparison_report import write_report
from skill_studio.suites.tasks import tasks_of
from skill_studio.ui.model.desk import Desk
from skill_studio.ui.model.stage import Stage, StepsView
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, button, column, label, row, set_tone, table, tooltip


class ComparisonDialog(Stage):
    def __init__(self, desk: Desk, theme: Theme, skill: Path) -> None:
        super().__init__(desk, _("{name}, with and without").format(name=skill.name))
        self._skill = skill
        self._others: list[Arm] = []
        self._theme = theme
        self._comparison: Comparison | None = None
        self._model_title = ""
        self._other = QComboBox()
        self._other.setObjectName("other_arm")
        self._other.setAccessibleName(_("Compare with"))
        self._go = button(_("Compare"), self._begin, look="primary")
        self._export = button(_("Export a report…"), self._export_report)
        self._export.setEnabled(False)
        self._list = table("compared", _("Requests"), _("Request"), "", "")
        self._sides = [StepsView(theme, f"side_{number}") for number in range(2)]
        self._note = label(_("The requests come from test_cases.json and evals/evals.json."), tone="muted", wrap=True)
        self._note.setObjectName("comparison_note")
        top, sides = row(label(_("Compare with")), self._other, self._go, STRETCH, self._export), row(*self._sides)
        layout = column(top, self._list, sides, self.question, self.bar, self._note, margins=(16, 16, 16, 12))
        layout.setStretchFactor(self._list, 1)
        layout.setStretchFactor(sides, 2)
        self.setLayout(layout)
        self._list.currentItemChanged.connect(self._show_sides)

    def offer_versions(self) -> None:
        self._others = [Arm(False), *(Arm(True, snapshot) for snapshot in snapshots_of(self._skill))]
        self._other.clear()
        for arm in self._others:
            when = time.strftime(" · %Y-%m-%d %H:%M", time.localtime(arm.snapshot.taken)) if arm.snapshot else ""
            self._other.addItem(arm.title[:70] + when)

    def _say(self, text: str, tone: str = "muted") -> None:
        self._note.setText(text)
        set_tone(self._note, tone)

    def _begin(self) -> None:
        if self.desk.workspace.save_for_running(self._skill):
            self.desk.prepare(self._compare)

    def _compare(self, connection: Connection, _catalogue: Catalogue) -> None:
        try:
            comparison = Comparison(
                self._skill, tasks_of(self._skill), [Arm(True), self._others[self._other.currentIndex()]]
            )
            told = comparison.announcement(connection)
        except StudioError as error:
            self._say(str(error), "error")
            return
        listed = "\n".join(f"• {' '.join(task.request[:70].split())}" for task in comparison.tasks[:8])
        if self.bar.progress or not self.desk.agreed(f"{told}\n\n{listed}", self):
            return
        self._comparison, self._model_title, unsaved = comparison, connection.title, self.unsaved_texts()

        def work(model: Model) -> bool:
            comparison.run(model, unsaved, self.approve, lambda: self.desk.background.post(self._show_figures))
            return True

        self._list.clear()
        self._list.setHeaderLabels([_("Request"), *(arm.title[:40] for arm in comparison.arms)])
        for title in [*(" ".join(task.request[:300].split()) for task in comparison.tasks), ""]:
            QTreeWidgetItem(self._list, [title]).setToolTip(0, tooltip(title))
        self._list.setCurrentIndex(self._list.model().index(0, 0))
        self._say(connection.title)
        self._go.setEnabled(False)
        self._export.setEnabled(False)
        self.bar.follow(self.desk.start(connection, work, self._end))

    def _show_figures(self) -> None:
        assert self._comparison
        comparison = self._comparison
        for (task, arm), outcome in list(comparison.outcomes.items()):
            if item := self._list.topLevelItem(task):
                tone = (
                    "text" if not outcome.grades else "good" if all(each.passed for each in outcome.grades) else "error"
                )
                item.setText(arm + 1, outcome.summary)
                item.setForeground(
                    arm + 1,
                    self._theme.colour("warning" if outcome.not_measured else tone),
                )
        if total := self._list.topLevelItem(len(comparison.tasks)):
            bold = self.font()
            bold.setBold(True)
            for index, text in enumerate([comparison.total_title, *map(comparison.total, range(len(comparison.arms)))]):
                total.setText(index, text)
                total.setFont(index, bold)
        self._show_sides()

    def _show_sides(self) -> None:
        comparison, task = self._comparison, self._list.currentIndex().row()
        for arm, side in enumerate(self._sides):
            side.clear()
            if comparison and (outcome := comparison.outcomes.get((task, arm))):
                side.add(
                    comparison.arms[arm].title,
                    outcome.not_measured or "\n".join(grade.text for grade in outcome.grades),
                    "text",
                )
                for step in outcome.transcript.steps:
                    side.add_step(step)
                side.moveCursor(QTextCursor.MoveOperation.Start)

    def _end(self, has_run: bool | None, text: str) -> None:
        self.end_work()
        self._say(text, "muted" if has_run else "error")
        self._go.setEnabled(True)
        self._export.setEnabled(bool(has_run))

    def _export_report(self) -> None:
        usual = str(home_folder() / f"{self._skill.name}-comparison.html")
        if self._comparison and (
            chosen := QFileDialog.getSaveFileName(self, _("Export a report"), usual, "HTML (*.html)")[0]
        ):
            try:
                write_report(self._comparison, self._model_title, Path(chosen))
                self._say(_("The report is in {path}.").format(path=shorten(Path(chosen))))
            except StudioError as error:
                self._say(str(error), "error")
