"""Servers on loopback that speak as OpenAI's and Anthropic's docs say, and refuse what those refuse."""

import contextlib
import json
from dataclasses import dataclass, field

from skill_studio.llm.connections import Connection
from tests.support import serving

KEY = "test-key-0451"
DROP = object()


@dataclass
class Asked:
    system: str
    request: str
    results: list  # of the tools called so far
    tools: list


@dataclass
class Provider:
    """`think` returns a text, a list of (tool, arguments), a raw (status, headers, body), or DROP."""

    protocol: str
    think: object
    address: str = ""
    bodies: list = field(default_factory=list)
    headers: list = field(default_factory=list)

    @property
    def connection(self):
        return Connection(self.protocol, self.address, "small", KEY)

    @property
    def options(self):
        return "--engine", "llm", "--provider", self.protocol, "--base-url", self.address, "--model", "small"

    @property
    def everything_sent(self):
        return json.dumps(self.bodies, ensure_ascii=False)

    def answer(self, request):
        self.headers.append(request.headers)
        is_openai = self.protocol == "openai"
        key = (
            request.headers.get("Authorization", "").removeprefix("Bearer ")
            if is_openai
            else request.headers["x-api-key"]
        )
        if key != KEY:
            return refusal(401, f"Incorrect API key provided: {key}")
        if request.path.startswith("/v1/models"):
            return 200, {}, b'{"data": [{"id": "small"}, {"id": "large"}]}'
        body = json.loads(request.body)
        self.bodies.append(body)
        assert request.path == ("/v1/chat/completions" if is_openai else "/v1/messages")
        assert not {"temperature", "top_p", "tool_choice"} & set(body)
        thought = self.think((_from_openai if is_openai else _from_anthropic)(body, request.headers))
        if thought is DROP or isinstance(thought, tuple):
            return None if thought is DROP else thought
        return 200, {}, json.dumps((as_openai if is_openai else as_anthropic)(thought)).encode()


def refusal(status, message, **headers):
    body = json.dumps({"type": "error", "error": {"type": "some_error", "message": message}}).encode()
    return status, {name.replace("_", "-"): value for name, value in headers.items()}, body


def _from_openai(body, _headers):
    system, request, *rest = body["messages"]
    called = [call for turn in rest for call in turn.get("tool_calls", ())]
    assert [call["id"] for call in called] == [turn["tool_call_id"] for turn in rest if turn["role"] == "tool"]
    assert all(isinstance(json.loads(call["function"]["arguments"]), dict) for call in called)
    assert all("reasoning_content" in turn for turn in rest if turn["role"] == "assistant")
    tools = [tool["function"]["name"] for tool in body.get("tools", ())]
    return Asked(
        system["content"], request["content"], [turn["content"] for turn in rest if turn["role"] == "tool"], tools
    )


def _from_anthropic(body, headers):
    assert headers["anthropic-version"] == "2023-06-01" and body["max_tokens"]
    request, *rest = body["messages"]
    for turn, answer in zip(rest[::2], rest[1::2], strict=True):
        assert turn["content"][0] == {"type": "thinking", "thinking": "", "signature": "s"}
        assert all(block["text"] for block in turn["content"] if block["type"] == "text")
        assert [each["id"] for each in turn["content"] if "id" in each] == [
            each["tool_use_id"] for each in answer["content"]
        ]
    results = [block["content"] for turn in rest[1::2] for block in turn["content"]]
    return Asked(body["system"], request["content"], results, [tool["name"] for tool in body.get("tools", ())])


def as_openai(thought, ending="stop"):
    calls = [
        {
            "id": f"c{number}",
            "type": "function",
            "function": {"name": tool, "arguments": given if isinstance(given, str) else json.dumps(given)},
        }
        for number, (tool, given) in enumerate(thought if isinstance(thought, list) else ())
    ]
    message = {"role": "assistant", "content": None if calls else thought or None, "reasoning_content": ""}
    choice = {"message": message | ({"tool_calls": calls} if calls else {}), "finish_reason": ending}
    return {"choices": [choice], "usage": {"prompt_tokens": 100, "completion_tokens": 10}}


def as_anthropic(thought, ending="end_turn"):
    calls = [
        {"type": "tool_use", "id": f"c{number}", "name": tool, "input": given if isinstance(given, dict) else {}}
        for number, (tool, given) in enumerate(thought if isinstance(thought, list) else ())
    ]
    blocks = [
        {"type": "thinking", "thinking": "", "signature": "s"},
        {"type": "text", "text": "" if calls else thought},
        *calls,
    ]
    usage = {"input_tokens": 60, "cache_read_input_tokens": 40, "output_tokens": 10}
    return {"content": blocks if thought else [], "stop_reason": "tool_use" if calls else ending, "usage": usage}


@contextlib.contextmanager
def provider(protocol, think):
    server = Provider(protocol, think)
    with serving(server.answer) as host:
        server.address = f"{host}/v1"
        yield server


def by_last_word(asked):
    """Loads the first skill whose entry has the request's last word."""
    word = asked.request.split()[-1].strip("?.").lower()
    entries = asked.system.split("<name>")[1:]
    name = next(
        (entry.partition("<")[0] for entry in entries if word in entry.partition("</description>")[0].lower()), None
    )
    return [("load_skill", {"name": name})] if name else "I can answer that myself."


def playing(*turns):
    """Plays one call at each step, then answers."""
    return lambda asked: [turns[len(asked.results)]] if len(asked.results) < len(turns) else "Done."
