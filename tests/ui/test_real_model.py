import json

import pytest
from PySide6.QtWidgets import QFileDialog

from skill_studio.llm.connections import save_connection
from tests.providers import KEY, by_last_word, playing, provider
from tests.support import read_fields, write_skill

PHRASES = [
    {"query": f"{number} {word}", "should_trigger": word != "jokes"}
    for word in ("watering", "cacti", "jokes")
    for number in range(3)
]


@pytest.fixture
def skill(library):
    files = {"evals/triggers.json": json.dumps(PHRASES), "scripts/go.py": "import sys\nprint(sys.argv[1:])"}
    return write_skill(library, files=files | {"test_cases.json": '[{"input": "ferns", "expected": "Done."}]'})


@pytest.fixture
def server():
    with provider("openai", by_last_word) as started:
        yield started


def rates(studio):
    rows = map(studio.saved_phrases.topLevelItem, range(studio.saved_phrases.topLevelItemCount()))
    return [row.text(1) for row in rows if row.text(1)]


def connected(launch, skill, server):
    save_connection(server.connection)
    studio = launch(skill.parent)
    studio.wait(studio.phrases_score.text)
    return studio


def test_a_model_is_set_up_and_asked_and_its_results_go_stale(launch, skill, server):
    studio = launch(skill.parent)
    studio.wait(studio.phrases_score.text)
    studio.click("Real model")

    def set_up(_dialog):
        studio.provider.setCurrentIndex(studio.provider.findData("openai"))
        studio.type(studio.address, server.address)
        studio.click("List the models")
        assert "401" in studio.connection_status.text()
        studio.type(studio.key, KEY)
        studio.click("List the models")
        assert studio.model.currentText() == "large"
        studio.click("Test the connection")
        assert "did not call" in studio.connection_status.text()
        server.bodies.clear()
        studio.in_dialog(agree)
        studio.click("Save")

    def agree(box):
        assert "large at 127.0.0.1" in box.text() and "27 calls" in box.text() and not server.bodies
        studio.click("Send")

    studio.in_dialog(set_up)
    studio.click("All saved")
    studio.wait(studio.model_usage.isVisible)
    assert (rates(studio), studio.model_usage.text()) == (
        ["3/3"] * 3 + ["0/3"] * 6,
        "The model got 6 of 9 right.\nUsed 2,700 tokens in and 270 out.",
    )

    studio.type(studio.description, "Also cacti. ")
    studio.wait(lambda: all("stale" in rate for rate in rates(studio)))
    studio.type(studio.phrase, "my cacti")
    studio.press("Return")
    studio.wait(lambda: studio.model_result.text() == "plant-care: 3 of 3")


def test_proposals_are_taken_one_by_one_and_nothing_is_applied_unasked(launch, skill, server):
    answer = {"should": ["my fern", "my palm"], "should_not": ["my lawn"], "description": "Plans watering for cacti."}
    server.think = lambda asked: by_last_word(asked) if asked.tools else json.dumps(answer)
    studio = connected(launch, skill, server)
    before = studio.text
    studio.answer("Send")
    studio.window.commands["improve_description"].trigger()
    studio.wait(lambda: "Proposed: 3 of 3 unseen" in studio.proposal_note.text())
    assert studio.text == before
    studio.click("Apply")
    assert read_fields(studio.text)["description"] == answer["description"]

    studio.answer("Send")
    studio.window.commands["propose_phrases"].trigger()
    studio.wait(lambda: studio.proposal.text() == "my fern")
    for choice in ("Should load", "Skip", "Should not"):
        studio.click(choice)
    assert json.loads((skill / "evals/triggers.json").read_text())[len(PHRASES) :] == [
        {"query": "my fern", "should_trigger": True},
        {"query": "my lawn", "should_trigger": False},
    ]


def test_a_rehearsal_shows_a_command_and_waits(launch, skill, server):
    server.think = playing(
        ("load_skill", {"name": "plant-care"}),
        ("run_command", {"command": 'python3 scripts/go.py "a <b>whole</b> sentence"'}),
    )
    studio = connected(launch, skill, server)
    studio.type(studio.phrase, "Water my fern")
    studio.window.commands["rehearse"].trigger()
    for choice in ("Stop asking the model", "Run it"):
        if choice != "Run it":
            studio.answer("Send")
        studio.click("Rehearse")
        studio.wait(studio.waiting_command.isVisible)
        assert studio.waiting_command.toPlainText().endswith("2. a <b>whole</b> sentence")
        studio.click(choice)
        studio.wait(lambda: "tokens" in studio.rehearsal_note.text())
        assert ("['a <b>whole</b> sentence']" in studio.steps.toPlainText()) is (choice == "Run it")


def test_with_and_without_is_shown_and_exported(launch, skill, server, home, monkeypatch):
    server.think = lambda asked: "Done." if asked.tools else '{"verdicts": [{"passed": false}]}'
    studio = connected(launch, skill, server)
    studio.window.commands["compare"].trigger()
    studio.answer("Send")
    studio.click("Compare")
    studio.wait(lambda: "tokens" in studio.comparison_note.text())
    assert [studio.compared.topLevelItem(1).text(arm)[:3] for arm in (1, 2)] == ["1/1", "0/1"]
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda _parent, _title, path, _kinds: (path, ""))
    studio.click("Export a report…")
    assert "Without the skill" in (home / "plant-care-comparison.html").read_text("utf-8")
