import json
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from skill_studio.app.errors import StudioError
from skill_studio.authoring.merging import merge
from skill_studio.running.templates import templates_of
from skill_studio.suites.cases import Case, command_for, read_cases, store_case
from skill_studio.suites.regression import matches
from tests.support import write_skill

ECHO = "import sys; print(' '.join(sys.argv[1:]))"


def templates(library, *commands, scripts=("scripts/a.py",)):
    return templates_of(library, scripts, "".join(f"```sh\npython3 {command}\n```\n" for command in commands))


def with_cases(library, cases, source=ECHO, name="plant-care"):
    return write_skill(library, name, files={"scripts/a.py": source, "test_cases.json": json.dumps(cases)})


@pytest.mark.parametrize(
    ("commands", "case", "arguments"),
    [
        ([], Case("", "a b"), ["a b"]),
        (["scripts/a.py"], Case("", "a b"), ["a b"]),
        (['scripts/a.py --x "<v>" --unit "cm"'], Case("", "a b"), ["--x", "a b", "--unit", "cm"]),
        (['scripts/a.py --x "Paris"', 'scripts/a.py --x "Rome"'], Case("", "Oslo"), ["--x", "Oslo"]),
        (["scripts/a.py --x Paris"], Case("", "Oslo"), ["--x", "Oslo"]),
        (["scripts/a.py --help", "scripts/a.py <x>"], Case("", "1"), ["1"]),
        (["scripts/a.py <x> <y>"], Case("", ("1", "2")), ["1", "2"]),
        (["scripts/a.py <x> <y>"], Case("", args=("-v",)), ["-v"]),
        (["scripts/a.py --all"], Case(""), ["--all"]),
    ],
)
def test_the_input_goes_where_the_command_wants_it(library, commands, case, arguments):
    assert command_for(case, templates(library, *commands)) == ("scripts/a.py", arguments)


@pytest.mark.parametrize(
    ("commands", "scripts", "says"),
    [
        ([], (), "no script"),
        ([], ("a.py", "b.py"), "“script”"),
        (["a.py <x> <y>"], ("a.py",), "x, y"),
        (["a.py add <x>", "a.py remove <x>"], ("a.py",), "“args”"),
    ],
)
def test_an_ambiguous_case_is_told_what_it_lacks(library, commands, scripts, says):
    with pytest.raises(StudioError, match=says):
        command_for(Case("", "1"), templates(library, *commands, scripts=scripts))


@pytest.mark.parametrize(
    ("match", "expected", "output", "passes"),
    [
        ("exact", " a\r\nb\n", "a\nb", True),
        ("exact", "a", "ab", False),
        ("contains", "b", "abc", True),
        ("pattern", r"^\d+ ml$", "x\n20 ml", True),
        ("json", '{"a": 1, "b": [2]}', '{"b": [2.0], "a": 1}', True),
        ("json", "[1]", "[true]", False),
        ("json", "1", "not json", False),
    ],
)
def test_comparisons(match, expected, output, passes):
    assert matches(Case(expected, match=match), output) is passes


def test_editing_one_case_keeps_other_keys_and_other_cases(library):
    skill = with_cases(library, [{"input": 5, "expected": 25, "note": "mine"}, {"input": "b", "expected": "b"}])
    first, second = read_cases(skill)
    store_case(skill, replace(first, name="square"), first)
    store_case(skill, None, second)
    store_case(skill, Case("c", "c"))
    stored = json.loads((skill / "test_cases.json").read_bytes())
    assert stored[0].items() >= {"input": 5, "expected": 25, "note": "mine", "name": "square"}.items()
    assert stored[1:] == [{"input": "c", "expected": "c"}]


@pytest.mark.parametrize(
    ("cases", "source", "status"),
    [
        ([{"input": "杭州", "expected": "杭州"}], ECHO, 0),
        (
            [{"stdin": "a", "expected": "bad", "exit_status": 3}],
            "import sys; input(); print('bad', file=sys.stderr); sys.exit(3)",
            0,
        ),
        ([{"input": "a", "expected": "b"}], ECHO, 1),
        ([{"expected": "a"}], "print('a'); raise SystemExit(1)", 1),
        ([{"expected": "a"}], "import no_such_package", 2),
        ([{"input": "a"}], ECHO, 2),
    ],
)
def test_the_commands_exit_status(command, library, cases, source, status):
    assert command("test", with_cases(library, cases, source)).returncode == status


def test_junit_tells_a_regression_from_a_case_that_could_not_run(command, library):
    with_cases(library, [{"input": "<a>\x1b", "expected": "b"}, {"input": "c", "expected": "c"}], name="one")
    with_cases(library, [{"expected": ""}], "import no_such_package", "two")
    write_skill(
        library,
        "three",
        description="Files tax returns.",
        files={"evals/triggers.json": '[{"query": "file my tax return", "should_trigger": true}]'},
    )
    root = ElementTree.fromstring(command("test", library, "--format", "junit").stdout)
    assert [root.get(key) for key in ("tests", "failures", "skipped")] == ["4", "1", "1"]
    assert "-b" in root.find(".//failure").text


def test_a_secret_reaches_the_script_and_no_report(command, library, monkeypatch):
    monkeypatch.setenv("PLANT_KEY", "hunter2")
    skill = with_cases(
        library, [{"expected": "x"}], "import os; print(os.environ['PLANT_KEY'][::-1], os.environ['PLANT_KEY'])"
    )
    assert "--env PLANT_KEY" in command("run", skill, "a.py").stderr
    for words in (["run", skill, "a.py"], ["test", skill], ["test", skill, "--format", "json"]):
        result = command(*words, "--env", "PLANT_KEY")
        assert ("2retnuh" in result.stdout, "hunter2" in result.stdout + result.stderr) == (True, False)


def test_packages_are_installed_only_with_the_flag(command, library, bare_python):
    skill = with_cases(library, [{"expected": "requests"}], "import requests; print(requests.NAME)")
    refused = command("run", skill, "a.py")
    assert (refused.returncode, "--install-packages" in refused.stderr) == (2, True)
    assert command("test", skill, "--install-packages").returncode == 0
    assert command("run", skill, "a.py").stdout == "requests\n"


def test_a_pattern_that_would_take_for_ever_is_given_up():
    with pytest.raises(StudioError, match="too long"):
        matches(Case(r"^(a|aa|a\w)+\1$", match="pattern"), "a" * 300 + "!")


@pytest.mark.parametrize(
    ("source", "case"),
    [
        ("raise SystemExit('Paris: not found')", {}),
        ("print('ConnectionError')", {}),
        ("", {"script": "gone.py"}),
        ("print('a')", {"exit_code": 3}),
    ],
)
def test_a_regression_is_not_taken_for_a_case_that_could_not_run(command, library, source, case):
    assert command("test", with_cases(library, [{"expected": "a", **case}], source)).returncode == 1


def test_a_key_in_the_command_comes_from_the_environment_and_is_masked_in_an_address(command, library, monkeypatch):
    source = "import sys, urllib.parse; print(sys.argv[2], urllib.parse.urlencode({'k': sys.argv[1]}))"
    files = {"a.py": source, "test_cases.json": '[{"input": "Oslo", "expected": "Oslo k=••••••"}]'}
    skill = write_skill(library, body='```sh\npython3 a.py $API_KEY "<city>"\n```\n', files=files)
    monkeypatch.setenv("API_KEY", "abc+def/12==")
    assert "--env API_KEY" in command("test", skill).stderr
    assert command("test", skill, "--env", "API_KEY").returncode == 0


def test_both_skills_cases_still_pass_after_a_merge(command, library):
    folders = [
        write_skill(
            library,
            name,
            more=f"license: {name}\n{more}",
            body='```sh\npython3 main.py "<file>"\n```\n',
            files={
                "main.py": "import helper",
                "helper.py": f"print({name!r})",
                "test_cases.json": f'[{{"input": "x", "expected": "{name}"}}]',
            },
        )
        for name, more in (("one", ""), ("two", "model: sonnet\n"))
    ]
    draft = merge(*folders, "both")
    assert command("test", draft.folder).stdout.endswith("2 passed, 0 failed\n")
    assert all(part in (draft.folder / "SKILL.md").read_text() for part in ("model: sonnet", "python3 two/main.py"))
    assert any("license" in note for note in draft.notes)


@pytest.mark.parametrize("spelt", ["2", "2.0", '"2"'])
def test_an_exit_status_is_read_however_it_is_spelt(library, spelt):
    skill = write_skill(library, files={"test_cases.json": f'[{{"expected": "", "exit_status": {spelt}}}]'})
    assert read_cases(skill)[0].exit_status == 2
