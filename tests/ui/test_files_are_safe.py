import os
import shutil
import subprocess
import sys

import pytest

from skill_studio.app.folders import data_folder
from tests.support import DESCRIPTION, skill_text, write_skill

AWKWARD = skill_text(more="# note\n", body="no\u00a0break\u2028line\u2029para 😀\x0c  \nlast")
DISCARD = ("Discard", "Don't Save", "Close without Saving")
CRASH = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from skill_studio.app.settings import Settings
from skill_studio.ui.application import start_qt
from skill_studio.ui.window import Window
application = start_qt()
window = Window(Settings(), [Path(sys.argv[1])])
window.form.description.setPlainText("Typed before the crash")
QTimer.singleShot(900, lambda: os._exit(9))
application.exec()
"""


@pytest.mark.parametrize(
    "data",
    [
        AWKWARD.encode(),
        AWKWARD.replace("\n", "\r\n").encode("utf-8-sig"),
        AWKWARD.replace("\n", "\r\n", 3).encode(),
        AWKWARD.encode("utf-16"),
    ],
    ids=["odd characters", "bom and crlf", "mixed line ends", "utf-16"],
)
def test_a_form_edit_changes_only_its_own_bytes(launch, library, data):
    path = write_skill(library, text=data) / "SKILL.md"
    studio = launch(library)
    studio.type(studio.description, "New", replace=True)
    studio.press("Ctrl+S")
    encoding = "utf-16-le" if b"\0" in data else "utf-8"
    assert path.read_bytes() == data.replace(DESCRIPTION.encode(encoding), "New".encode(encoding))


def test_a_file_that_is_not_utf8_opens_read_only(launch, library):
    write_skill(library, text=skill_text(description="天气").encode("gbk"))
    studio = launch(library)
    assert "not saved as UTF-8" in studio.file_state.text()
    assert studio.editor.isReadOnly()
    assert not studio.description.isEnabled()


def test_a_failed_save_says_why_and_keeps_the_text(launch, library):
    skill = write_skill(library)
    studio = launch(library)
    studio.type(studio.editor, "mine")
    shutil.rmtree(skill)
    skill.write_text("a file in the folder's place")
    studio.press("Ctrl+S")
    assert "was not saved" in studio.notice.text()
    skill.unlink()
    studio.press("Ctrl+S")
    assert "mine" in (skill / "SKILL.md").read_text()


def test_a_clean_file_follows_the_disk_again_and_again(launch, library):
    path = write_skill(library) / "SKILL.md"
    studio = launch(library)
    for description in ("First", "Second", "Third"):
        (library / "new").write_text(skill_text(description=description))
        os.replace(library / "new", path)
        studio.wait(lambda wanted=description: studio.description.toPlainText() == wanted)
    assert studio.save_state.text() == "All changes saved"


@pytest.mark.parametrize(("choice", "kept"), [("Keep my version", "Mine"), ("Use the version on disk", "Theirs")])
def test_an_outside_change_to_an_edited_file_asks_with_a_diff(launch, library, choice, kept):
    path = write_skill(library) / "SKILL.md"
    studio = launch(library)
    studio.type(studio.description, "Mine", replace=True)
    path.write_text(skill_text(description="Theirs"))
    studio.press("Ctrl+S")
    assert "Theirs" in path.read_text()
    assert "- description: Theirs\n+ description: Mine" in studio.diff.toPlainText()
    studio.click(choice)
    studio.press("Ctrl+S")
    assert path.read_text() == skill_text(description=kept)


def test_an_edited_skill_outlives_its_folder(launch, library):
    write_skill(library, "other")
    skill = write_skill(library, "edited")
    studio = launch(library)
    studio.type(studio.editor, "mine")
    shutil.rmtree(skill)
    studio.wait(lambda: "no longer on disk" in studio.file_state.text())
    studio.pick("other")
    studio.wait(lambda: "edited" in studio.listed())
    studio.do("save_all")
    assert "mine" in (skill / "SKILL.md").read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks")
def test_two_links_to_one_skill_share_its_text(launch, library):
    (library / "b").symlink_to(write_skill(library, "a"))
    studio = launch(library)
    studio.type(studio.editor, "mine")
    studio.pick("b")
    assert "mine" in studio.text


@pytest.mark.parametrize(
    ("answer", "closes", "saved"), [("Cancel", False, False), ("Save", True, True), (DISCARD, True, False)]
)
def test_closing_asks_about_unsaved_work(launch, library, answer, closes, saved):
    path = write_skill(library) / "SKILL.md"
    studio = launch(library)
    studio.type(studio.editor, "mine")
    studio.wait(lambda: list(data_folder().glob("drafts/*.json")))
    studio.answer(answer)
    assert studio.window.close() is closes
    assert ("mine" in path.read_text()) is saved
    assert bool(list(data_folder().glob("drafts/*.json"))) is not closes


@pytest.mark.parametrize("changed_since", [False, True])
def test_drafts_come_back_after_a_crash(launch, library, changed_since):
    path = write_skill(library) / "SKILL.md"
    assert subprocess.run([sys.executable, "-c", CRASH, library], check=False).returncode == 9
    if changed_since:
        path.write_text(skill_text(description="Theirs"))
    studio = launch()
    assert studio.description.toPlainText() == "Typed before the crash"
    assert studio.diff.isVisible() is changed_since
    assert "Typed" not in path.read_text()


@pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks")
def test_closing_one_link_to_a_file_keeps_the_edits_made_through_another(launch, library):
    (library / "b").symlink_to(write_skill(library, "a"))
    studio = launch(library)
    studio.type(studio.editor, "mine")
    studio.pick("b")
    studio.window.workspace.close_below(library / "b")
    studio.do("save_all")
    assert "mine" in (library / "a/SKILL.md").read_text()
