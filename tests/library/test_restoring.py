import os
from pathlib import Path

import pytest

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.progress import Progress
from skill_studio.library.contents import Content, contents_of, fingerprint
from skill_studio.library.differences import between, between_texts
from skill_studio.library.history import snapshots_of, take_snapshot
from skill_studio.library.placing import place_over
from skill_studio.library.restoring import restore, undo_restore
from skill_studio.skill.versions import next_versions
from tests.support import tree_of, write_skill


def test_a_restore_is_exact_and_can_be_undone(library):
    skill = write_skill(library, text="one\r\n", files={"gone.md": "g", "thing": "file", ".env": "S=1"})
    snapshot, old = take_snapshot(skill, "save"), tree_of(skill)
    for name in ("gone.md", "thing"):
        (skill / name).unlink()
    write_skill(library, text="two", files={"thing/new.md": "n"})
    new = tree_of(skill)
    before, added = restore(skill, snapshot, Progress())
    assert tree_of(skill) == old
    undo_restore(skill, before, added, Progress())
    assert tree_of(skill) == new


def test_a_file_too_large_for_a_snapshot_survives_a_restore(library, monkeypatch):
    monkeypatch.setattr(limits, "SNAPSHOT_BYTES", 1000)
    skill = write_skill(library, text="one", files={"big.bin": b"\0" * 5000})
    snapshot = take_snapshot(skill, "save")
    (skill / "SKILL.md").write_text("two")
    restore(skill, snapshot, Progress())
    assert tree_of(skill) == {"SKILL.md": b"one", "big.bin": b"\0" * 5000}


def test_a_large_file_that_must_be_kept_does_not_crowd_out_the_rest(library, monkeypatch):
    monkeypatch.setattr(limits, "SNAPSHOT_BYTES", 1000)
    assert take_snapshot(write_skill(library, files={"big.bin": b"\0" * 5000}), "replace", ("big.bin",)).is_whole


@pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")
def test_a_linked_skill_file_stays_a_link(library, tmp_path):
    (real := tmp_path / "real.md").write_text("one")
    (skill := library / "a").mkdir()
    (skill / "SKILL.md").symlink_to(real)
    snapshot = take_snapshot(skill, "save")
    real.write_text("two")
    restore(skill, snapshot, Progress())
    assert ((skill / "SKILL.md").is_symlink(), real.read_text()) == (True, "one")


@pytest.mark.parametrize("failing", range(4))
def test_a_failure_half_way_changes_nothing(library, monkeypatch, failing):
    skill = write_skill(library, files={"a.md": "a"})
    before, rename, calls = tree_of(skill), Path.rename, iter(range(99))

    def unreliable(path, to):
        if next(calls) == failing:
            raise OSError(28, "No space left on device")
        return rename(path, to)

    monkeypatch.setattr(Path, "rename", unreliable)
    with pytest.raises(StudioError, match="No space"):
        place_over(skill, dict.fromkeys(["SKILL.md", "b.md"], Content.of(b"new")), "replace", Progress())
    assert tree_of(skill) == before


def test_versions_outlast_other_snapshots(library, monkeypatch):
    monkeypatch.setattr(limits, "SNAPSHOTS_PER_SKILL", 2)
    skill = write_skill(library)
    take_snapshot(skill, "version", note="1.0")
    for number in range(5):
        (skill / "SKILL.md").write_text(str(number))
        take_snapshot(skill, "save")
    assert [each.title for each in snapshots_of(skill)] == ["Before a save", "Before a save", "Version 1.0"]


def test_the_fingerprint_is_fixed_and_ignores_only_what_travel_changes(library):
    plain = write_skill(library, "a", text="x\n", files={"é.md": "y\n"})
    travelled = write_skill(library, "b", text="x\r\n", files={"e\u0301.md": "y\r\n", "evals/t.json": "[]", ".env": ""})
    assert fingerprint(contents_of(plain)) == fingerprint(contents_of(travelled)) == "ec47-8c5a"
    (plain / "é.md").rename(plain / "e.md")
    assert fingerprint(contents_of(plain)) != fingerprint(contents_of(travelled))


def test_differences_are_found_far_into_a_long_file_and_in_line_ends():
    lines = [f"line {number}" for number in range(20_000)]
    changed = between_texts("\n".join(lines), "\n".join(lines).replace("line 15000", "other"))
    assert [line for line in changed if line[0] != " "] == [("-", "line 15000"), ("+", "other")]
    assert "line ends" in between({"a": Content.of(b"x\n")}, {"a": Content.of(b"x\r\n")})[1][1]


@pytest.mark.parametrize(
    ("version", "following"),
    [
        ("1.2.3", ["1.2.4", "1.3.0", "2.0.0"]),
        ("v1.9", ["v1.10", "v2.0"]),
        ("2.0-beta", ["2.0", "2.1", "3.0"]),
        ("", ["1.0.0"]),
    ],
)
def test_next_versions(version, following):
    assert next_versions(version) == following
