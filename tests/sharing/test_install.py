import os
import shutil

import pytest

from skill_studio.library.history import contents_in, snapshots_of
from skill_studio.sharing.copies import copies_of, copy_at
from skill_studio.sharing.renaming import follow_rename
from tests.support import skill_text, tree_of, write_skill

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs symbolic links")


def relations(skill):
    return [str(copy.relation) for copy in copies_of(copy_at(skill))]


def versioned(version):
    return skill_text(more=f'metadata:\n  version: "{version}"\n')


def test_a_copy_goes_where_the_agent_looks_without_private_files(command, library, home, tmp_path):
    skill = write_skill(library, files={".env": "S=1", "a.md": "a"})
    assert command("install", skill, "--target", "claude-code").returncode == 0
    assert command("install", skill, "--target", "codex", "--project", tmp_path).returncode == 0
    for copy in (home / ".claude/skills/plant-care", tmp_path / ".agents/skills/plant-care"):
        assert sorted(tree_of(copy)) == ["SKILL.md", "a.md"]
    assert relations(skill) == ["same", "same"]


def test_a_skill_that_the_agent_would_refuse_is_not_installed(command, library, home):
    skill = write_skill(library, text="\ufeff" + skill_text())
    result = command("install", skill, "--target", "codex")
    assert (result.returncode, (home / ".agents").exists()) == (1, False)
    assert "byte-order mark" in result.stderr
    assert command("install", skill, "--target", "claude-upload").returncode == 2


def test_an_untouched_copy_is_updated_and_an_edited_one_only_with_consent(command, library, home):
    skill, copy = write_skill(library, files={"a.md": "a"}), home / ".claude/skills/plant-care"
    install = ("install", skill, "--target", "claude-code")
    command(*install)
    (skill / "a.md").rename(skill / "b.md")
    assert (relations(skill), relations(copy)) == (["older"], ["newer"])
    assert (command(*install).returncode, tree_of(copy)) == (0, tree_of(skill))

    (copy / "b.md").write_text("my edit")
    assert relations(skill) == ["edited"]
    refused = command(*install)
    assert (refused.returncode, (copy / "b.md").read_text()) == (2, "my edit")
    assert "--replace" in refused.stderr
    assert (command(*install, "--replace").returncode, tree_of(copy)) == (0, tree_of(skill))
    assert contents_in(snapshots_of(copy)[0])["b.md"].read() == b"my edit"


@pytest.mark.parametrize(
    ("theirs", "relation"), [("1.9.0", "older"), ("1.10.0-beta", "older"), ("2", "newer"), ("1.10", "edited")]
)
def test_a_copy_made_by_hand_is_judged_by_its_version_and_never_replaced_unasked(
    command, library, home, theirs, relation
):
    skill = write_skill(library, text=versioned("1.10.0"))
    write_skill(home / ".claude/skills", text=versioned(theirs))
    assert relations(skill) == [relation]
    assert command("install", skill, "--target", "claude-code").returncode == 2


def test_windows_line_ends_do_not_make_a_copy_differ(library, home):
    write_skill(home / ".claude/skills", text=skill_text().replace("\n", "\r\n"))
    assert relations(write_skill(library)) == ["same"]


@posix_only
def test_a_link_follows_edits_and_a_rename(command, library, home):
    skill = write_skill(library)
    assert command("install", skill, "--target", "claude-code", "--link").returncode == 0
    assert relations(skill) == ["linked"]
    follow_rename(skill, renamed := skill.rename(library / "ferns"))
    assert [(path.name, path.resolve()) for path in (home / ".claude/skills").iterdir()] == [("ferns", renamed)]


def test_a_skill_is_not_installed_into_itself(command, library, home):
    skill = write_skill(library)
    assert command("install", skill, "--target", "claude-code", "--project", skill).returncode == 2
    there = shutil.copytree(skill, home / ".claude/skills/plant-care")
    assert command("install", there, "--target", "claude-code", "--link").returncode == 0
    assert tree_of(there) == tree_of(skill)


def test_what_only_the_copy_has_is_not_lost_unasked(command, library, home):
    skill, copy = write_skill(library, files={"evals/triggers.json": "[]"}), home / ".claude/skills/plant-care"
    command("install", skill, "--target", "claude-code")
    own = {"evals/triggers.json": b'[{"query": "mine", "should_trigger": true}]', ".env": b"S=1"}
    write_skill(copy.parent, files=own)
    (skill / "new.md").write_text("new")
    assert command("install", skill, "--target", "claude-code").returncode == 0
    assert command("install", skill, "--target", "claude-code", "--link").returncode == 2
    assert tree_of(copy) == tree_of(skill) | own
