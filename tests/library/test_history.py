import os
import sqlite3
from contextlib import closing

import pytest

from skill_studio.app import limits
from skill_studio.app.folders import data_folder
from skill_studio.library.files import read_text_file
from skill_studio.library.history import snapshots_of, take_snapshot
from skill_studio.library.saving import save_in_skill
from tests.support import files_in, write_skill


def save(skill, text):
    return save_in_skill(skill, "SKILL.md", read_text_file(skill / "SKILL.md"), text)[1]


def test_each_save_keeps_the_skill_as_it_was_without_private_files(library):
    skill = write_skill(library, text="one", files={"a.md": "a", ".env.local": "S=1", "keys/my.pem": "k"})
    save(skill, "two")
    save(skill, "three")
    assert [files_in(each) for each in snapshots_of(skill)] == [
        {"SKILL.md": text, "a.md": b"a"} for text in (b"two", b"one")
    ]


def test_an_unchanged_skill_is_kept_once(library):
    skill = write_skill(library)
    take_snapshot(skill, "save")
    take_snapshot(skill, "repair")
    assert len(snapshots_of(skill)) == 1


@pytest.mark.parametrize(("limit", "value"), [("SNAPSHOTS_PER_SKILL", 3), ("HISTORY_BYTES", 400_000)])
def test_the_history_stays_within_its_bounds(library, monkeypatch, limit, value):
    monkeypatch.setattr(limits, limit, value)
    skill = write_skill(library)
    for _round in range(20):
        (skill / "a.bin").write_bytes(newest := os.urandom(100_000))
        take_snapshot(skill, "save")
    assert len(snapshots_of(skill)) == 3
    assert files_in(snapshots_of(skill)[0])["a.bin"] == newest
    assert (data_folder() / "history.sqlite3").stat().st_size < 600_000


def test_a_damaged_history_is_set_aside_and_never_blocks_a_save(library):
    skill = write_skill(library)
    data_folder().mkdir(parents=True)
    (data_folder() / "history.sqlite3").write_bytes(b"not a database" * 100)
    assert "set aside" in save(skill, "one")
    assert (save(skill, "two"), (skill / "SKILL.md").read_text(), len(snapshots_of(skill))) == ("", "two", 1)


def test_a_later_releases_history_is_left_untouched(library):
    skill = write_skill(library)
    save(skill, "one")
    with closing(sqlite3.connect(data_folder() / "history.sqlite3")) as database:
        database.execute("PRAGMA user_version = 99")
    before = (data_folder() / "history.sqlite3").read_bytes()
    assert "later release" in save(skill, "two")
    assert (data_folder() / "history.sqlite3").read_bytes() == before
