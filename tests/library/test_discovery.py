import os
import sys

import pytest

from skill_studio.app import limits
from skill_studio.library.discovery import files_of, scan
from skill_studio.library.files import read_skill
from tests.support import write_skill

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks and pipes")


def found(root):
    return [skill.folder.relative_to(root).as_posix() for skill in scan(root).skills]


def test_skills_are_found_at_any_depth_and_in_hidden_folders(library):
    wanted = [".agent/skills/a", ".claude/skills/b", "x/y/z/c", "x/y/z/c/inner", "周报"]
    for name in [*wanted, "node_modules/p", ".git/q", "env/lib/r"]:
        write_skill(library, name)
    (library / "env/pyvenv.cfg").touch()
    assert found(library) == wanted


@needs_links
def test_links_are_followed_and_loops_are_not(library, tmp_path):
    write_skill(tmp_path, "elsewhere/linked")
    write_skill(tmp_path, "neighbour")
    own = write_skill(library, "own")
    (library / "more").symlink_to(tmp_path / "elsewhere")
    for link, target in [(own / "up", library), (own / "far", tmp_path), (tmp_path / "elsewhere/back", library)]:
        link.symlink_to(target)
    (library / "self").symlink_to("self")
    assert found(library) == ["more/linked", "own"]


@needs_links
def test_broken_skills_are_listed_with_the_reason(library):
    for name in ("dangling", "pipe", "small", "huge"):
        (library / name).mkdir()
    (library / "dangling/SKILL.md").symlink_to("gone.md")
    os.mkfifo(library / "pipe/SKILL.md")
    (library / "small/skill.md").touch()
    (library / "huge/SKILL.md").write_bytes(b"x" * (limits.SKILL_FILE_BYTES + 1))
    reasons = {skill.name: skill.unreadable for skill in map(read_skill, scan(library).skills)}
    assert "gone.md" in reasons["dangling"]
    assert "not an ordinary file" in reasons["pipe"]
    assert "limit is 2 MB" in reasons["huge"]
    assert reasons["small"] == ""


def test_a_scan_stops_at_its_limit_and_says_so(library, monkeypatch):
    monkeypatch.setattr(limits, "SCAN_FOLDERS", 3)
    for name in "abcde":
        write_skill(library, name)
    search = scan(library)
    assert len(search.skills) == 2
    assert "limit of 3 folders" in search.trouble[0]


def test_a_skills_files_come_with_its_own_first_and_without_litter(library):
    names = ["scripts/b.py", "LICENSE", "scripts/__pycache__/b.pyc", ".DS_Store"]
    assert files_of(write_skill(library, files=dict.fromkeys(names, ""))) == ("SKILL.md", "LICENSE", "scripts/b.py")
