"""Type a request, and watch the agent work."""

from functools import partial

from skill_studio.app import limits
from skill_studio.app.i18n import _
from skill_studio.llm.catalogue import Catalogue
from skill_studio.llm.connections import Connection
from skill_studio.llm.model import Model
from skill_studio.llm.rehearsal import Rehearsal, Step, Transcript
from skill_studio.llm.shelf import Held, Shelf
from skill_studio.ui.model.desk import Desk
from skill_studio.ui.model.stage import Stage, StepsView
from skill_studio.ui.theme import Theme
from skill_studio.ui.widgets import button, column, label, line_edit, row


class RehearsalDialog(Stage):
    def __init__(self, desk: Desk, theme: Theme) -> None:
        super().__init__(desk, _("Rehearsal"))
        self.request = line_edit(_("A request"), _("What a user would ask the agent"), object_name="request")
        self._go = button(_("Rehearse"), self._begin, look="primary")
        self._steps, self._note = StepsView(theme, "steps"), label(tone="muted", wrap=True)
        self._note.setObjectName("rehearsal_note")
        self._steps.setPlaceholderText(
            _("The skill that it loads, the files that it reads, each command and its output, and the answer.")
        )
        self.setLayout(
            column(
                row(self.request, self._go), self._steps, self.question, self.bar, self._note, margins=(16, 16, 16, 12)
            )
        )
        self.request.returnPressed.connect(self._begin)
        self._told_of: Connection | None = None

    def _begin(self) -> None:
        skill = self.desk.workspace.skill
        if (
            self.request.text().strip()
            and not self.bar.progress
            and skill
            and self.desk.workspace.save_for_running(skill)
        ):
            self.desk.prepare(partial(self._perform, self.request.text().strip()))

    def _perform(self, request: str, connection: Connection, catalogue: Catalogue) -> None:
        told = _(
            "A rehearsal sends {model} the request and the list of skills, about {tokens:,} tokens, and then the "
            "files that it reads and what its commands print, for up to {steps} steps. "
            "Private files are out of its reach, and secrets are masked."
        ).format(model=connection.title, tokens=catalogue.tokens, steps=limits.REHEARSAL_STEPS)
        if self.bar.progress or not (connection == self._told_of or self.desk.agreed(told, self)):
            return
        held = (Held(name, listing.folder, listing.folder) for name, listing in catalogue.listings.items())
        self._told_of, shelf = connection, Shelf(held, catalogue.target, self.unsaved_texts())

        def show(step: Step) -> None:
            self.desk.background.post(partial(self._steps.add_step, step))

        def work(model: Model) -> Transcript:
            return Rehearsal(model, shelf, catalogue, self.approve, show).perform(request)

        self._steps.clear()
        self._note.setText(connection.title)
        self._go.setEnabled(False)
        self.bar.follow(self.desk.start(connection, work, self._end))

    def _end(self, transcript: Transcript | None, text: str) -> None:
        self.end_work()
        self._go.setEnabled(True)
        if failure := transcript.failure if transcript else text:
            self._steps.add(_("It did not finish"), failure, "error")
        if transcript:
            used_one = any(step.kind in ("load", "read") for step in transcript.steps)
            notes = [
                "" if used_one or failure else _("It loaded no skill."),
                text,
                _("It took {seconds:.1f} s.").format(seconds=transcript.seconds),
            ]
            self._note.setText(" ".join(filter(None, notes)))
