"""Against a real server on this machine, such as `llama-server --jinja`. It proves the protocol only."""

import os

import pytest

from skill_studio.app.progress import Progress
from skill_studio.hosts.listing import Listing
from skill_studio.llm.catalogue import Catalogue
from skill_studio.llm.connections import Connection
from skill_studio.llm.model import Model, user_turn
from skill_studio.llm.protocols import Call
from skill_studio.llm.trials import run_trials

ADDRESS = os.environ.get("SKILL_STUDIO_TEST_SERVER", "")
pytestmark = [
    pytest.mark.skipif(not ADDRESS, reason="SKILL_STUDIO_TEST_SERVER names no server"),
    pytest.mark.timeout(600),
]


@pytest.fixture
def model():
    name = Model(Connection("openai", ADDRESS, ""), Progress()).names_of_models()[0]
    return Model(Connection("openai", ADDRESS, name), Progress())


@pytest.fixture
def catalogue(tmp_path):
    return Catalogue([Listing(tmp_path, "weather", "Gives the forecast. Use when the user asks about rain.")])


def test_trials_are_measured_and_counted(model, catalogue):
    tally = run_trials(model, catalogue, ["Will it rain in Oslo?"]).popitem()[1]
    assert tally.loads and model.tokens_in > 0 < model.tokens_out
    assert not any("answered" in failure for failure in tally.failures)


def test_a_tools_result_is_accepted(model, catalogue):
    call = {"id": "c1", "type": "function", "function": {"name": "load_skill", "arguments": '{"name": "weather"}'}}
    turns = [user_turn("Will it rain?"), {"role": "assistant", "content": None, "tool_calls": [call]}]
    turns += model.wire.results([(Call("c1", "load_skill", {}), "Answer with the one word: yes.")])
    reply = model.ask(catalogue.text, turns, [catalogue.tool])
    assert reply.text or reply.calls
