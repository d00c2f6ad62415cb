import json
import os

import pytest
from PySide6.QtWidgets import QApplication

from skill_studio.app.folders import config_folder, demo_folder
from skill_studio.app.settings import load_settings
from skill_studio.library.demo import demo_home
from tests.support import read_fields, tree_of, write_skill

WANTED = ("When do I repot a bonsai?", "Plan watering for my house plants")
PHRASES = json.dumps([{"query": query, "should_trigger": True} for query in WANTED])


def test_simple_mode_is_offered_once_and_remembered(launch, library):
    write_skill(library, body="\nRun it.\n\n```bash\npython3 scripts/go.py\n```\n", files={"scripts/go.py": "print(1)"})
    studio = launch(library)
    assert QApplication.activeModalWidget() is None
    studio.click("Use simple mode")
    studio.wait(lambda: "Run it." in studio.preview.toPlainText())
    assert "python3" not in studio.preview.toPlainText()
    assert not any(widget.isVisible() for widget in (studio.editor, studio.targets, studio.more, studio.greeting))
    assert (studio.row("plant-care").childCount(), studio.script.currentText()) == (0, "Go")
    studio.window.close()

    again = launch(library)
    assert again.answer_when.isVisible()
    assert not again.window.findChildren(type(studio.greeting), "greeting")
    again.click("Full")
    assert again.editor.isVisible() and again.row("plant-care").childCount() == 2


def test_a_newcomer_finds_why_a_phrase_misses_rewords_and_saves(launch, library):
    skill = write_skill(library, files={"evals/triggers.json": PHRASES})
    write_skill(library, "weather", description="Gives the forecast. Use when the user asks about rain.")
    studio = launch(library)
    studio.click("Simple")
    studio.wait(lambda: studio.phrases_score.text() == "1 of 2 right")
    studio.click("Why doesn't it load?")
    dialog = QApplication.activeModalWidget()
    studio.wait(lambda: any(label.text().startswith("✕") for label in dialog.findChildren(type(studio.verdict))))
    dialog.reject()

    studio.type(studio.answer_when, "asks about watering, or when to repot a bonsai", replace=True)
    studio.wait(lambda: studio.phrases_effect.text() == "Since the last save: 1 fixed, 0 broken")
    studio.do("save")
    assert read_fields((skill / "SKILL.md").read_text())["description"] == (
        "Plans when to water house plants. Use when the user asks about watering, or when to repot a bonsai. "
        "Do not use for lawns."
    )
    studio.do("undo")
    assert studio.answer_when.toPlainText() == "Use when the user asks about watering."


def test_the_language_is_switched_and_remembered(launch, library):
    write_skill(library, text="no fields")
    studio = launch(library)
    studio.window.commands["language_zh_CN"].trigger()
    assert (studio.window.wants_reopening, load_settings().language) == (True, "zh_CN")
    chinese = launch(library)
    assert chinese.window.commands["save"].text() == "保存"
    assert not chinese.problems_shown()[0].split(" · ")[-1].isascii()


@pytest.mark.parametrize("language", ["en", "zh_CN"])
def test_the_tour_can_be_walked_and_reset_and_leaves_the_machine_alone(launch, home, monkeypatch, language):
    from skill_studio.app.i18n import _, speak

    write_skill(home / ".claude/skills", "mine")
    monkeypatch.setenv("CODEX_HOME", str(write_skill(home / "codex/skills", "theirs").parent.parent))
    speak(language)
    before = {**tree_of(home / ".claude"), **tree_of(home / "codex")}
    with demo_home():
        studio, fresh = launch(), tree_of(demo_folder() / "data/samples")
        assert {"my-helper", "packing-list", "stock-return"} <= set(studio.listed())
        assert not {"mine", "theirs"} & set(studio.listed())
        studio.wait(studio.verdict.text)
        for step in range(3):
            studio.settle()
            assert not studio.tour.text().startswith("✓")
            if step == 1:
                studio.in_dialog(lambda dialog: dialog.accept())
            studio.click(_("Do it for me"))
            studio.wait(lambda: studio.tour.text().startswith("✓"))
            studio.window.workspace.save(studio.window.workspace.unsaved() if step else [])
            studio.click(_("Next"))
        studio.pick("weather-check")
        assert studio.tour.text() == _(
            "This sample's script needs the network. Without one, it can be edited and tried but not run."
        )
        studio.type(studio.description, "unsaved")
        studio.click(_("Reset the demo"))
        assert studio.window.wants_reopening
        launch().window.close()
        assert tree_of(demo_folder() / "data/samples") == fresh
        folder = demo_folder()
    assert not os.path.exists(folder) and not config_folder().exists()
    assert {**tree_of(home / ".claude"), **tree_of(home / "codex")} == before


def test_the_demo_uses_the_packages_that_were_prepared(command, bare_python, tmp_path):
    from skill_studio.library.demo import stock_demo
    from skill_studio.running.installing import packages_folder
    from skill_studio.running.interpreters import interpreter_for

    result = command("prepare-offline", "--from", tmp_path / "no model here")
    assert result.returncode == 2
    assert "fetch-title is ready, but needs the network" in result.stdout
    assert "stock-return is ready." in result.stdout
    with demo_home():
        skill = stock_demo() / "fetch-title"
        assert (packages_folder(skill, interpreter_for(skill / "scripts/fetch_title.py")[0]) / "bs4.py").exists()
