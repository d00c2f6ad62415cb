"""Runs one of the current skill's scripts, and shows what it prints."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QMenu, QPlainTextEdit, QWidget

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.files import real_path
from skill_studio.library.fixes import Fix, Recode
from skill_studio.ui.notices import Notices
from skill_studio.ui.run.aftermath import Aftermath
from skill_studio.ui.run.command_form import CommandForm
from skill_studio.ui.run.output import Output
from skill_studio.ui.run.session import Attempt, Session
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.document import raw_text
from skill_studio.ui.state.mode import Mode
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import ElidedLabel, button, column, frame, label, row, without_mnemonic


class RunPanel(QWidget):
    state_changed = Signal()
    test_requested = Signal(object)  # from a Finished run
    fix_requested = Signal(object)

    def __init__(self, workspace: Workspace, analysis: Analysis, theme: Theme, mode: Mode, notices: Notices) -> None:
        super().__init__()
        self._mode = mode
        self._workspace = workspace
        self._analysis = analysis
        self._theme = theme
        self._notices = notices
        self._undeclared: dict[Path, tuple[str, ...]] = {}
        self.form = CommandForm()
        self._output = Output(theme)
        self._output.setPlaceholderText(
            _("Fill in the boxes and press Run. The script runs in the skill's folder, with your own permissions.")
        )
        self.session = Session(self._output, self)
        self._button = button(
            _("Run"), lambda: self.session.stop() if self.is_running else self.start(), look="primary"
        )
        self._button.setObjectName("run")
        self._save = button(_("Save as test"), lambda: self.test_requested.emit(self.session.last))
        self._more = button(_("More"), name=_("Recent runs, an agent's surprises, input and set-up"))
        self._more.setProperty("menu", True)
        self._menu = QMenu(self)
        self._menu.aboutToShow.connect(self._fill_menu)
        self._more.setMenu(self._menu)
        self._stdin = QPlainTextEdit(tabChangesFocus=True, placeholderText=_("Standard input"))
        self._stdin.setObjectName("stdin")
        self._stdin.setAccessibleName(_("Standard input"))
        self._stdin.setProperty("look", "field")
        self._stdin.setFixedHeight(52)
        self._stdin.hide()
        self._aftermath = Aftermath()
        self._elsewhere = ElidedLabel(tone="warning")
        self._empty = label(tone="muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._lay_out()

        self.form.rebuilt.connect(self._place_form)
        self.form.submitted.connect(self.start)
        self.session.changed.connect(self._show_state)
        self._output.place_chosen.connect(self._open_place)
        self._aftermath.remedy_chosen.connect(self._remedy)
        self._aftermath.file_chosen.connect(lambda file: workspace.show(workspace.skill, file))
        analysis.reported.connect(self._follow_skill)
        workspace.switched.connect(self._follow_skill)
        workspace.switched.connect(lambda: self.form.choose_script(workspace.file))
        theme.changed.connect(self._show_state)
        mode.changed.connect(self._follow_mode)
        self._follow_mode()

    @property
    def is_running(self) -> bool:
        return self.session.is_running

    @property
    def can_start(self) -> bool:
        return not self.is_running and self.form.template is not None

    def start(self, surprise: str = "") -> None:
        from skill_studio.ui.run.consent import may_run

        skill, template, values = self._workspace.skill, self.form.template, self.form.values
        if not skill or not template or self.is_running:
            return
        try:
            arguments = self.form.arguments(values)
        except StudioError as error:
            self._output.reset()
            self._output.add_line(str(error), "error")
            self._output.draw_some()
            return
        if surprise == "sentence":
            from skill_studio.running.templates import with_a_sentence

            arguments = with_a_sentence(template, values, arguments)
        stdin = "" if self._stdin.isHidden() else raw_text(self._stdin.document())
        if may_run(self, [skill]) and self._workspace.save_for_running(skill):
            self.session.start(Attempt(skill, template, tuple(values), tuple(arguments), stdin, surprise))

    def set_up(self, wanted: tuple[str, ...] = (), then_run: bool = False) -> None:
        from skill_studio.running.setups import apply_choices, variables_in
        from skill_studio.ui.run.setup_dialog import SetupDialog

        skill, report = self._workspace.skill, self._analysis.report
        if not skill or not report:
            return
        dialog = SetupDialog(
            self,
            skill,
            [*wanted, *variables_in(skill, [each.script for each in report.templates])],
            self.session.seconds,
        )
        if dialog.exec():
            self.session.seconds = dialog.seconds
            self.session.background.do(
                partial(apply_choices, skill, dialog.python, dialog.decisions),
                partial(self._stored, then_run),
                self._notices.tell,
            )

    def _lay_out(self) -> None:
        self._beside = row(self.form, spacing=0)
        self._beside.setStretch(0, 1)
        controls = row(self.form.choice, self._beside, self._button, self._save, self._more, spacing=6)
        controls.setStretch(1, 1)
        for widget in (self.form.choice, self._button, self._save, self._more):
            controls.setAlignment(widget, Qt.AlignmentFlag.AlignTop)
        self._beside.addStretch(0)
        self._below = column(controls, spacing=5)
        self._controls = frame("", self._below)
        self._output.setMinimumHeight(30)
        layout = column(
            self._controls,
            self._elsewhere,
            self._stdin,
            self._output,
            self._aftermath,
            self._empty,
            margins=(20, 8, 16, 6),
            spacing=5,
        )
        layout.setStretchFactor(self._output, 1)
        self.setLayout(layout)

    def _place_form(self) -> None:
        """Several boxes get a line of their own, unless simple mode has left them the room."""
        is_crowded = len(self.form.values) > 1 and not (self._mode.is_simple and self.form.choice.isHidden())
        wanted, other = (self._below, self._beside) if is_crowded else (self._beside, self._below)
        if wanted.indexOf(self.form) < 0:
            other.removeWidget(self.form)
            wanted.insertWidget(1 if is_crowded else 0, self.form, 1)

    def _fill_menu(self) -> None:
        menu = self._menu
        menu.clear()
        menu.addAction(_("Try It from Another Folder"), lambda: self.start("folder")).setEnabled(self.can_start)
        menu.addAction(_("Try It with a Whole Sentence"), lambda: self.start("sentence")).setEnabled(self.can_start)
        menu.addSeparator()
        stdin = menu.addAction(_("Standard Input"), lambda: self._stdin.setVisible(self._stdin.isHidden()))
        stdin.setCheckable(True)
        stdin.setChecked(not self._stdin.isHidden())
        menu.addAction(_("Python, Variables and Time Limit…"), lambda: self.set_up())
        menu.addSeparator()
        for attempt in self.session.recent_in(self._workspace.skill):
            title = _("Again: {command}").format(command=" ".join([attempt.template.script, *attempt.arguments])[:70])
            menu.addAction(without_mnemonic(title), partial(self._repeat, attempt)).setEnabled(not self.is_running)

    def _repeat(self, attempt: Attempt) -> None:
        with self._notices.guard():
            self.form.restore(attempt.template, attempt.values)
            self._stdin.setPlainText(attempt.stdin)
            self._stdin.setVisible(bool(attempt.stdin))
            self.start()

    def _stored(self, then_run: bool, is_kept: bool) -> None:
        if then_run:
            self.start()
        if not is_kept:
            self._notices.tell(
                _("This system has no keyring, so the values last only until the studio closes."), "warning"
            )

    def _remedy(self, remedy: str) -> None:
        last = self.session.last
        if not last or not last.result:
            return
        skill, explanation = last.attempt.skill, last.result.explanation
        if remedy == "setup":
            self.set_up(explanation.variables if explanation else (), then_run=True)
        elif remedy == "line ends":
            self.fix_requested.emit(Fix("", (Recode(last.attempt.template.script, "", unix_line_ends=True),)))
            self._aftermath.hide()
        elif remedy == "declare":
            from skill_studio.running.needs import declare

            with self._notices.guard():
                declare(skill, self._undeclared.pop(skill))
            self._show_state()
        elif explanation and self._workspace.save_for_running(skill):
            self._undeclared[skill] = (*self._undeclared.get(skill, ()), *explanation.missing.undeclared)
            self.session.start(last.attempt, explanation.missing if remedy == "install" else None, remedy == "python")

    def _open_place(self, named: str, line: int) -> None:
        if not (last := self.session.last):
            return
        skill, path = last.attempt.skill, real_path(last.attempt.skill / named)
        if not path.is_relative_to(real_path(skill)):
            self._notices.tell(_("{path} is not one of the skill's files.").format(path=named), "warning")
            return
        self._workspace.show(skill, path.relative_to(real_path(skill)).as_posix())
        if document := self._workspace.document:
            block = document.qt.findBlockByNumber(min(line, document.qt.blockCount()) - 1)
            start = document.positions.from_qt(block.position())
            self._workspace.reveal.emit(start, start + len(block.text()))

    def _follow_mode(self) -> None:
        simple = self._mode.is_simple
        self.session.shows_command = not simple
        self.form.set_simple(simple)
        self._place_form()
        for widget in (self._save, self._more):
            widget.setVisible(not simple)
        self._show_state()

    def _follow_skill(self) -> None:
        report, last = self._analysis.report, self.session.last
        self.form.offer(self._workspace.skill, report.templates if report else ())
        if last and last.attempt.skill != self._workspace.skill and not self.is_running:
            self.session.last = None
            self._output.reset()
        self._show_state()

    def _show_state(self) -> None:
        last, usable = self.session.last, self.is_running or self.can_start
        is_elsewhere = last is not None and last.attempt.skill != self._workspace.skill
        finished = None if self.is_running or is_elsewhere else last
        self._controls.setVisible(usable)
        self._output.setVisible(usable)
        self._elsewhere.setVisible(is_elsewhere and usable)
        self._elsewhere.setText(_("This run is of {name}.").format(name=last.attempt.skill.name) if last else "")
        self._empty.setVisible(not usable)
        no_scripts = _("This skill has no scripts. To add one, choose New File and name it scripts/run.py.")
        no_scripts = (
            _("This skill has nothing to run: it is only instructions.") if self._mode.is_simple else no_scripts
        )
        self._empty.setText(no_scripts if self._analysis.report else "")
        self._button.setText(_("Stop") if self.is_running else _("Run"))
        self._button.setIcon(self._theme.icon("stop" if self.is_running else "play", "on_accent"))
        outcome = finished.result.outcome if finished and finished.result else None
        self._save.setEnabled(outcome is not None and outcome.is_whole)
        self._aftermath.show_run(finished, self._undeclared.get(finished.attempt.skill, ()) if finished else ())
        self.state_changed.emit()
