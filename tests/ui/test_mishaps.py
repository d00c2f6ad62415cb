import os
import shutil
import subprocess
import sys
import time

import pytest
from PySide6.QtWidgets import QApplication

from skill_studio.app import limits
from skill_studio.app.folders import cache_folder, config_folder, data_folder
from skill_studio.ui.faults import Faults
from tests.support import skill_text, write_skill


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_git_switches_the_folder_under_unsaved_edits(launch, library):
    def git(*words):
        subprocess.run(
            ["git", "-c", "user.name=t", "-c", "user.email=t@example.org", *words],
            cwd=library,
            check=True,
            capture_output=True,
        )

    skill = write_skill(library)
    git("init", "-b", "first")
    for branch, description in (("second", "On the second"), ("third", "On the third")):
        git("add", ".")
        git("commit", "-m", "A step")
        git("switch", "-c", branch)
        write_skill(library, description=description)
    git("commit", "-am", "A step")
    studio = launch(library)
    git("switch", "second")
    studio.wait(lambda: studio.description.toPlainText() == "On the second")
    studio.type(studio.description, "Mine", replace=True)
    git("switch", "third")
    studio.wait(lambda: "Another program changed" in studio.file_state.text())
    studio.press("Ctrl+S")
    assert ("On the third" in (skill / "SKILL.md").read_text(), "Mine" in studio.text) == (True, True)


def test_the_folder_is_renamed_under_unsaved_edits(launch, library):
    skill = write_skill(library)
    studio = launch(library)
    studio.type(studio.description, "Mine", replace=True)
    studio.window._watcher.release(skill)  # Windows would refuse the rename
    skill.rename(library / "moved")
    studio.window.library.refresh()
    studio.wait(lambda: "no longer on disk" in studio.file_state.text() and len(studio.listed()) == 2)
    studio.press("Ctrl+S")
    assert [(folder / "SKILL.md").read_text() for folder in (skill, library / "moved")] == [
        skill_text(description="Mine"),
        skill_text(),
    ]


def test_two_studios_on_one_library_lose_neither_edit(launch, library):
    path = write_skill(library) / "SKILL.md"
    first, second = launch(library), launch(library)
    for studio, text in ((first, "First"), (second, "Second")):
        studio.description.setPlainText(text)
    second.wait(lambda: len(list(data_folder().glob("drafts/*.json"))) == 2)
    for studio in (first, second):
        studio.window.commands["save"].trigger()
    assert path.read_text() == skill_text(description="First")
    second.click("Keep my version")
    second.window.commands["save"].trigger()
    first.wait(lambda: first.description.toPlainText() == "Second")
    first.window.commands["undo"].trigger()
    assert first.description.toPlainText() == "First"


def test_damaged_settings_are_named_and_kept(launch, library):
    config_folder().mkdir(parents=True)
    (config_folder() / "settings.json").write_text('{"folders": ["/a",]}')
    studio = launch(write_skill(library))
    studio.wait(lambda: "settings.damaged.json" in studio.notice.text())
    assert "/a" in (config_folder() / "settings.damaged.json").read_text()


def test_a_damaged_history_is_named_in_its_tab(launch, library):
    studio = launch(write_skill(library))
    data_folder().mkdir(parents=True, exist_ok=True)
    (data_folder() / "history.sqlite3").write_bytes(b"not a database" * 100)
    studio.do("go_history")
    studio.wait(lambda: "set aside" in studio.notice.text())


def test_a_file_past_the_editors_limit_is_not_opened(launch, library):
    os.truncate(write_skill(library, files={"big.txt": "x"}) / "big.txt", limits.TEXT_FILE_BYTES + 1)
    studio = launch(library)
    studio.pick("plant-care", "big.txt")
    assert "10 MB" in studio.not_shown.text()


def test_an_unexpected_exception_names_the_log_and_keeps_the_draft(launch, library):
    studio = launch(write_skill(library))
    studio.description.setPlainText("Typed just now")
    Faults(studio.window).on_exception(KeyError, KeyError("unforeseen"), None)
    box = QApplication.activeModalWidget()
    assert str(data_folder() / "errors.log") in box.text()
    box.close()
    assert "unforeseen" in (data_folder() / "errors.log").read_text()
    assert "Typed just now" in next(data_folder().glob("drafts/*.json")).read_text()


@pytest.mark.skipif(os.name == "nt", reason="needs signals")
def test_a_logout_ends_the_window_without_a_fault(library):
    with subprocess.Popen(
        [sys.executable, "-m", "skill_studio", write_skill(library)], stderr=subprocess.PIPE, text=True
    ) as window:
        # The icons are drawn once it is up.
        while not (cache_folder() / "icons").exists() and window.poll() is None:
            time.sleep(0.05)
        window.terminate()
        assert ("Traceback" in window.communicate()[1], window.returncode) == (False, 130)
