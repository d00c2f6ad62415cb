import sys

import pytest

from skill_studio.checks.engine import FAMILIES, check_skill, rules_of
from skill_studio.checks.repairs import stage_fixes
from skill_studio.checks.shelves import Shelves
from skill_studio.checks.standing import standing
from skill_studio.checks.subject import Subject
from skill_studio.hosts.targets import all_targets, default_targets, targets_named
from skill_studio.library.discovery import scan, skill_at
from skill_studio.library.files import read_skill
from skill_studio.library.staging import StagedSkill
from tests.checks.cases import FAULTY, GOOD, VALID
from tests.support import read_fields, write_skill

needs_links = pytest.mark.skipif(sys.platform == "win32", reason="needs symlinks")


def subject_of(folder, targets="", root=None):
    shelves = Shelves()
    for found in scan(root).skills if root else ():
        shelves.put(read_skill(found), root)
    chosen = targets_named(targets.split()) or default_targets(folder.parent)
    return Subject(StagedSkill(skill_at(folder)), chosen, shelves)


def lay_out(library, case):
    if case.rule == "script-not-executable" and sys.platform == "win32":
        pytest.skip("Windows has no execute bit")
    folder = write_skill(library, case.folder, case.text or "", {} if case.text is None else case.files)
    if case.text is None:
        (folder / "SKILL.md").unlink()
        (folder / next(iter(case.files))).write_text(GOOD)
    return subject_of(folder, case.targets)


def problems(findings):
    return [(finding.rule, finding.severity) for finding in findings if finding.is_problem]


@pytest.mark.parametrize("case", FAULTY, ids=lambda case: case.rule)
def test_a_fault_gives_one_finding_on_its_line(library, case):
    findings = check_skill(lay_out(library, case))
    assert [(each.severity, each.line) for each in findings if each.rule == case.rule] == [(case.severity, case.line)]
    assert problems(findings) == ([] if case.severity == "hint" else [(case.rule, case.severity)])


@pytest.mark.parametrize("case", FAULTY, ids=lambda case: case.rule)
def test_a_repair_ends_the_fault_keeps_the_meaning_and_has_nothing_left_to_do(library, case):
    subject = lay_out(library, case)
    fix = next(finding.fix for finding in check_skill(subject) if finding.rule == case.rule)
    assert (fix.is_sure if fix and not fix.needs_an_encoding else None) == case.sure
    if case.sure is None:
        return
    subject.staged.apply(fix)
    repaired = subject.renewed()
    again, left = stage_fixes(repaired, lambda finding: finding.is_fixable)
    assert (again, problems(left)) == ([], [])
    assert case.rule not in [finding.rule for finding in left]
    assert read_fields(repaired.text).items() >= (case.reads or {}).items()
    assert case.holds in repaired.text


@pytest.mark.parametrize(("text", "files"), VALID, ids=range(len(VALID)))
def test_a_valid_skill_has_no_problem_and_is_left_alone(library, text, files):
    subject = subject_of(write_skill(library, text=text, files=files))
    fixed, findings = stage_fixes(subject, lambda finding: finding.is_fixable)
    assert (fixed, problems(findings)) == ([], [])


def test_every_rule_has_a_case_and_every_fact_a_rule():
    rules = [rule for family in FAMILIES for rule in rules_of(family)]
    tested_below = {"linked-skill-file", "dead-link", "duplicate-name", "list-over-budget"}
    assert sorted(rule.id for rule in rules) == sorted({case.rule for case in FAULTY} | tested_below)
    assert {name for target in all_targets().values() for name in (*target.refuses, *target.suffers)} <= {
        rule.id for rule in rules
    }


def test_one_fault_does_not_hide_the_others(library):
    text = "\ufeff---\nname：Plant Care\ndescription: Use when: asked\nlicence: MIT\n---\nSee [a](gone.md).\n"
    subject = subject_of(write_skill(library, text=text))
    expected = {"byte-order-mark", "full-width-colon", "unquoted-colon", "misspelt-key", "reference-missing"}
    assert {rule for rule, _severity in problems(check_skill(subject))} == expected
    assert problems(stage_fixes(subject, lambda finding: finding.is_fixable)[1]) == [("reference-missing", "warning")]


@pytest.mark.parametrize(("targets", "severity"), [("codex", "error"), ("spec", "warning"), ("claude-code", "hint")])
def test_the_targets_decide_how_much_a_fault_matters(library, targets, severity):
    findings = check_skill(subject_of(write_skill(library, text=GOOD.encode("utf-8-sig")), targets))
    assert [finding.severity for finding in findings if finding.rule == "byte-order-mark"] == [severity]


@needs_links
def test_links(library):
    folder = write_skill(library)
    (folder / "SKILL.md").rename(library / "real.md")
    (folder / "SKILL.md").symlink_to("../real.md")
    (folder / "a.md").symlink_to("gone.md")
    assert problems(check_skill(subject_of(folder))) == [("linked-skill-file", "error"), ("dead-link", "warning")]


@pytest.mark.parametrize(
    ("mine", "other", "targets", "says"),
    [
        ("project/.claude/skills", ".claude/skills", "", "Claude Code uses that one"),
        ("project/.gemini/skills", ".agents/skills", "", "Gemini CLI uses this one"),
        ("project/.codex/skills", "project/.agents/skills", "", "Codex lists both"),
        ("a", "b", "spec", "keeps only one"),
        ("project/.claude/skills", "elsewhere/.claude/skills", "", None),
        ("one/skills", "two/skills", "", None),
    ],
)
def test_a_duplicate_name_says_which_skill_wins(home, mine, other, targets, says):
    write_skill(home / other, description="Something else entirely")
    findings = check_skill(subject_of(write_skill(home / mine), targets, home))
    assert [says in finding.message for finding in findings if finding.rule == "duplicate-name"] == (
        [True] if says else []
    )


def test_identical_copies_are_no_duplicates(library):
    write_skill(library / "a")
    assert problems(check_skill(subject_of(write_skill(library / "b"), root=library))) == []


def test_a_list_over_budget_is_laid_at_the_longest_descriptions(library):
    folders = [write_skill(library, f"s{number}", description="word " * (150 + number) + "end") for number in range(12)]
    rules = [[finding.rule for finding in check_skill(subject_of(folder, root=library))] for folder in folders]
    assert ["list-over-budget" in found for found in rules] == [False] * 9 + [True] * 3


@pytest.mark.parametrize(
    ("place", "text", "state", "says"),
    [
        (".gemini/skills", GOOD, "loads", "Nothing"),
        (".agents/skills", GOOD + "[a](gone.md)", "faults", "gone.md"),
        (".claude/skills", GOOD, "elsewhere", ".gemini/skills"),
        (".gemini/skills/group", GOOD, "elsewhere", "this far below"),
        ("source", "\ufeff" + GOOD, "refused", "BOM"),
    ],
)
def test_how_a_skill_stands_with_a_target(library, place, text, state, says):
    subject = subject_of(write_skill(library / place, text=text), "gemini-cli")
    result = standing(subject.targets[0], subject.skill.folder, check_skill(subject))
    assert (result.state, says in " ".join(result.reasons)) == (state, True)


def test_the_rule_reference_is_up_to_date():
    from tools.rule_reference import PAGE, page

    assert PAGE.read_text("utf-8") == page(), "run tools/rule_reference.py"
