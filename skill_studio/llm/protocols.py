"""The two wire formats. No sampling setting and no forced tool is ever sent, since some models refuse each."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from skill_studio.llm.connections import Connection

Message = dict[str, Any]


@dataclass(frozen=True)
class Tool:
    name: str
    description: str
    parameter: str  # each takes one text
    choices: tuple[str, ...] = ()

    @property
    def schema(self) -> Message:
        value = {"type": "string", **({"enum": list(self.choices)} if self.choices else {})}
        return {"type": "object", "properties": {self.parameter: value}, "required": [self.parameter]}


@dataclass(frozen=True)
class Call:
    id: str
    tool: str
    arguments: Mapping[str, object] | None  # None if they were malformed

    def text(self, parameter: str) -> str | None:
        value = (self.arguments or {}).get(parameter)
        return value if isinstance(value, str) else None


@dataclass(frozen=True)
class Reply:
    text: str
    calls: tuple[Call, ...]
    turn: Message  # to send back whole, reasoning included
    is_cut_off: bool
    refusal: str | None  # the reason, which may be empty, if it declined
    tokens_in: int
    tokens_out: int


class Wire(Protocol):
    path: str

    def headers(self, key: str) -> dict[str, str]: ...
    def body(self, system: str, turns: Sequence[Message], tools: Sequence[Tool], most_tokens: int) -> Message: ...
    def adapt(self, sent: Message, complaint: str) -> bool:
        """After a 400: whether the next body will differ in the way that the server asks for."""

    def reply(self, content: Message) -> Reply: ...
    def results(self, results: Sequence[tuple[Call, str]]) -> list[Message]: ...


def wire_for(connection: Connection) -> Wire:
    return _Anthropic() if connection.protocol == "anthropic" else _OpenAI(connection.host == "api.openai.com")


class _OpenAI:
    path = "/chat/completions"

    def __init__(self, is_openai: bool) -> None:
        # OpenAI's reasoning models refuse the old name, and Ollama reads no other.
        self._cap_name = "max_completion_tokens" if is_openai else "max_tokens"
        self._extras: Message = {}

    def headers(self, key: str) -> dict[str, str]:
        return {"Authorization": f"Bearer {key}"} if key else {}

    def body(self, system: str, turns: Sequence[Message], tools: Sequence[Tool], most_tokens: int) -> Message:
        functions = [
            {
                "type": "function",
                "function": {"name": tool.name, "description": tool.description, "parameters": tool.schema},
            }
            for tool in tools
        ]
        messages = [{"role": "system", "content": system}, *turns]
        return {
            "messages": messages,
            self._cap_name: most_tokens,
            **({"tools": functions} if tools else {}),
            **self._extras,
        }

    def adapt(self, sent: Message, complaint: str) -> bool:
        if "max_completion_tokens" in complaint and "max_tokens" in sent:
            self._cap_name = "max_completion_tokens"
            return True
        # GPT-5.4 and later take tools only without reasoning, and DashScope thinks only when it streams.
        for name, off in (("reasoning_effort", "none"), ("enable_thinking", False)):
            if name in complaint and name not in sent:
                self._extras = self._extras | {name: off}
                return True
        return False

    def reply(self, content: Message) -> Reply:
        choice, usage = content["choices"][0], content.get("usage") or {}
        message, ending = dict(choice["message"]), choice.get("finish_reason")
        calls, echoed = [], []
        for number, call in enumerate(message.pop("tool_calls", None) or ()):
            arguments = _object_in(call["function"].get("arguments"))
            calls.append(Call(str(call.get("id") or f"call_{number}"), str(call["function"]["name"]), arguments))
            # Ollama refuses its own malformed arguments when they come back.
            function = call["function"] | {"arguments": json.dumps(arguments or {}, ensure_ascii=False)}
            echoed.append(call | {"id": calls[-1].id, "type": "function", "function": function})
        said = message.get("content") or ""
        text = said if isinstance(said, str) else "".join(part.get("text", "") for part in said)
        turn = message | {"role": "assistant"} | ({"tool_calls": echoed} if echoed else {})
        refusal = message.get("refusal") or ("" if ending == "content_filter" else None)
        is_cut_off = ending in ("length", "insufficient_system_resource", "error")
        counts = (int(usage.get(name) or 0) for name in ("prompt_tokens", "completion_tokens"))
        return Reply(text, tuple(calls), turn, is_cut_off, refusal, *counts)

    def results(self, results: Sequence[tuple[Call, str]]) -> list[Message]:
        return [{"role": "tool", "tool_call_id": call.id, "content": text} for call, text in results]


class _Anthropic:
    path = "/messages"

    def headers(self, key: str) -> dict[str, str]:
        return {"anthropic-version": "2023-06-01", **({"x-api-key": key} if key else {})}

    def body(self, system: str, turns: Sequence[Message], tools: Sequence[Tool], most_tokens: int) -> Message:
        described = [
            {"name": tool.name, "description": tool.description, "input_schema": tool.schema} for tool in tools
        ]
        return {
            "system": system,
            "messages": list(turns),
            "max_tokens": most_tokens,
            **({"tools": described} if tools else {}),
        }

    def adapt(self, sent: Message, complaint: str) -> bool:
        return False

    def reply(self, content: Message) -> Reply:
        usage, ending = content.get("usage") or {}, content.get("stop_reason")
        # Thinking goes back unchanged, even when it is empty. An empty text would be refused.
        blocks = [block for block in content["content"] if block["type"] != "text" or block["text"].strip()]
        calls = tuple(
            Call(block["id"], block["name"], _object_in(block.get("input")))
            for block in blocks
            if block["type"] == "tool_use"
        )
        read = ("input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens")
        return Reply(
            "".join(block["text"] for block in blocks if block["type"] == "text"),
            calls,
            {"role": "assistant", "content": blocks},
            ending in ("max_tokens", "model_context_window_exceeded", "pause_turn"),
            "" if ending == "refusal" else None,
            sum(int(usage.get(name) or 0) for name in read),
            int(usage.get("output_tokens") or 0),
        )

    def results(self, results: Sequence[tuple[Call, str]]) -> list[Message]:
        blocks = [{"type": "tool_result", "tool_use_id": call.id, "content": text} for call, text in results]
        return [{"role": "user", "content": blocks}]


def _object_in(arguments: object) -> Message | None:
    try:
        value = json.loads(arguments) if isinstance(arguments, str) else arguments
    except (ValueError, RecursionError):
        return None
    return value if isinstance(value, dict) else None
