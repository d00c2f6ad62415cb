import json
import os
import shutil
import socket
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLabel, QPlainTextEdit

from skill_studio.app.folders import cache_folder
from tests.support import read_fields, write_skill

PLANTS = "Plans watering for house plants. Use when the user asks about watering."
TAXES = "Files tax returns. Use when the user asks about income tax."


def phrases(*pairs):
    return {"evals/triggers.json": json.dumps([{"query": query, "should_trigger": wanted} for query, wanted in pairs])}


def tried(studio, phrase):
    studio.phrase.clear()
    studio.phrase.setText(phrase)
    studio.wait(studio.verdict.text)
    return studio.verdict.text()


def why(studio):
    studio.click("Why doesn't it load?")
    return dialog_text(studio)


def dialog_text(studio):
    def text():
        return "\n".join(
            each.text() for each in QApplication.activeModalWidget().findChildren(QLabel) if each.isVisible()
        )

    studio.wait(lambda: "Working it out" not in text())
    return text()


def test_an_edit_shows_what_it_fixed_here_and_broke_next_door_until_it_is_saved(launch, library):
    write_skill(library, "a", description=PLANTS, files=phrases(("When do I prune a bonsai?", True)))
    write_skill(library, "b", description=TAXES, files=phrases(("Help with my tax refund deadline", True)))
    studio = launch(library)
    studio.type(
        studio.description,
        "Says when to prune a bonsai. Use for any tax refund deadline, refunds and deadlines.",
        replace=True,
    )
    studio.wait(lambda: studio.phrases_effect.text() == "Since the last save: 1 fixed, 1 broken")
    assert studio.saved_phrases.topLevelItem(1).text(1) == "b"
    studio.press("Ctrl+S")
    studio.wait(studio.phrases_effect.isHidden)


def test_many_phrases_are_pasted_at_once_then_edited_and_removed(launch, library):
    file = write_skill(library) / "evals/triggers.json"
    studio = launch(library)

    def typing(text):
        QTimer.singleShot(0, lambda: QApplication.activeModalWidget().findChild(QPlainTextEdit).setPlainText(text))
        studio.answer("Keep")

    def select_first(text):
        studio.wait(
            lambda: studio.saved_phrases.topLevelItem(1) and studio.saved_phrases.topLevelItem(1).text(0) == text
        )
        studio.saved_phrases.setCurrentItem(studio.saved_phrases.topLevelItem(1))
        studio.saved_phrases.setFocus()

    studio.wait(studio.add_phrases.isEnabled)
    typing("- one\n- two")
    studio.click("Add phrases")
    select_first("one")
    typing("uno")
    studio.press("F2")
    select_first("uno")
    studio.press("Del")
    assert json.loads(file.read_bytes()) == [{"query": "two", "should_trigger": True}]


@pytest.mark.parametrize(
    ("folder", "parts", "stops_at"),
    [
        ("source/a", {}, "✕ Is it in a folder"),
        (".codex/skills/a", {"more": "metadata: words\n"}, "✕ Does Codex accept"),
        (".claude/skills/a", {"more": "disable-model-invocation: true\n"}, "✕ May the agent pick"),
        (
            ".kimi-code/skills/a",
            {"description": "Plans things well. " * 14 + "Says when to prune a bonsai."},
            "✕ Does its description reach",
        ),
        (".claude/skills/a", {"description": "Says when to prune trees. Do not use for bonsai."}, "✕ Do its own words"),
        (".claude/skills/a", {"description": PLANTS}, "✕ Is the description near"),
        (".claude/skills/a", {"description": "Says when to prune a bonsai."}, "Nothing stands in its way"),
    ],
)
def test_the_walk_stops_at_the_first_cause(launch, library, folder, parts, stops_at):
    write_skill(library, folder, **parts)
    studio = launch(library)
    tried(studio, "When do I prune a bonsai?")
    text = why(studio)
    assert stops_at in text
    assert text.count("✕") == stops_at.count("✕")


def test_rivals_are_the_cause_however_many_there_are(launch, library):
    write_skill(library, ".claude/skills/a", description="Says when to prune plants.")
    for rival in ("bonsai", "bonsai-pruning"):
        write_skill(library, f".claude/skills/{rival}", description="Says when to prune a bonsai.")
    studio = launch(library)
    tried(studio, "When do I prune a bonsai?")
    assert "fits better" in why(studio)


def test_a_suggestion_shows_its_effect_mends_the_miss_and_is_not_the_phrase(launch, library):
    phrase = "How often should I prune my little bonsai?"
    write_skill(library, ".claude/skills/a", description=PLANTS, files=phrases((phrase, True)))
    studio = launch(library)
    studio.wait(lambda: studio.phrases_score.text() == "0 of 1 right")
    assert "Breaks no saved phrase" in why(studio)
    studio.click("Apply")
    studio.wait(lambda: studio.phrases_score.text() == "1 of 1 right")
    description = studio.description.toPlainText()
    assert description.startswith(PLANTS)
    assert "How often" not in description


def test_rivals_are_those_the_same_agent_sees_as_it_cuts_them(launch, library, home):
    write_skill(
        library, "one/.kimi-code/skills/a", description="Plans things well. " * 14 + "Says when to prune a bonsai."
    )
    write_skill(library, "two/.kimi-code/skills/taxes", description=TAXES)
    write_skill(home, ".agents/skills/poems", description="Translates poems.")
    studio = launch(library)
    studio.wait(lambda: len(studio.window.library.summaries) == 3)
    studio.wait(lambda: "poems" in tried(studio, "translate this poem"))
    assert "taxes" not in tried(studio, "file my income tax return")
    assert "a" in tried(studio, "prune my bonsai").split()
    studio.playground_agent.setCurrentText("Kimi Code")
    studio.wait(lambda: "No words in common" in studio.verdict.text())


def overview(launch, library):
    write_skill(
        library,
        "ferns",
        description=PLANTS,
        files={"notes.md": "F", ".env": "S=1", **phrases(("watering my plants", True))},
    )
    write_skill(
        library,
        "ivy",
        description="Schedules watering of house plants. Use for watering ivy.",
        body="Read notes.md.\n",
        files={"notes.md": "I"},
    )
    write_skill(library, "taxes", description=TAXES)
    studio = launch(library)
    studio.wait(lambda: len(studio.window.library.summaries) == 3)
    studio.window.commands["overview"].trigger()
    studio.wait(lambda: "1 pair competes among 3 skills" in studio.overview_note.text())
    return studio


def test_the_overview_names_the_pair_and_its_phrases_and_lists_every_skill(launch, library):
    studio = overview(launch, library)
    assert studio.pairs.topLevelItem(0).text(0).split() == ["ferns", "↔", "ivy"]
    assert "watering my plants" in studio.fought_over.text()
    assert studio.figures.topLevelItemCount() == 3


@pytest.mark.parametrize(
    ("remedy", "verb", "added"),
    [("Add an exclusion…", "Add", "use ivy for that"), ("Set a priority…", "Set", "priority: 1")],
)
def test_a_remedy_is_an_unsaved_edit(launch, library, remedy, verb, added):
    studio = overview(launch, library)
    studio.answer(verb)
    studio.click(remedy)
    assert added in studio.text
    assert added not in (library / "ferns/SKILL.md").read_text()
    assert studio.description.toPlainText() == read_fields(studio.text)["description"]


def test_a_merge_drafts_one_skill_from_both_and_leaves_the_originals(launch, library):
    studio = overview(launch, library)
    studio.answer("OK", "plants")
    studio.click("Merge…")
    merged = library / "plants"
    assert sorted(path.name for path in merged.iterdir()) == ["SKILL.md", "evals", "ivy", "notes.md"]
    assert all(
        part in studio.text for part in ("Ask which plants", "Read ivy/notes.md.", "watering ivy", "name: plants")
    )
    assert "ferns/.env" in studio.notice.text()
    studio.answer("Cancel")
    studio.click("Trash the originals…")
    assert (library / "ferns").exists()


def test_a_failed_download_says_so_and_leaves_words_working(launch, library, monkeypatch):
    write_skill(library)
    with socket.socket() as nobody:
        nobody.bind(("127.0.0.1", 0))
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{nobody.getsockname()[1]}")
        studio = launch(library)
        studio.wait(studio.get_meaning.isVisible)
        assert "MB" in studio.get_meaning.text()
        studio.get_meaning.click()
        studio.wait(lambda: "Words are still compared" in studio.meaning_note.text())
    assert "Likely loads" in tried(studio, "when to water my plants")


def test_a_download_can_be_cancelled(launch, library, monkeypatch):
    write_skill(library)
    with socket.create_server(("127.0.0.1", 0)) as silent:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{silent.getsockname()[1]}")
        studio = launch(library)
        studio.wait(studio.get_meaning.isVisible)
        studio.get_meaning.click()
        studio.click("Cancel")
        studio.wait(studio.get_meaning.isVisible)


@pytest.mark.skipif(
    "SKILL_STUDIO_TEST_MODEL" not in os.environ, reason="SKILL_STUDIO_TEST_MODEL names no installed model"
)
def test_a_model_from_a_folder_is_loaded_in_the_background_and_understands_a_paraphrase(launch, library, command):
    write_skill(library, "forecast", description="Reports the weather for a place.")
    studio = launch(library)
    phrase = "Va-t-il pleuvoir demain à Lyon ?"
    assert "No words in common" in tried(studio, phrase)
    studio.window.playground.meaning.fetch(
        "--from", str(Path(os.environ["SKILL_STUDIO_TEST_MODEL"], "cache/meaning-model"))
    )
    studio.wait(lambda: "forecast" in studio.verdict.text())
    assert json.loads(command("trigger", library, phrase, "--format", "json").stdout)["engine"] == "meaning"
    shutil.rmtree(cache_folder() / "meaning-model")
