"""The run that is under way, or was last: it starts the work in a thread and hands its output to the panel."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from skill_studio.app import limits
from skill_studio.app.folders import shorten
from skill_studio.app.i18n import _
from skill_studio.ui.run.output import Output
from skill_studio.ui.state.background import Background

if TYPE_CHECKING:
    from skill_studio.running.command_shape import Template
    from skill_studio.running.needs import Missing
    from skill_studio.running.plan import Plan
    from skill_studio.running.trial import Request, Result, Trial

_DRAW_EVERY_MS = 12
_MOST_RECENT = 10


@dataclass(frozen=True)
class Attempt:
    skill: Path
    template: "Template"
    values: tuple[str, ...]
    arguments: tuple[str, ...]
    stdin: str
    surprise: str = ""  # "folder" or "sentence"


@dataclass
class Finished:
    attempt: Attempt
    result: "Result | None" = None
    streams: tuple[list[str], list[str]] = field(default_factory=lambda: ([], []))
    secrets: tuple[str, ...] = ()


class Session(QObject):
    changed = Signal()

    def __init__(self, output: Output, parent: QObject) -> None:
        super().__init__(parent)
        self.seconds = limits.RUN_SECONDS
        self.shows_command = True
        self.last: Finished | None = None
        self.recent: list[Attempt] = []
        self.background = Background(self)
        self._output = output
        self._trial: Trial | None = None
        self._ended = False
        self._told_of_limit = False
        self._timer = QTimer(self, interval=_DRAW_EVERY_MS)
        self._timer.timeout.connect(self._draw)

    @property
    def is_running(self) -> bool:
        return self._timer.isActive()

    def request_for(self, skill: Path) -> "Request":
        """Call it in a thread: it may wait for the keyring."""
        from skill_studio.running.setups import granted_values, setup_of
        from skill_studio.running.trial import Request

        return Request(skill, "", seconds=self.seconds, python=setup_of(skill).python, granted=granted_values(skill))

    def start(self, attempt: Attempt, install: "Missing | None" = None, get_python: bool = False) -> None:
        from skill_studio.running.trial import Trial

        last = self.last = Finished(attempt)
        if not attempt.surprise:
            self.recent = [attempt, *(each for each in self.recent if each != attempt)][: _MOST_RECENT * 10]

        def keep(text: str, is_error: bool) -> None:
            last.streams[is_error].append(text)
            self._output.receive(text, "error" if is_error else "text")

        def announce(plan: "Plan") -> None:
            last.secrets = plan.secrets
            for stream in last.streams:
                stream.clear()
            if self.shows_command:
                line = _("$ {command}    in {folder}").format(command=plan.shown, folder=shorten(plan.folder))
                self._output.add_line(line + "\n", "muted")

        def work() -> "Result":
            request = replace(
                self.request_for(attempt.skill), script=attempt.template.script, arguments=attempt.arguments
            )
            request = replace(
                request, stdin=attempt.stdin, install=install is not None, from_elsewhere=attempt.surprise == "folder"
            )
            return (trial.get_python() if get_python else None) or trial.perform(request, install)

        trial = self._trial = Trial(keep, lambda text, _is_error: self._output.receive(text, "muted"), announce)
        self._output.reset()
        self._ended = self._told_of_limit = False
        self._timer.start()
        self.background.do(work, self._finish, self._fail)
        self.changed.emit()

    def recent_in(self, skill: Path | None) -> Sequence[Attempt]:
        return [attempt for attempt in self.recent if attempt.skill == skill][:_MOST_RECENT]

    def stop(self) -> None:
        if self._trial:
            self._trial.stop()

    def shut_down(self) -> None:
        self._timer.stop()
        self.stop()
        self.background.close()
        if self._trial:
            from skill_studio.running.marks import end_marked, marks_of

            # What a finished script left running on purpose.
            end_marked(marks_of(os.getpid()))

    def _finish(self, result: "Result") -> None:
        assert self.last
        self.last.result, self._ended = result, True
        if outcome := result.outcome:
            self._output.add_line(
                f"{'✓' if outcome.succeeded else '✕'} {outcome.summary}", "good" if outcome.succeeded else "error"
            )
        self._draw()

    def _fail(self, message: str) -> None:
        self._output.add_line(f"✕ {message}", "error")
        self._ended = True

    def _draw(self) -> None:
        if self._trial and self._trial.is_past_output_limit and not self._told_of_limit and not self._ended:
            self._told_of_limit = True
            self._output.add_line(_("It is still running, but has printed too much to show more.") + "\n", "warning")
        self._output.draw_some()
        if self._ended and self._output.is_drawn and self.is_running:
            self._timer.stop()
            self.changed.emit()
