"""Installing a skill for an agent, above every copy of it on this machine."""

import contextlib
from collections.abc import Callable, Iterator
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QTreeWidgetItem, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import demo_folder, shorten
from skill_studio.app.i18n import _
from skill_studio.hosts.destinations import agents, whereabouts
from skill_studio.hosts.targets import Target, all_targets
from skill_studio.library import differences
from skill_studio.library.contents import contents_of, without_evals
from skill_studio.library.preferences import preferences_for
from skill_studio.sharing.copies import Copy, Relation, copies_of, copy_at
from skill_studio.sharing.installing import Installation, install, plan_installation, skills_folder
from skill_studio.sharing.vetting import errors_in
from skill_studio.ui.dialogs import confirm
from skill_studio.ui.diff_view import DiffView
from skill_studio.ui.state.library import Library
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.waiting import patiently
from skill_studio.ui.widgets import STRETCH, ElidedLabel, button, choice, column, label, row, set_tone, table, tooltip

_TONES = {Relation.OLDER: "warning", Relation.NEWER: "warning", Relation.EDITED: "error"}
_MOST_PROBLEMS = 3


class InstallDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        skill: Path,
        target_id: str,
        library: Library,
        workspace: Workspace,
        theme: Theme,
        repair_for: Callable[[str], object],
        show: Callable[[Path], object],
    ) -> None:
        super().__init__(parent)
        self._skill = skill
        self._library = library
        self._workspace = workspace
        self._theme = theme
        self._plan: Installation | None = None
        self._copies: list[Copy] = []
        self.setWindowTitle(_("Install {name}").format(name=skill.name))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.resize(self.fontMetrics().averageCharWidth() * 110, self.fontMetrics().height() * 34)
        self._agent = choice(_("Agent"), {target.id: target.title for target in agents()}, "install_agent")
        self._agent.setCurrentIndex(max(0, self._agent.findData(target_id)))
        self._scope = choice(_("Where to keep it"), {"": _("For all projects")}, "install_scope")
        if not demo_folder():
            self._scope.addItem(_("For one project…"), None)
        self._how = choice(
            _("How"), {"copy": _("As a copy"), "link": _("As a link, which follows every edit")}, "install_how"
        )
        self._install = button(_("Install"), lambda: self._carry_out(self._plan), look="primary")
        self._repair = button(_("Fix…"), lambda: self._leave_for(repair_for, self._agent.currentData()))
        self._status, self._identity, self._note = label(wrap=True), label(tone="muted"), ElidedLabel()
        self._status.setObjectName("install_status")
        self._list = table(
            "copies", _("Copies on this machine"), _("Place"), _("Version"), _("Fingerprint"), _("State")
        )
        self._diff = DiffView(theme)
        self._update = button(_("Update this copy"), self._update_chosen)
        self._open = button(_("Open it"), lambda: self._leave_for(show, self._chosen().folder))
        self._lay_out()
        self._agent.currentIndexChanged.connect(self._replan)
        self._how.currentIndexChanged.connect(self._replan)
        self._scope.activated.connect(self._choose_scope)
        self._list.currentItemChanged.connect(self._show_copy)
        self._replan()
        self._list_copies()

    def _lay_out(self) -> None:
        layout = column(
            row(self._agent, self._scope, self._how, STRETCH, self._repair, self._install),
            self._status,
            row(
                label(_("Copies on this machine"), bold=True, scale=1.1), STRETCH, self._identity, margins=(0, 10, 0, 0)
            ),
            self._list,
            self._note,
            self._diff,
            row(self._update, self._open, STRETCH, button(_("Close"), self.reject)),
            margins=(16, 16, 16, 16),
        )
        layout.setStretchFactor(self._list, 2)
        layout.setStretchFactor(self._diff, 3)
        self.setLayout(layout)

    def _leave_for(self, action: Callable[..., object], argument: object) -> None:
        self.accept()
        action(argument)

    def _say(self, text: str, tone: str) -> None:
        self._status.setText(text[:1500])
        set_tone(self._status, tone)

    @contextlib.contextmanager
    def _guard(self) -> Iterator[None]:
        try:
            yield
        except StudioError as error:
            self._say(str(error), "error")

    def _choose_scope(self) -> None:
        if self._scope.currentData() is None:
            if project := QFileDialog.getExistingDirectory(self, _("The project's folder")):
                self._scope.insertItem(1, _("For {project}").format(project=Path(project).name), project)
            self._scope.setCurrentIndex(1 if project else 0)
        self._replan()

    def _planned(self, parent: Path, targets: tuple[Target, ...], link: bool, name: str = "") -> Installation:
        return patiently(
            self, _("Checking…"), lambda _progress: plan_installation(self._skill, parent, targets, link, name)
        )

    def _replan(self) -> None:
        target, project = all_targets()[self._agent.currentData()], self._scope.currentData()
        self._plan, errors = None, list[str]()
        with self._guard():
            parent = skills_folder(target, Path(project) if project else None)
            plan = self._plan = self._planned(parent, (target,), self._how.currentData() == "link")
            if errors := errors_in(plan.problems):
                self._say("\n".join(errors[:_MOST_PROBLEMS]), "error")
            elif plan.is_done:
                self._say(
                    "✓ "
                    + _("{agent} has this very skill, in {path}.").format(
                        agent=target.title, path=shorten(plan.folder)
                    ),
                    "good",
                )
            else:
                warnings = [f"▲ {problem.message}" for problem in plan.problems[:_MOST_PROBLEMS]]
                self._say(
                    "\n".join(filter(None, [whereabouts(plan.folder), plan.loss, *warnings, *plan.left_out.notes])), ""
                )
        self._install.setEnabled(self._plan is not None and not errors and not self._plan.is_done)
        self._repair.setVisible(self._plan is not None and any(each.is_worth_offering for each in self._plan.problems))

    def _carry_out(self, plan: Installation | None) -> None:
        assert plan
        is_dirty = self._workspace.unsaved(plan.folder)
        loss = (
            _("You have unsaved edits to the copy in {path}.").format(path=shorten(plan.folder.parent))
            if is_dirty
            else plan.loss
        )
        if loss and not confirm(self, loss, _("Replace it? A snapshot of it is kept in its history."), _("Replace")):
            return
        with self._guard():
            try:
                patiently(self, _("Installing…"), lambda progress: install(plan, True, progress))
            finally:
                self._library.refresh((plan.folder,))
            self._replan()
        self._list_copies(plan.folder)

    def _update_chosen(self) -> None:
        folder = self._chosen().folder
        with self._guard():
            self._carry_out(self._planned(folder.parent, preferences_for(folder.parent).targets, False, folder.name))

    def _chosen(self) -> Copy:
        return self._copies[self._list.currentIndex().row()]

    def _list_copies(self, staying_on: Path | None = None) -> None:
        namesakes = self._library.namesakes_of(self._skill)
        self._list.clear()
        with self._guard():
            own = patiently(self, _("Comparing the copies…"), lambda _progress: copy_at(self._skill))
            self._copies = patiently(self, _("Comparing the copies…"), lambda _progress: copies_of(own, namesakes))
            self._identity.setText(_("This one: {identity}").format(identity=own.identity))
        for copy in self._copies:
            item = QTreeWidgetItem(
                self._list, [shorten(copy.folder), copy.version or "–", copy.fingerprint, copy.relation.word]
            )
            item.setToolTip(0, tooltip(str(copy.folder)))
            item.setForeground(3, self._theme.colour(_TONES.get(copy.relation, "good")))
        first = next(
            (
                index
                for index, copy in enumerate(self._copies)
                if (copy.folder == staying_on if staying_on else copy.relation in _TONES)
            ),
            0,
        )
        self._list.setCurrentIndex(self._list.model().index(first, 0))
        self._show_copy()

    def _show_copy(self) -> None:
        copy, lines = self._chosen() if self._list.currentItem() else None, list[differences.Line]()
        if copy and copy.relation in _TONES:
            with self._guard():
                lines = patiently(
                    self,
                    _("Comparing the copies…"),
                    lambda _progress: differences.between(
                        *(without_evals(contents_of(each)) for each in (copy.folder, self._skill))
                    ),
                )
        self._diff.show_lines(lines)
        no_change = _("It is the same as this skill.") if copy else _("There are no other copies yet.")
        self._note.setText(_("Updating it would change this:") if lines else no_change)
        self._update.setEnabled(bool(lines))
        self._open.setEnabled(copy is not None)
