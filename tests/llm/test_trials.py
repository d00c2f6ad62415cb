import json
import os
import threading
import time
from dataclasses import replace
from pathlib import Path

import pytest

from skill_studio.app.errors import StudioError
from skill_studio.app.progress import Progress
from skill_studio.hosts.listing import Listing
from skill_studio.hosts.targets import all_targets
from skill_studio.llm import connections
from skill_studio.llm.catalogue import Catalogue
from skill_studio.llm.connections import Connection, connection_from_options, tidy_address
from skill_studio.llm.model import AT_ONCE, Model
from skill_studio.llm.trials import prove, run_trials
from skill_studio.llm.writing import improve, propose_phrases, split_phrases
from skill_studio.triggers.saved import SavedPhrase
from tests.providers import DROP, KEY, as_anthropic, as_openai, by_last_word, provider, refusal
from tests.support import write_skill

PLANTS = Listing(Path("/somewhere/private/plants"), "plants", "Cares for ferns.")
CATALOGUE = Catalogue([PLANTS, Listing(Path(), "weather", "Forecasts rain.")])
LOADS = [("load_skill", {"name": "plants"})]


class Impatient(Progress):
    def __init__(self):
        super().__init__()
        self.waits = []

    def pause(self, seconds):
        self.waits.append(seconds)


def tally_from(server, runs=1, progress=None):
    return run_trials(Model(server.connection, progress or Impatient()), CATALOGUE, ["ferns"], runs)["ferns"]


def in_turn(*thoughts):
    left = list(thoughts)
    return lambda _asked: left.pop(0)


def test_the_rate_is_of_three_runs_and_no_path_is_sent(serve):
    server = serve(in_turn(LOADS, "No.", LOADS))
    model = Model(server.connection, Progress())
    tally = run_trials(model, CATALOGUE, ["ferns", "ferns"])["ferns"]
    assert (tally.rates, tally.chosen, model.usage) == ({"plants": 2 / 3}, "plants", "Used 300 tokens in and 30 out.")
    assert "private" not in server.everything_sent


@pytest.mark.parametrize(
    ("failure", "wait"),
    [
        (refusal(429, "Slow down", retry_after=7), 7),
        (refusal(429, "Slow", retry_after_ms=250), 0.25),
        (refusal(529, "Overloaded"), None),
        (DROP, None),
    ],
    ids=["429", "429-ms", "529", "dropped"],
)
def test_a_passing_failure_is_retried_twice(serve, failure, wait):
    progress = Impatient()
    assert tally_from(serve(in_turn(failure, failure, LOADS)), progress=progress).chosen == "plants"
    assert progress.waits == [wait, wait] if wait else 0 < progress.waits[0] < progress.waits[1] <= 1
    tally = tally_from(serve(lambda _asked: failure))
    assert (tally.loads, len(tally.failures), tally.passes("plants", SavedPhrase("ferns", False))) == ((), 1, None)


@pytest.mark.parametrize(
    "failure",
    [
        refusal(429, "insufficient_quota"),
        refusal(429, "Later", retry_after=999),
        refusal(500, "No", x_should_retry="false"),
        refusal(400, "Bad"),
    ],
)
def test_a_lasting_failure_is_not_retried(serve, failure):
    server = serve(lambda _asked: failure)
    assert tally_from(server).failures and len(server.bodies) == 1


def test_a_wrong_key_ends_the_batch_early_and_is_not_repeated(serve):
    server = serve(by_last_word)
    model = Model(replace(server.connection, key="wrong-key-123"), Progress())
    tallies = run_trials(model, CATALOGUE, [f"phrase {number}" for number in range(20)])
    reasons = {failure for tally in tallies.values() for failure in tally.failures}
    assert len(reasons) == 1 and "401: Incorrect API key" in min(reasons) and "wrong-key" not in min(reasons)
    assert len(server.headers) <= AT_ONCE


@pytest.mark.parametrize(
    ("thought", "endings", "reason"),
    [
        ([("load_skill", '{"name": ')], None, "malformed"),
        ('<tool_call>{"name": "load_skill"', None, "malformed"),
        ([("load_skill", {"name": "Plants"})], None, "not in the list"),
        ("<think>Hm.</think>", None, "empty"),
        ("", None, "empty"),
        ("Let me th", ("length", "max_tokens"), "cut off"),
        ("No.", ("content_filter", "refusal"), "declined"),
        ((200, {}, b"<html>"), None, "not a model's reply"),
        ((200, {}, b'{"choices": [], "content": 3}'), None, "not a model's reply"),
        ((307, {"Location": "/elsewhere"}, b""), None, "another address"),
    ],
)
def test_a_reply_that_says_nothing_is_not_measured(serve, thought, endings, reason):
    def think(_asked):
        if not endings:
            return thought
        reply = as_openai(thought, endings[0]) if server.protocol == "openai" else as_anthropic(thought, endings[1])
        return 200, {}, json.dumps(reply).encode()

    server = serve(think)
    tally = tally_from(server)
    assert tally.loads == () and reason in tally.failures[0]


@pytest.mark.parametrize(
    ("complaint", "added"),
    [
        ("Use 'max_completion_tokens' instead.", "max_completion_tokens"),
        ("Function tools with reasoning_effort are not supported", "reasoning_effort"),
        ("enable_thinking must be false", "enable_thinking"),
    ],
)
def test_a_server_that_asks_for_another_setting_gets_it(complaint, added):
    with provider("openai", lambda _asked: LOADS if added in server.bodies[-1] else refusal(400, complaint)) as server:
        assert tally_from(server).chosen == "plants"


def test_cancelling_returns_while_the_server_is_silent_and_keeps_what_was_measured(serve):
    release, progress = threading.Event(), Progress()
    server = serve(lambda asked: LOADS if asked.request == "quick" else (release.wait(60), "Late.")[1])
    tallies = run_trials(
        Model(server.connection, progress), CATALOGUE, ["quick", "slow"], 2, lambda _tally: progress.cancel()
    )
    release.set()
    assert (tallies["quick"].chosen, tallies["slow"].failures) == ("plants", ("Cancelled.", "Cancelled."))


def test_calls_run_side_by_side_within_a_bound(serve):
    inside, most = [], []

    def think(_asked):
        inside.append(1)
        time.sleep(0.05)
        most.append(len(inside))
        inside.pop()
        return "No."

    tally_from(serve(think), runs=12)
    assert 1 < max(most) <= AT_ONCE


def test_the_connection_test_finds_out_a_model_without_tools(serve):
    prove(Model(serve(lambda _asked: [("load_skill", {"name": "vault-code"})]).connection, Progress()))
    model = Model(serve(lambda _asked: "The code is 4.").connection, Progress())
    assert model.names_of_models() == ["large", "small"]
    with pytest.raises(StudioError, match="did not call"):
        prove(model)


def test_an_overfull_list_loses_descriptions_as_the_target_would():
    listings = [Listing(Path(), f"s{number:02}", "x" * 500) for number in range(40)]
    text = Catalogue(listings, all_targets()["claude-code"], "s39").text
    assert "- s39: x" in text and "- s38: \n" in text and text.count("x" * 500) == 15


def test_a_key_goes_only_to_its_own_address(monkeypatch):
    monkeypatch.setattr("skill_studio.app.secrets._in_memory", {})
    monkeypatch.setenv("OPENAI_API_KEY", "for-openai")
    connections.save_connection(Connection("openai", "http://127.0.0.1:1/v1", "m", "saved"))

    def key_for(address):
        return connection_from_options("openai", address, "m").key

    others = [
        "http://127.0.0.1:2",
        "http://api.openai.com/v1",
        "https://api.openai.com.example/v1",
        "https://api.deepseek.com",
    ]
    assert [key_for(address) for address in (None, "http://127.0.0.1:1/", *others)] == [
        "for-openai",
        "saved",
        "",
        "",
        "",
        "",
    ]
    monkeypatch.setenv("SKILL_STUDIO_API_KEY", "given")
    assert (key_for("http://127.0.0.1:2"), connection_from_options(None, None, None).key) == ("given", "saved")
    assert "saved" not in (Path(os.environ["SKILL_STUDIO_HOME"]) / "config/connection.json").read_text()


def test_an_address_is_taken_as_people_paste_it():
    assert tidy_address(" http://LocalHost:11434 ", "openai") == "http://localhost:11434/v1"
    assert tidy_address("https://x.test/api/v4/chat/completions", "openai") == "https://x.test/api/v4"
    assert tidy_address("https://x.test/anthropic/", "anthropic") == "https://x.test/anthropic/v1"
    for bad in ("localhost:1", "https://me:pw@x.test", "http://x:port"):
        with pytest.raises(StudioError):
            tidy_address(bad, "openai")


def test_trigger_and_test_ask_the_model(serve, command, library, monkeypatch):
    monkeypatch.setenv("SKILL_STUDIO_API_KEY", KEY)
    phrases = [
        {"query": query, "should_trigger": wanted}
        for query, wanted in (("about watering", True), ("a joke", False), ("cacti", True))
    ]
    write_skill(library, files={"evals/triggers.json": json.dumps(phrases)})
    write_skill(library, "manual", description="A joke.", more="disable-model-invocation: true\n")
    server = serve(by_last_word)
    result = command("trigger", library, "about watering", "a joke", "--format", "json", *server.options)
    assert [(each["chosen"], each["skills"]) for each in json.loads(result.stdout)["results"]] == [
        ("plant-care", [{"name": "plant-care", "probability": 1}]),
        (None, [{"name": "plant-care", "probability": 0}]),
    ]
    assert "6 calls, about" in result.stderr and "Used 600 tokens in" in result.stderr
    assert command("test", library, *server.options).returncode == 1

    server.think = lambda asked: refusal(400, "Out of order") if "joke" in asked.request else by_last_word(asked)
    result = command("test", library, "--format", "json", *server.options)
    assert (result.returncode, json.loads(result.stdout)["summary"]) == (2, {"passed": 1, "failed": 1, "not-run": 1})
    assert "Out of order" in result.stderr
    assert command("trigger", library, "a joke", *server.options).returncode == 2
    assert "No model is set up" in command("trigger", library, "a joke", "--engine", "llm").stderr


def test_proposals_are_new_and_labelled(serve):
    answer = '<think>{"should": []}</think>```json\n{"should": ["Known", " my  fern "], "should_not": ["lawn", 3]}\n```'
    proposed = propose_phrases(
        Model(serve(lambda _asked: answer).connection, Progress()), PLANTS, [SavedPhrase("known", True)]
    )
    assert proposed == [SavedPhrase("my fern", True), SavedPhrase("lawn", False)]


def test_the_rewriter_never_sees_the_phrases_that_judge_it(serve):
    phrases = [
        SavedPhrase(f"{kind}-{number} {word}", kind == "yes")
        for kind, word in (("yes", "cacti"), ("no", "lawns"))
        for number in range(5)
    ]
    seen, unseen = split_phrases(phrases)
    rewrites, questions = ["Cares for lawns.", "Cares for cacti."], []

    def think(asked):
        questions.extend([] if asked.tools else [asked.request])
        return by_last_word(asked) if asked.tools else json.dumps({"description": rewrites.pop(0)})

    found = improve(Model(serve(think).connection, Progress()), CATALOGUE, "plants", PLANTS.description, phrases)
    assert (len(seen), len(unseen), found.best.description) == (6, 4, "Cares for cacti.")
    assert (found.original.unseen, found.best.unseen, found.best.seen) == (2, 4, 6)
    assert len(questions) == 2 and not any(phrase.query in "".join(questions) for phrase in unseen)
