import json
import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from skill_studio.checks.repairs import stage_fixes
from skill_studio.library.history import snapshots_of
from tests.checks.cases import GOOD
from tests.checks.test_rules import problems, subject_of
from tests.support import BODY, files_in, read_fields, skill_text, write_skill

pieces = [
    *"\n\n  \t:：#\"'“”[]{},&*!|>-@`\\中\u3000\u200b",
    "alpha",
    "beta ",
    ": ",
    "\n  ",
    " #",
    "name",
    "license: ",
    "---",
    "1.10",
]
slipshod = st.lists(st.sampled_from(pieces), max_size=12).map("".join)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=400)
@given(slipshod)
def test_repairs_lose_no_word_break_nothing_valid_and_do_nothing_the_second_time(library, typed):
    text = skill_text(description=f"start {typed}" if len(typed) % 2 else typed)
    subject = subject_of(write_skill(library, text=text))
    stage_fixes(subject, lambda finding: finding.is_fixable)
    repaired = subject.renewed()
    assert re.findall("alpha|beta|中", repaired.text) == re.findall("alpha|beta|中", text)
    assert repaired.text.endswith(BODY)
    assert subject.frontmatter.slips or not repaired.frontmatter.slips
    assert stage_fixes(repaired, lambda finding: finding.is_fixable)[0] == []


def test_fix_repairs_the_disk_after_a_snapshot_and_changes_nothing_the_second_time(command, library):
    broken = (
        skill_text(description="Use when: asked", body="Run `sh a.sh`.\n").replace("\n", "\r\n").encode("utf-8-sig")
    )
    folder = write_skill(library, text=broken, files={"a.sh": "echo\r\n", ".env": "SECRET=1"})
    (folder / "SKILL.md").rename(folder / "skill.md")
    result = command("check", library, "--fix", "--format", "json")
    assert (result.returncode, len(json.loads(result.stdout)["skills"][0]["fixed"])) == (0, 4)
    expected = skill_text(description='"Use when: asked"', body="Run `sh a.sh`.\n").replace("\n", "\r\n").encode()
    assert ((folder / "SKILL.md").read_bytes(), (folder / "a.sh").read_bytes()) == (expected, b"echo\n")
    assert command("check", library, "--fix", "--strict").returncode == 0
    (snapshot,) = snapshots_of(folder)
    assert files_in(snapshot) == {"skill.md": broken, "a.sh": b"echo\r\n"}


def test_fix_never_guesses_an_encoding_or_a_name(command, library):
    files = [
        write_skill(library, "a", text=skill_text("a", "浇水").encode("gbk")) / "SKILL.md",
        write_skill(library, "b", text=skill_text("other")) / "SKILL.md",
    ]
    before = [file.read_bytes() for file in files]
    assert command("check", library, "--fix").returncode == 1
    assert [file.read_bytes() for file in files] == before


def test_fix_leaves_a_linked_file_outside_the_skill_alone(command, library):
    folder = write_skill(library, body="Run `sh a.sh`.\n")
    (library / "mine.sh").write_bytes(b"echo\r\n")
    try:
        (folder / "a.sh").symlink_to(library / "mine.sh")
    except OSError:
        pytest.skip("needs symlinks")
    result = command("check", library, "--fix")
    assert (result.returncode, "outside the skill" in result.stderr) == (2, True)
    assert (library / "mine.sh").read_bytes() == b"echo\r\n"


def test_a_silenced_rule_is_neither_reported_nor_fixed(command, library):
    for name in ("a", "b"):
        write_skill(library, name, description="Use when: asked", body="[x](gone.md)\n")
    (library / ".skill-studio.yaml").write_text("silenced: [reference-missing]\nsilenced-in:\n  a: [unquoted-colon]\n")
    assert command("check", library, "--fix", "--strict").returncode == 0
    assert "description: Use when: asked" in (library / "a/SKILL.md").read_text()
    assert read_fields((library / "b/SKILL.md").read_text())["description"] == "Use when: asked"


def test_many_skills_give_the_same_findings_in_order_when_checked_in_parallel(command, library):
    for number in range(130):
        write_skill(library, f"s{number:03}", body="[x](gone.md)\n" * (number % 2) + BODY)
    skills = json.loads(command("check", library, "--format", "json").stdout)["skills"]
    assert [skill["findings"][0]["rule"] == "reference-missing" for skill in skills] == [False, True] * 65


def test_no_real_skill_has_an_error_and_repairs_leave_every_one_as_valid(command, corpus):
    before = json.loads(command("check", corpus, "--format", "json").stdout)["skills"]
    fixing = command("check", corpus, "--fix", "--format", "json")
    after = json.loads(command("check", corpus, "--fix", "--format", "json").stdout)["skills"]
    assert fixing.returncode == 0
    for old, new in zip(before, after, strict=True):
        assert (new["fixed"], new["description"]) == ([], old["description"])
        assert {finding["rule"] for finding in new["findings"]} <= {finding["rule"] for finding in old["findings"]}


def test_the_samples_draw_not_even_a_hint(command):
    skills = json.loads(command("check", "skills", "--format", "json").stdout)["skills"]
    assert [finding for skill in skills for finding in skill["findings"]] == []


def test_making_a_skill_acceptable_for_upload_moves_its_own_keys_under_metadata(library):
    subject = subject_of(
        write_skill(library, text=GOOD.replace("---\n\n", "priority: 2\nversion: 1.10\n---\n\n")), "claude-upload"
    )
    left = stage_fixes(subject, lambda finding: finding.is_fixable)[1]
    assert read_fields(subject.staged.skill.text)["metadata"] == {"priority": "2", "version": "1.10"}
    assert problems(left) == []


def test_a_wrapped_line_that_opens_with_a_question_mark_is_indented_once(library):
    subject = subject_of(write_skill(library, description=">\n  Plans watering\n? and says when to repot a fern"))
    assert len(stage_fixes(subject, lambda finding: finding.is_fixable)[0]) == 1
    assert subject.renewed().skill.description == "Plans watering ? and says when to repot a fern"
