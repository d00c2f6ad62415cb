import pytest
from PySide6.QtGui import QInputMethodEvent
from PySide6.QtWidgets import QApplication

from tests.support import DESCRIPTION, read_fields, skill_text, write_skill


@pytest.mark.parametrize("typed", ["Use when: x #1", "\"quoted\" and 'single'", "no", "1.10", " - [odd] "])
def test_what_is_typed_reads_back_the_same(launch, library, typed):
    write_skill(library)
    studio = launch(library)
    studio.type(studio.description, typed, replace=True)
    assert read_fields(studio.text)["description"] == typed
    assert studio.description_count.text() == f"{len(typed.strip())} / 1,024"


def test_quotes_needed_half_way_through_typing_do_not_stay(launch, library):
    write_skill(library)
    studio = launch(library)
    studio.type(studio.description, "Two plain words", replace=True)
    assert studio.text == skill_text(description="Two plain words")


def test_an_input_method_writes_only_what_it_hands_over(launch, library):
    write_skill(library, description="查")
    studio = launch(library)
    studio.description.setFocus()
    studio.press("End")
    QApplication.sendEvent(studio.description, QInputMethodEvent("tianqi", []))
    assert studio.text == skill_text(description="查")
    commit = QInputMethodEvent()
    commit.setCommitString("天气：😀")
    QApplication.sendEvent(studio.description, commit)
    assert studio.text == skill_text(description="查天气：😀")


def test_form_and_editor_share_one_undo_history(launch, library):
    write_skill(library)
    studio = launch(library)
    studio.type(studio.editor, "Hi")
    with_body = studio.text
    studio.type(studio.description, "Changed", replace=True)
    studio.press("Ctrl+Z")
    assert (studio.text, studio.description.toPlainText()) == (with_body, DESCRIPTION)
    studio.press("Ctrl+Z")
    assert (studio.text, studio.save_state.text()) == (skill_text(), "All changes saved")
    studio.do("redo")
    studio.do("redo")
    assert studio.description.toPlainText() == "Changed"


def test_broken_yaml_locks_the_form_until_it_is_mended_in_the_editor(launch, library):
    write_skill(library, description="Use when: asked")
    studio = launch(library)
    assert studio.form_problem.text().startswith("Line 3")
    assert not studio.description.isEnabled()
    studio.click("Show me")
    studio.press("Del")
    assert studio.description.isEnabled()
    assert studio.description.toPlainText() == "Use when asked"


def test_tools_are_chips_that_keep_their_spelling(launch, library):
    write_skill(library, more="allowed-tools: Read, Grep, Glob  # few\n")
    studio = launch(library)
    studio.click("Remove Grep")
    studio.type(studio.widget("allowed-tools").focusProxy(), "Bash(make test)")
    studio.press("Return")
    assert "allowed-tools: Read, Glob, Bash(make test)  # few\n" in studio.text


@pytest.mark.parametrize(
    ("folder", "more", "expected"),
    [
        ("x", "", 'metadata:\n  version: "1.10"\n'),
        ("x", "version: 1.2\n", 'version: "1.10"\n'),
        (".agent/skills/x", "", 'version: "1.10"\n'),
    ],
)
def test_the_version_goes_where_the_skill_or_its_agent_has_it(launch, library, folder, more, expected):
    write_skill(library, folder, more=more)
    studio = launch(library)
    studio.type(studio.version, "1.10", replace=True)
    assert studio.text == skill_text("x", more=expected)


def test_more_fields_has_the_targets_own_and_the_unknown_ones(launch, library):
    write_skill(library, ".claude/skills/x", more="mystery: kept\nmetadata:\n  old: gone\n")
    studio = launch(library)
    studio.click("More fields ▸")
    assert studio.mystery.text() == "kept"
    studio.type(studio.priority, "3")
    studio.type(studio.license, "MIT: yes")
    studio.type(studio.widget("disable-model-invocation"), "Y")
    studio.type(studio.new_metadata_key, "author")
    studio.type(studio.new_metadata_value, "no")
    studio.press("Return")
    QApplication.processEvents()
    studio.click("Remove old")
    assert read_fields(studio.text) == {
        "name": "x",
        "description": DESCRIPTION,
        "mystery": "kept",
        "metadata": {"author": "no"},
        "priority": 3,
        "license": "MIT: yes",
        "disable-model-invocation": True,
    }


def test_choosing_a_target_changes_the_checks_and_is_stored(launch, library):
    write_skill(library, more="version: 1\n")
    studio = launch(library)
    studio.targets.menu().aboutToShow.emit()
    next(action for action in studio.targets.menu().actions() if action.text() == "claude.ai").trigger()
    studio.wait(lambda: any("will not load in claude.ai" in problem for problem in studio.problems_shown()))
    assert "claude-upload" in (library / ".skill-studio.yaml").read_text()


def test_looking_at_a_skill_changes_nothing(launch, library):
    write_skill(library, ".claude/skills/x", description=">\n  a\u00a0b\n  c", more="effort: odd\nversion: 1.10\n")
    studio = launch(library)
    studio.click("More fields ▸")
    studio.description.setFocus()
    studio.press(*["Tab"] * 15)
    assert not studio.window.workspace.document.qt.isUndoAvailable()


def test_saving_takes_in_a_tool_or_metadata_that_was_typed_but_not_entered(launch, library):
    path = write_skill(library) / "SKILL.md"
    studio = launch(library)
    studio.click("More fields ▸")
    studio.type(studio.new_metadata_key, "team")
    studio.type(studio.new_metadata_value, "docs")
    studio.type(studio.widget("allowed-tools").focusProxy(), "Mine")
    studio.press("Ctrl+S")
    assert read_fields(path.read_text()).items() >= {"allowed-tools": "Mine", "metadata": {"team": "docs"}}.items()
