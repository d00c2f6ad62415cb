import json
import subprocess
import sys
from pathlib import Path

import pytest

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import data_folder
from skill_studio.library import operations
from skill_studio.library.drafts import Draft, Drafts
from skill_studio.library.files import ChangedOnDisk, read_text_file, save_text_file
from skill_studio.library.preferences import choose_targets, preferences_for
from skill_studio.library.samples import copy_samples
from tests.support import write_skill


def test_a_save_never_overwrites_an_outside_change(library):
    path = write_skill(library) / "SKILL.md"
    file = read_text_file(path)
    path.write_text("theirs")
    with pytest.raises(ChangedOnDisk):
        save_text_file(file, "mine")
    assert path.read_text() == "theirs"


def test_a_file_that_is_not_utf8_is_never_written(library):
    path = write_skill(library, text="天气".encode("gbk")) / "SKILL.md"
    with pytest.raises(StudioError, match="UTF-8"):
        save_text_file(read_text_file(path), "anything")
    assert path.read_bytes() == "天气".encode("gbk")


@pytest.mark.parametrize("name", ["", "../x", "/x", "a/../../x", "C:\\x", "a?.md", "nul.txt", "dot."])
def test_a_name_that_leaves_the_skill_or_breaks_on_windows_is_refused(library, name):
    with pytest.raises(StudioError):
        operations.path_inside(library, name)


def test_nothing_is_created_or_renamed_over_a_file_in_any_case(library):
    skill = write_skill(library, files={"a.md": "a", "b.md": "b"})
    with pytest.raises(StudioError, match="already exists"):
        operations.create_file(skill / "A.md")
    with pytest.raises(StudioError, match="already exists"):
        operations.rename(skill / "a.md", skill / "B.MD")
    operations.rename(skill / "a.md", skill / "A.md")
    assert sorted(path.name for path in skill.iterdir()) == ["A.md", "SKILL.md", "b.md"]


def test_edited_samples_are_not_copied_over():
    edited = copy_samples() / "summarize/SKILL.md"
    edited.write_text("mine")
    copy_samples()
    assert edited.read_text() == "mine"


def test_choosing_targets_keeps_the_rest_of_the_file(library):
    (library / ".skill-studio.yaml").write_bytes(b"# ours\r\nlater: 1\r\ntargets: [codex]")
    choose_targets(library / ".skill-studio.yaml", ("codex", "cursor"))
    assert (library / ".skill-studio.yaml").read_bytes() == b"# ours\r\nlater: 1\r\ntargets: [codex, cursor]\r\n"
    assert [target.id for target in preferences_for(library / "deeper").targets] == ["codex", "cursor"]


def test_a_running_studios_drafts_are_left_to_it():
    Drafts().keep(Draft(Path("/s"), "SKILL.md", Path("/s/SKILL.md"), "text", "0"))
    assert Drafts().take_abandoned() == []


def test_a_format_1_draft_comes_back_and_a_damaged_one_is_left_alone():
    ended = subprocess.Popen([sys.executable, "-c", ""])
    ended.wait()
    folder = data_folder() / "drafts"
    folder.mkdir(parents=True)
    stored = {"format": 1, "process": ended.pid, "written": 1.0, "skill": "/s", "name": "a.md", "file": "/s/a.md"}
    (folder / "a.json").write_text(json.dumps({**stored, "text": "草稿", "based_on": "0-00000000"}))
    (folder / "b.json").write_text("{")
    assert Drafts().take_abandoned() == [Draft(Path("/s"), "a.md", Path("/s/a.md"), "草稿", "0-00000000")]
    assert (folder / "b.json").exists()
