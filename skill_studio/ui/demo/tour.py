"""The strip that leads a visitor through three things: a reworded description, a repair, a run."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame

from skill_studio.app.i18n import _
from skill_studio.library.demo import BROKEN, SCRIPTED, VAGUE
from skill_studio.library.samples import samples_folder
from skill_studio.running.offline import needs_the_network
from skill_studio.ui.widgets import button, label, row, set_tone
from skill_studio.worker import messages

if TYPE_CHECKING:
    from skill_studio.ui.window import Window


@dataclass(frozen=True)
class _Step:
    skill: str
    task: str
    praise: str
    set_up: Callable[[], object]
    do: Callable[[], object]
    is_done: Callable[[], bool]


class Tour(QFrame):
    def __init__(self, window: "Window") -> None:
        super().__init__()
        self._window = window
        self._index = 0
        self._chosen: str | None = None
        self._phrase = _("How often should I water my fern?")
        self._steps = self._plan()
        self.setProperty("look", "banner")
        self._count, self._text = label(bold=True), label(wrap=True)
        self._text.setObjectName("tour")
        self._do = button(_("Do it for me"), self._do_step)
        self._next = button(_("Next"), lambda: self.go_to(self._index + 1), look="primary")
        reset = button(_("Reset the demo"), window.reset_demo, look="quiet")
        layout = row(self._count, self._text, self._do, self._next, reset, margins=(16, 6, 10, 6), spacing=10)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        window.analysis.answered.connect(self._take_answer)
        for change in (window.analysis.reported, window.runner.state_changed, window.workspace.switched):
            change.connect(self._show)

    def go_to(self, index: int) -> None:
        self._index = index
        if step := self._step:
            self._window.workspace.show(samples_folder() / step.skill)
            self._window.playground.phrase.clear()
            step.set_up()
        self._show()

    @property
    def _step(self) -> _Step | None:
        return self._steps[self._index] if self._index < len(self._steps) else None

    def _plan(self) -> list[_Step]:
        window = self._window
        better = _(
            "Says how often to water a house plant, such as a fern or an orchid. "
            "Use when the user asks about watering or light. Do not use for lawns."
        )

        def is_mended() -> bool:
            report = window.analysis.report
            return report is not None and not any(finding.is_problem for finding in report.findings)

        def run() -> None:
            if template := window.runner.form.template:
                window.runner.form.restore(template, ["40", "52", "100"])
                window.runner.start()

        def has_run() -> bool:
            last = window.runner.session.last
            return bool(last and last.result and last.result.succeeded)

        return [
            _Step(
                VAGUE,
                _(
                    "This description is too vague, so the phrase at the right misses it. "
                    "Reword it to mention watering plants."
                ),
                _("Now the phrase loads it. An agent chooses by the description alone."),
                lambda: window.playground.phrase.setText(self._phrase),
                lambda: window.form.binding.write(("description",), better, from_form=False),
                lambda: self._chosen == VAGUE,
            ),
            _Step(
                BROKEN,
                _("This skill has slips that make agents skip it without a word. Press Fix on each problem below."),
                _("It is repaired, and nothing else in the file changed."),
                window.focus_problems,
                window.fixing.fix_all,
                is_mended,
            ),
            _Step(
                SCRIPTED,
                _("This skill has a script. Fill in 40, 52 and 100 below, and press Run."),
                _("That is just what an agent would get from the script."),
                window.focus_arguments,
                run,
                has_run,
            ),
        ]

    def _do_step(self) -> None:
        if step := self._step:
            with self._window.notices.guard():
                (step.do if self._is_on(step) else lambda: self.go_to(self._index))()

    def _is_on(self, step: _Step) -> bool:
        return self._window.workspace.skill == samples_folder() / step.skill

    def _take_answer(self, answer: messages.Answer) -> None:
        self._chosen = answer.verdict.rivals[0].name if answer.verdict.chosen else None
        self._show()

    def _show(self) -> None:
        step, skill = self._step, self._window.workspace.skill
        is_on = step is not None and self._is_on(step)
        is_done = step is not None and is_on and step.is_done()
        if step and is_on:
            text = f"✓ {step.praise}" if is_done else step.task
        elif skill and needs_the_network(skill):
            text = _("This sample's script needs the network. Without one, it can be edited and tried but not run.")
        else:
            text = _("Look around and change anything. These are throwaway copies, and Reset brings them back.")
        self._text.setText(text)
        self._count.setText(f"{self._index + 1}/{len(self._steps)}" if step else "")
        self._do.setText(_("Do it for me") if is_on else _("Back to the tour"))
        self._do.setVisible(step is not None and not is_done)
        self._next.setVisible(is_on)
        set_tone(self, "good" if is_done else "")
