"""What a source holds, shown before any of it is imported."""

import contextlib
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QPlainTextEdit, QTreeWidgetItem, QWidget

from skill_studio.app.errors import Cancelled, StudioError
from skill_studio.app.i18n import _, ngettext
from skill_studio.hosts.destinations import whereabouts
from skill_studio.library.contents import is_text, some_of
from skill_studio.sharing.importing import Arrival, Delivery, bring_in
from skill_studio.sharing.vetting import described
from skill_studio.skill.stored_text import decode
from skill_studio.ui.destination_choice import DestinationChoice
from skill_studio.ui.dialogs import Dialog, confirm
from skill_studio.ui.theme import Theme, code_font
from skill_studio.ui.waiting import patiently
from skill_studio.ui.widgets import STRETCH, button, label, line_edit, row, table

_MOST_SHOWN = 100_000


class SourceDialog(Dialog):
    def __init__(self, parent: QWidget, fetch: Callable[[QWidget, str], object]) -> None:
        source = line_edit(_("Source"), "https://github.com/…", object_name="source")

        def take(path: str) -> None:
            if path:
                source.setText(path)
                self.accept()

        def act() -> None:
            if not source.text().strip():
                raise StudioError(_("Paste an address, or choose a file or a folder."))
            # Windows's "Copy as path" adds quotation marks.
            fetch(self, source.text().strip().strip('"'))

        kinds = _("Skill packages") + " (*.skill *.zip)"
        choices = row(
            button(_("Choose a file…"), lambda: take(QFileDialog.getOpenFileName(self, _("Import"), "", kinds)[0])),
            button(_("Choose a folder…"), lambda: take(QFileDialog.getExistingDirectory(self, _("Import")))),
            STRETCH,
        )
        prompt = label(
            _("A GitHub or zip address, a .skill or zip file, or a folder. You see what it holds first."), wrap=True
        )
        super().__init__(parent, _("Import"), _("Look inside"), prompt, source, choices, act=act)


class ImportDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        delivery: Delivery,
        beside: Path | None,
        theme: Theme,
        imported: Callable[[list[Path]], object],
    ) -> None:
        self._arrivals = delivery.arrivals
        self._theme = theme
        self._imported = imported
        self._states: list[str] = []
        self._list = table("arrivals", _("The skills that it holds"), _("Skill"), _("Scripts"), _("Problems"), "")
        self._list.setRootIsDecorated(True)
        self._details = QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self._details.setObjectName("arrival")
        self._details.setAccessibleName(_("Details"))
        self._details.setProperty("look", "field")
        self._where, self._whereabouts = DestinationChoice(beside), label(tone="muted", wrap=True)
        count = len(self._arrivals)
        lead = ngettext(
            "{source} holds {count:,} skill. Unfold it to read its files. Importing runs nothing.",
            "{source} holds {count:,} skills. Unfold one to read its files. Importing runs nothing.",
            count,
        ).format(source=delivery.title, count=count)
        body = row(self._list, self._details, spacing=12)
        body.setStretch(0, 1)
        body.setStretch(1, 1)
        where = row(label(_("Where to keep it")), self._where, button(_("All or none"), self._toggle_all))
        where.setStretch(1, 1)
        prompt = label("\n".join([lead, *delivery.notes[:3]]), wrap=True)
        super().__init__(parent, _("Import"), _("Import"), prompt, body, where, self._whereabouts, act=self._import)
        self.resize(self.fontMetrics().averageCharWidth() * 130, self.fontMetrics().height() * 32)
        self._rows = [self._row(arrival) for arrival in self._arrivals]
        self._list.itemExpanded.connect(self._list_files)
        self._list.currentItemChanged.connect(self._show_details)
        self._where.changed.connect(self._follow_destination)
        self._list.setCurrentItem(self._rows[0])
        self._follow_destination()

    def _row(self, arrival: Arrival) -> QTreeWidgetItem:
        item = QTreeWidgetItem(
            self._list, [arrival.name, *(str(len(each) or "–") for each in (arrival.scripts, arrival.problems))]
        )
        item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
        item.setCheckState(0, Qt.CheckState.Checked)
        for index in (2, 3):
            item.setForeground(index, self._theme.colour("warning" if arrival.problems or index == 3 else "text"))
        return item

    def _list_files(self, item: QTreeWidgetItem) -> None:
        if not item.childCount():
            item.addChildren([QTreeWidgetItem([file]) for file in self._arrivals[self._rows.index(item)].contents])

    def _toggle_all(self) -> None:
        state = Qt.CheckState.Unchecked if len(self._chosen()) == len(self._rows) else Qt.CheckState.Checked
        for item in self._rows:
            item.setCheckState(0, state)

    def _chosen(self) -> list[int]:
        return [index for index, item in enumerate(self._rows) if item.checkState(0) == Qt.CheckState.Checked]

    def _follow_destination(self) -> None:
        into, words = self._where.folder, {"free": "", "same": _("already there"), "taken": _("replaces yours")}
        with contextlib.suppress(Cancelled):
            self._states = patiently(
                self, _("Checking…"), lambda _progress: [each.state_in(into) for each in self._arrivals]
            )
        for item, state in zip(self._rows, self._states, strict=False):
            item.setText(3, words[state])
        self._whereabouts.setText(whereabouts(into / (self._arrivals[0].name if len(self._rows) == 1 else "…")))

    def _show_details(self, item: QTreeWidgetItem) -> None:
        holder = item.parent()
        arrival = self._arrivals[self._rows.index(holder or item)]
        self._details.setFont(code_font() if holder else self.font())
        if holder:
            data = arrival.contents[item.text(0)].read()
            text = decode(data[:_MOST_SHOWN]).text + "…" * (len(data) > _MOST_SHOWN)
            self._details.setPlainText(
                text if is_text(data) else _("{name} is not a text file.").format(name=item.text(0))
            )
            return
        scripts = _("Scripts, which an agent can run with your permissions: {files}").format(
            files=some_of(arrival.scripts, 50)
        )
        problems = [f"▲ {described(problem)}" for problem in arrival.problems] or ["✓ " + _("No problems.")]
        parts = [arrival.description, arrival.summary, scripts if arrival.scripts else _("It has no scripts.")]
        self._details.setPlainText("\n\n".join(filter(None, [*parts, *problems, *arrival.left_out.notes])))

    def _import(self) -> None:
        into, chosen = self._where.folder, [self._arrivals[index] for index in self._chosen()]
        if not chosen:
            raise StudioError(_("Tick at least one skill."))
        taken = [self._arrivals[index].name for index in self._chosen() if self._states[index : index + 1] == ["taken"]]
        question = _("Replace your {names}?").format(names=some_of(taken))
        if taken and not confirm(
            self,
            question,
            _("A snapshot is kept in its history, and its variables must be granted again."),
            _("Replace"),
        ):
            raise StudioError(_("Nothing was imported. Untick a skill to keep your own."))
        self._imported(patiently(self, _("Importing…"), lambda progress: bring_in(chosen, into, bool(taken), progress)))
