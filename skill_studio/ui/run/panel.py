"""Runs one of the current skill's scripts, and shows what it prints."""

from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt, QTimer, Signal
from PySide6.QtWidgets import QComboBox, QSpinBox, QWidget

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _
from skill_studio.skill.fields import split_items
from skill_studio.ui.run.output import Output
from skill_studio.ui.state.analysis import Analysis
from skill_studio.ui.state.workspace import Workspace
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import button, column, frame, label, line_edit, row, tooltip

if TYPE_CHECKING:
    from skill_studio.running.plan import Script
    from skill_studio.running.runner import Run

_DRAW_EVERY_MS = 15


class RunPanel(QWidget):
    state_changed = Signal()

    def __init__(self, workspace: Workspace, analysis: Analysis, theme: Theme) -> None:
        super().__init__()
        self._workspace = workspace
        self._analysis = analysis
        self._theme = theme
        self._run: Run | None = None
        self._ran_in: Path | None = None
        self._listed: tuple[Path | None, tuple[Script, ...]] = (None, ())
        self._typed: dict[tuple[Path | None, str], str] = {}
        self._granted: dict[Path | None, str] = {}
        self._script = QComboBox()
        self._script.setObjectName("script")
        self._script.setAccessibleName(_("Script"))
        self._script.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self._script.setMaximumWidth(260)
        self.arguments = line_edit(_("Arguments"), _("Arguments"), object_name="arguments")
        self._button = button(_("Run"), lambda: self.stop() if self._run else self.start(), look="primary")
        self._button.setObjectName("run")
        self._output = Output(theme)
        self._variables = line_edit(_("Variables to pass on"), _("Names, such as API_KEY"), object_name="variables")
        self._variables.setToolTip(tooltip(_("Scripts get only the variables that any program needs, and these.")))
        self._seconds = QSpinBox(minimum=1, maximum=86_400, value=limits.RUN_SECONDS, suffix=_(" s"))
        self._seconds.setObjectName("time_limit")
        self._seconds.setAccessibleName(_("Time limit"))
        self._seconds.setButtonSymbols(QSpinBox.ButtonSymbols.NoButtons)
        self._options = frame("", row(label(_("Variables")), self._variables, label(_("Time limit")), self._seconds))
        self._options.hide()
        more = button(_("Options"), lambda: self._options.setVisible(self._options.isHidden()), look="quiet")
        more.setCheckable(True)
        self._controls = frame("", row(self._script, self.arguments, self._button, more))
        self._empty = label(tone="muted", wrap=True)
        self._empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setLayout(
            column(self._controls, self._options, self._output, self._empty, margins=(20, 10, 16, 0), spacing=6)
        )
        self._timer = QTimer(self, interval=_DRAW_EVERY_MS)

        self._timer.timeout.connect(self._follow_run)
        self._script.currentIndexChanged.connect(self._show_arguments)
        self.arguments.textChanged.connect(lambda text: self._typed.update({self._key: text}))
        self._variables.textChanged.connect(lambda text: self._granted.update({self._listed[0]: text}))
        self.arguments.returnPressed.connect(self.start)
        analysis.reported.connect(self._list_scripts)
        workspace.switched.connect(self._list_scripts)
        workspace.switched.connect(self._select_open_script)
        theme.changed.connect(self._show_state)
        self._show_state()

    @property
    def is_running(self) -> bool:
        return self._run is not None

    @property
    def can_start(self) -> bool:
        return self._run is None and bool(self._listed[1])

    def start(self) -> None:
        from skill_studio.running.plan import plan_run, split_arguments
        from skill_studio.running.runner import Run

        skill, script = self._key
        if not skill or not self.can_start:
            return
        # The script and what it reads must be the ones on screen. It does not read SKILL.md.
        unsaved = [
            document for document in self._workspace.unsaved(skill) if document.name != self._workspace.skill_file
        ]
        if not self._workspace.save(unsaved):
            return
        self._output.reset()
        self._ran_in = skill
        try:
            arguments, granted = split_arguments(self.arguments.text()), split_items(self._variables.text())
            plan = plan_run(skill, script, arguments, granted, self._seconds.value())
            self._output.add_line(
                _("$ {command}    in {folder}").format(command=plan.shown, folder=shorten(skill)) + "\n", "muted"
            )
            self._run = Run(plan, self._output.receive)
        except StudioError as error:
            self._output.add_line(f"✕ {error}", "error")
            return
        self._timer.start()
        self._show_state()

    def stop(self) -> None:
        if self._run:
            self._run.stop()

    def shut_down(self) -> None:
        self._timer.stop()
        if self._run:
            self._run.stop()
            self._run.wait()

    @property
    def _key(self) -> tuple[Path | None, str]:
        return self._listed[0], self._script.currentText()

    def _follow_run(self) -> None:
        outcome = self._run.outcome if self._run else None
        self._output.draw_some()
        if outcome and self._output.is_drawn:
            sign, tone = ("✓", "good") if outcome.succeeded else ("✕", "error")
            self._output.add_line(f"{sign} {outcome.summary}", tone)
            self._timer.stop()
            self._run = None
            self._show_state()

    def _list_scripts(self) -> None:
        report = self._analysis.report
        listed = (self._workspace.skill, report.scripts if report else ())
        if listed != self._listed:
            chosen = self._script.currentText() if listed[0] == self._listed[0] else ""
            self._listed = listed
            with QSignalBlocker(self._script):
                self._script.clear()
                self._script.addItems([script.path for script in listed[1]])
                self._script.setCurrentText(chosen)
            self._select_open_script()
            self._show_arguments()
            self._variables.setText(self._granted.get(listed[0], ""))
        if self._ran_in != listed[0] and not self._run:
            self._output.reset()
        self._show_state()

    def _select_open_script(self) -> None:
        self._script.setCurrentText(self._workspace.file)

    def _show_arguments(self) -> None:
        example = next((script.example for script in self._listed[1] if script.path == self._key[1]), "")
        self.arguments.setPlaceholderText(example or _("Arguments"))
        self.arguments.setText(self._typed.get(self._key, ""))

    def _show_state(self) -> None:
        usable = self.is_running or self.can_start
        self._controls.setVisible(usable)
        self._output.setVisible(usable)
        self._output.setPlaceholderText(_("Type the script's arguments and press Run. It runs in the skill's folder."))
        self._empty.setVisible(not usable)
        no_scripts = _("This skill has no scripts. To add one, choose New File and name it scripts/run.py.")
        self._empty.setText(no_scripts if self._analysis.report else "")
        self._button.setText(_("Stop") if self._run else _("Run"))
        self._button.setIcon(self._theme.icon("stop" if self._run else "play", "on_accent"))
        self.state_changed.emit()
