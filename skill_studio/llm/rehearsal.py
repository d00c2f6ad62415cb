"""A model playing the agent: it loads a skill, reads its files and runs its commands, and each step is reported."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field

from skill_studio.app import limits
from skill_studio.app.errors import Cancelled, StudioError
from skill_studio.app.i18n import _
from skill_studio.llm.catalogue import LOAD, Catalogue
from skill_studio.llm.commands import Command, command_from, run_command
from skill_studio.llm.model import Model, user_turn
from skill_studio.llm.protocols import Call, Tool
from skill_studio.llm.secrecy import Secrecy
from skill_studio.llm.shelf import Shelf

_READ = Tool("read_file", "Read one of a skill's files. The path is relative to the loaded skill's folder.", "path")
_RUN = Tool(
    "run_command",
    "Run one command in the loaded skill's folder. There is no shell: no pipes or redirection.",
    "command",
)
_LONGEST_RESULT = 60_000

Approve = Callable[[Command], bool]


@dataclass(frozen=True)
class Step:
    kind: str  # "said", "load", "read", "command", "output", "refused" or "answer"
    text: str
    words: tuple[str, ...] = ()  # of a command

    @property
    def title(self) -> str:
        titles = {
            "said": _("Says"),
            "load": _("Loads the skill"),
            "read": _("Reads"),
            "command": _("Asks to run"),
            "output": _("Output"),
            "refused": _("Not done"),
            "answer": _("Answer"),
        }
        return titles[self.kind]


@dataclass
class Transcript:
    steps: list[Step] = field(default_factory=list)
    answer: str = ""
    failure: str = ""  # why there is no answer
    was_hindered: bool = False  # the user refused one of its commands
    tokens: int = 0
    seconds: float = 0  # without those spent waiting for the user


class Rehearsal:
    """With a catalogue the model chooses a skill. Without one, it starts with whatever is on the shelf loaded."""

    def __init__(
        self,
        model: Model,
        shelf: Shelf,
        catalogue: Catalogue | None,
        approve: Approve,
        on_step: Callable[[Step], object] = bool,
    ) -> None:
        self._model = model
        self._shelf = shelf
        self._secrecy = Secrecy(shelf, model.connection.key)
        self._catalogue = catalogue if catalogue and catalogue.listings else None
        self._approve = approve
        self._on_step = on_step
        self._transcript = Transcript()
        self._began = time.monotonic()

    def perform(self, request: str) -> Transcript:
        self._began = time.monotonic()
        try:
            self._converse(request)
        except StudioError as error:
            self._transcript.failure = str(error)
        self._transcript.seconds = time.monotonic() - self._began
        return self._transcript

    def _converse(self, request: str) -> None:
        tools = [*([self._catalogue.tool] if self._catalogue else []), *([_READ, _RUN] if self._shelf.held else [])]
        system, turns = self._catalogue.text if self._catalogue else "You are an assistant.", [user_turn(request)]
        for name in () if self._catalogue else self._shelf.held:
            system += f"\n\nFollow this skill for the user's request.\n\n{self._sendable(self._shelf.load(name))}"
        for _turn in range(limits.REHEARSAL_STEPS):
            self._seconds_left()
            reply = self._model.ask(system, turns, tools)
            self._transcript.tokens += reply.tokens_in + reply.tokens_out
            if not reply.calls:
                self._transcript.answer = reply.text.strip()
                self._note(Step("answer", self._transcript.answer))
                return
            if reply.text.strip():
                self._note(Step("said", reply.text.strip()))
            if (
                sum(step.kind != "said" for step in self._transcript.steps) + len(reply.calls)
                > 3 * limits.REHEARSAL_STEPS
            ):
                break
            turns += [
                reply.turn,
                *self._model.wire.results([(call, self._answer(call, tools)) for call in reply.calls]),
            ]
        raise StudioError(_("It was stopped at the limit of {count} steps.").format(count=limits.REHEARSAL_STEPS))

    def _answer(self, call: Call, tools: list[Tool]) -> str:
        value = next((call.text(tool.parameter) for tool in tools if tool.name == call.tool), None)
        try:
            if value is None:
                raise StudioError(_("The model tried to call the tool, but its call was malformed."))
            if call.tool == _RUN.name:
                return self._run(value)
            self._note(Step("load" if call.tool == LOAD else "read", value))
            return self._sendable((self._shelf.load if call.tool == LOAD else self._shelf.read)(value)) or "(empty)"
        except Cancelled:
            raise
        except StudioError as error:
            self._note(Step("refused", str(error)))
            return f"Error: {self._sendable(str(error))}"

    def _run(self, typed: str) -> str:
        try:
            command = command_from(typed, self._shelf)
        except StudioError:
            self._note(Step("command", typed))
            raise
        self._note(Step("command", typed, command.words))
        waiting_since = time.monotonic()
        is_approved = not command.doubt or self._approve(command)
        self._began += time.monotonic() - waiting_since
        self._model.progress.step(0)
        if not is_approved:
            self._transcript.was_hindered = True
            raise StudioError(_("The user did not allow this command."))
        output = run_command(command, min(limits.RUN_SECONDS, self._seconds_left()), self._model.progress)
        self._note(Step("output", sent := self._sendable(output)))
        return sent

    def _sendable(self, text: str) -> str:
        text = self._secrecy.fit_to_send(text[: 2 * _LONGEST_RESULT])
        return text[:_LONGEST_RESULT] + "\n[cut]" * (len(text) > _LONGEST_RESULT)

    def _seconds_left(self) -> float:
        if (left := limits.REHEARSAL_SECONDS - (time.monotonic() - self._began)) <= 0:
            raise StudioError(
                _("It was stopped at the limit of {count} minutes.").format(count=limits.REHEARSAL_SECONDS // 60)
            )
        return left

    def _note(self, step: Step) -> None:
        self._transcript.steps.append(step)
        self._on_step(step)
