"""A model for the length of one piece of work: it answers, and counts what that costs."""

import json
import re
import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from skill_studio.app.i18n import _, ngettext
from skill_studio.app.progress import Progress
from skill_studio.llm.connections import Connection
from skill_studio.llm.protocols import Message, Reply, Tool, wire_for
from skill_studio.llm.transport import CallFailed, exchange
from skill_studio.skill.costs import estimate_tokens

Job = TypeVar("Job")
Found = TypeVar("Found")
AT_ONCE = 4
_MOST_TOKENS = 4096
_THINKING = re.compile(r"^\s*<think>.*?(?:</think>|$)", re.DOTALL)
_SMALL_CONTEXTS = (2048, 4096, 8192)


class Model:
    def __init__(self, connection: Connection, progress: Progress) -> None:
        self.connection = connection
        self.progress = progress
        self.wire = wire_for(connection)
        self.tokens_in = self.tokens_out = 0
        self._lasting: CallFailed | None = None
        self._counting = threading.Lock()

    @property
    def usage(self) -> str:
        if not self.tokens_in + self.tokens_out:
            return _("The server reported no tokens used.")
        return _("Used {sent:,} tokens in and {received:,} out.").format(sent=self.tokens_in, received=self.tokens_out)

    def ask(
        self, system: str, turns: Sequence[Message], tools: Sequence[Tool] = (), most_tokens: int = _MOST_TOKENS
    ) -> Reply:
        """A reply that was refused, cut off or empty is a failure: it says nothing of what the model would do."""
        content = self._post(system, turns, tools, most_tokens)
        try:
            reply = self.wire.reply(content)
        except (LookupError, TypeError, AttributeError, ValueError):
            raise CallFailed(_("That is not a model's reply. Is the address right?")) from None
        with self._counting:
            self.tokens_in += reply.tokens_in
            self.tokens_out += reply.tokens_out
        if reply.refusal is not None:
            raise CallFailed(f"{_('The model declined to answer.')} {reply.refusal}".strip()[:400])
        if reply.is_cut_off and not (reply.calls and reply.calls[-1].arguments):
            raise CallFailed(_("The reply was cut off before it ended."))
        if not reply.calls and not _THINKING.sub("", reply.text).strip():
            raise CallFailed(_("The model's reply was empty."))
        # Ollama drops the start of a prompt that does not fit, and says nothing.
        fills_context = any(size - 8 <= reply.tokens_in <= size for size in _SMALL_CONTEXTS)
        if fills_context and estimate_tokens(system) > 1.2 * reply.tokens_in:
            message = _("The server read only {count:,} tokens of the prompt. Give the model a longer context.")
            raise CallFailed(message.format(count=reply.tokens_in))
        return reply

    def ask_for_json(self, system: str, question: str) -> Message:
        """The last JSON object in the answer, whatever thinking or fences stand around it."""
        text, found, end = self.ask(system, [user_turn(question)]).text, None, 0
        for opening in re.finditer(r'\{\s*"', text):
            if opening.start() >= end:
                try:
                    found, end = json.JSONDecoder(strict=False).raw_decode(text, opening.start())
                except (ValueError, RecursionError):
                    continue
        if not isinstance(found, dict):
            raise CallFailed(_("The model did not answer in the form that was asked for."))
        return found

    def names_of_models(self) -> list[str]:
        path = "/models?limit=1000" if self.connection.protocol == "anthropic" else "/models"
        listed = exchange(self.connection, path, self.wire.headers(self.connection.key), None, self.progress).get(
            "data"
        )
        return sorted(
            str(each["id"])
            for each in (listed if isinstance(listed, list) else ())
            if isinstance(each, dict) and "id" in each
        )

    def _post(self, system: str, turns: Sequence[Message], tools: Sequence[Tool], most_tokens: int) -> Message:
        while True:
            self.progress.step(0)
            if self._lasting:
                raise CallFailed(str(self._lasting), self._lasting.status, is_lasting=True)
            body = {"model": self.connection.model, **self.wire.body(system, turns, tools, most_tokens)}
            try:
                return exchange(
                    self.connection, self.wire.path, self.wire.headers(self.connection.key), body, self.progress
                )
            except CallFailed as failure:
                if failure.is_lasting:
                    self._lasting = failure
                if failure.status != 400 or not self.wire.adapt(body, str(failure)):
                    raise


def user_turn(text: str) -> Message:
    return {"role": "user", "content": text}


def side_by_side(work: Callable[[Job], Found], jobs: Iterable[Job]) -> list[Found]:
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(work, jobs))


def announcement(connection: Connection, what: str, calls: int, tokens: int) -> str:
    """What a batch will send, and where."""
    message = ngettext(
        "This sends {what} to {model}: {calls:,} call, about {tokens:,} tokens.",
        "This sends {what} to {model}: {calls:,} calls, about {tokens:,} tokens.",
        calls,
    )
    return message.format(what=what, model=connection.title, calls=calls, tokens=round(tokens, -2) or tokens)
