from pathlib import Path

import pytest

from skill_studio.hosts.fields import FIELDS
from skill_studio.hosts.targets import all_targets, default_targets, facts, user_folders


@pytest.mark.parametrize(
    ("parent", "ids"),
    [
        ("/p/.claude/skills", ["claude-code"]),
        ("/p/.claude/skills/group/.cursor/skills", ["cursor"]),
        ("/p/.agent/skills", ["generic"]),
        ("/h/.gemini/config/skills", ["antigravity"]),
        ("/p/.agents/skills", ["spec", "claude-code", "codex", "gemini-cli"]),
    ],
)
def test_the_folder_decides_the_default_targets(parent, ids):
    assert [target.id for target in default_targets(Path(parent))] == ids


def test_user_folders_are_those_that_exist_and_follow_the_agents_variables(home, tmp_path, monkeypatch):
    for folder in (home / ".agents/skills", home / ".claude/skills", tmp_path / "skills"):
        folder.mkdir(parents=True)
    monkeypatch.setenv("CLAUDE_CONFIG_DIR", str(tmp_path))
    assert set(user_folders()) == {home / ".agents/skills", home / ".claude/skills", tmp_path / "skills"}
    assert [target.id for target in default_targets(tmp_path / "skills")] == ["claude-code"]


@pytest.mark.parametrize("target", all_targets().values(), ids=all_targets())
def test_every_fact_has_a_source_and_no_refusal_rests_on_hearsay(target):
    sources = facts()["sources"]
    assert all(sources[name]["date"] for name in (target.source, *target.suffers.values(), *target.refuses.values()))
    assert all(sources[name]["evidence"] != "reports" for name in target.refuses.values())
    assert set(target.fields) <= set(FIELDS)
