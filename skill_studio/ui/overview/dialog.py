"""The overview window."""

from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QProgressBar,
    QScrollArea,
    QStackedWidget,
    QTreeWidgetItem,
    QWidget,
)

from skill_studio.app.i18n import _, ngettext
from skill_studio.ui.overview.arcs import Arcs
from skill_studio.ui.overview.remedies import Remedies
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.worker_link import WorkerLink
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import STRETCH, button, column, frame, label, row, tab_bar, table, tooltip
from skill_studio.worker import messages

_MOST_PHRASES = 4


class _FigureRow(QTreeWidgetItem):
    def __init__(self, folder: str, texts: list[str], keys: list[str | float]) -> None:
        super().__init__(texts)
        self.folder = folder
        self.keys = keys


class OverviewDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        link: WorkerLink,
        library: Library,
        workspace: Workspace,
        theme: Theme,
        remedies: Remedies,
    ) -> None:
        super().__init__(parent)
        self._link = link
        self._library = library
        self._workspace = workspace
        self._remedies = remedies
        self._overview: messages.Overview | None = None
        self._sorted_by = (0, False)
        self.setWindowTitle(_("Library overview"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(parent.size() * 0.86)
        self._note = label(_("Comparing the skills…"), tone="muted")
        self._note.setObjectName("overview_note")
        self._progress = QProgressBar(textVisible=False, maximum=0)
        self._progress.setAccessibleName(self._note.text())
        self._arcs = Arcs(theme)
        self._picture = QScrollArea(widgetResizable=True)
        self._picture.setProperty("look", "card")
        self._picture.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._picture.setWidget(self._arcs)
        self._pairs = table("pairs", _("The pairs that compete, worst first"), _("Pair"), _("Overlap"))
        self._phrases = label(wrap=True)
        self._phrases.setObjectName("fought_over")
        self._table = table(
            "figures",
            _("Every skill"),
            _("Skill"),
            _("Problems"),
            _("Phrases right"),
            _("Tokens, always"),
            _("Tokens, on use"),
        )
        self._table.header().setSectionsClickable(True)
        self._lay_out()

        self._pairs.currentItemChanged.connect(self._show_pair)
        self._arcs.pair_chosen.connect(lambda index: self._pairs.setCurrentIndex(self._pairs.model().index(index, 0)))
        self._table.itemActivated.connect(self._open_skill)
        self._table.header().sectionClicked.connect(self._sort)
        self.finished.connect(lambda: link.send(messages.WantOverview(False)))
        link.replied.connect(self._on_reply)
        link.send(messages.WantOverview(True))

    def _lay_out(self) -> None:
        self._actions = frame(
            "",
            row(
                button(_("Add an exclusion…"), lambda: self._remedy("exclude")),
                button(_("Set a priority…"), lambda: self._remedy("prioritise")),
                button(_("Merge…"), lambda: self._remedy("merge")),
                STRETCH,
            ),
        )
        self._actions.hide()
        details = column(self._pairs, self._phrases, self._actions)
        details.setStretch(0, 1)
        overlaps = row(self._picture, details, spacing=14)
        overlaps.setStretch(0, 2)
        overlaps.setStretch(1, 3)
        pages, tabs = QStackedWidget(), tab_bar(_("Library overview"), _("Overlaps"), _("Every skill"))
        pages.addWidget(frame("", overlaps))
        pages.addWidget(self._table)
        tabs.currentChanged.connect(pages.setCurrentIndex)
        bottom = row(self._note, self._progress, STRETCH, button(_("Close"), self.reject))
        self.setLayout(column(frame("tabs", row(tabs, STRETCH)), pages, bottom, margins=(16, 8, 16, 14), spacing=10))

    def _on_reply(self, reply: object) -> None:
        if isinstance(reply, messages.Progress):
            self._progress.setRange(0, reply.total)
            self._progress.setValue(reply.done)
        elif isinstance(reply, messages.Overview):
            self._overview = reply
            self._progress.hide()
            count = reply.pair_count
            note = ngettext(
                "{count:,} pair competes among {total:,} skills.",
                "{count:,} pairs compete among {total:,} skills.",
                count,
            )
            shown = (
                " " + _("The worst {count} are shown.").format(count=len(reply.pairs))
                if count > len(reply.pairs)
                else ""
            )
            self._note.setText(note.format(count=count, total=len(reply.skills)) + shown)
            self._phrases.setText("" if count else _("No two skills would take each other's phrases."))
            self._arcs.show_pairs(reply.pairs)
            for pair in reply.pairs:
                QTreeWidgetItem(self._pairs, ["  ↔  ".join(pair.names), pair.level]).setToolTip(
                    0, tooltip("\n".join(map(str, pair.folders)))
                )
            self._pairs.setCurrentIndex(self._pairs.model().index(0, 0))
            self._table.addTopLevelItems([self._figure_row(skill) for skill in reply.skills])

    def _figure_row(self, skill: messages.SkillFigures) -> _FigureRow:
        summary = self._library.summaries.get(skill.folder)
        problems = summary.errors + summary.warnings if summary else 0
        right = _("{passed} of {total}").format(passed=skill.passed, total=skill.phrases) if skill.phrases else "–"
        texts = [skill.name, str(problems or "–"), right, f"{skill.always:,}", f"{skill.on_use:,}"]
        keys: list[str | float] = [
            skill.name.lower(),
            -problems,
            skill.passed / skill.phrases if skill.phrases else 2,
            -skill.always,
            -skill.on_use,
        ]
        return _FigureRow(skill.folder, texts, keys)

    def _sort(self, by: int) -> None:
        """Worst first, and the other way at a second click."""
        self._sorted_by = (by, self._sorted_by == (by, False))
        rows = [row for row in self._table.invisibleRootItem().takeChildren() if isinstance(row, _FigureRow)]
        self._table.addTopLevelItems(sorted(rows, key=lambda row: row.keys[by], reverse=self._sorted_by[1]))

    def _show_pair(self) -> None:
        if self._overview and (index := self._pairs.currentIndex().row()) >= 0:
            phrases = [f"• {phrase[:140]}" for phrase in self._overview.pairs[index].phrases[:_MOST_PHRASES]]
            self._phrases.setText("\n".join([_("Either could take requests like these:"), *phrases]))
            self._picture.ensureVisible(0, self._arcs.highlight(index), 0, 80)
            self._actions.show()

    def _remedy(self, name: str) -> None:
        assert self._overview
        index = self._pairs.currentIndex().row()
        if getattr(self._remedies, name)(self, self._overview.pairs[index], self._overview.exclusions[index]):
            self.accept()

    def _open_skill(self, item: QTreeWidgetItem) -> None:
        if isinstance(item, _FigureRow):
            self._workspace.show(Path(item.folder))
            self.accept()
