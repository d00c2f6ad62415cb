import json
import os
import subprocess
import sys

import pytest

from tests.support import DESCRIPTION, read_fields, skill_text, write_skill


def test_check_prints_the_documented_json(command, library):
    skill = write_skill(library, description="Plans watering. Use when: asked.")
    result = command("check", library, "--format", "json")
    (report,) = json.loads(result.stdout)["skills"]
    finding = report["findings"][0]
    assert (report["path"], report["name"]) == (str(skill), "plant-care")
    assert report["description"] == "Plans watering. Use when: asked."
    assert [finding[key] for key in ("rule", "severity", "file", "line")] == [
        "unquoted-colon",
        "warning",
        "SKILL.md",
        3,
    ]
    assert {"message", "targets", "fixable"} <= finding.keys()


@pytest.mark.parametrize(
    ("options", "status"), [([], 0), (["--strict"], 1), (["--target", "kimi-code"], 1), (["--target", "nobody"], 2)]
)
def test_checks_exit_status(command, library, options, status):
    write_skill(library, description="Use when: asked.")
    assert command("check", library, *options).returncode == status


def test_a_skills_text_cannot_drive_the_terminal_or_the_workflow(command, library):
    write_skill(library, text=skill_text(name='"a\\e[2J\\n::error::x"'))
    for form in ("text", "github"):
        output = command("check", library, "--format", form).stdout
        assert "\x1b" not in output
        assert "\n::error::x" not in output


@pytest.mark.parametrize("words", [["check"], ["trigger", "hi"], ["set", "a", "b"], ["run", "x.py"]])
def test_a_path_without_a_skill_is_refused_with_the_cause(command, library, words):
    for path, says in ((library, "no SKILL.md"), (library / "gone", "does not exist")):
        result = command(words[0], path, *words[1:])
        assert (result.returncode, says in result.stderr) == (2, True)


@pytest.mark.parametrize(
    ("key", "value", "expected"),
    [
        ("description", "--odd: 天气 #1", {"description": "--odd: 天气 #1"}),
        ("version", "1.10", {"version": "1.10"}),
        ("metadata.author", "no", {"metadata": {"author": "no"}}),
        ("priority", "2", {"priority": 2}),
        ("disable-model-invocation", "yes", {"disable-model-invocation": True}),
        ("allowed-tools", "Read, Bash(git add *)", {"allowed-tools": "Read Bash(git add *)"}),
    ],
)
def test_set_changes_one_field(command, library, key, value, expected):
    skill = write_skill(library)
    assert command("set", skill, key, value).returncode == 0
    assert (
        read_fields((skill / "SKILL.md").read_text("utf-8"))
        == {"name": "plant-care", "description": DESCRIPTION} | expected
    )


def test_set_leaves_broken_frontmatter_alone(command, library):
    skill = write_skill(library, description="Use when: asked")
    before = (skill / "SKILL.md").read_bytes()
    result = command("set", skill, "name", "other")
    assert (result.returncode, "line 3" in result.stderr, (skill / "SKILL.md").read_bytes()) == (2, True, before)


def test_trigger_answers_each_phrase_in_order(command, library):
    write_skill(library)
    write_skill(library, "tianqi", description="查询天气预报。用户问天气时使用。不要用于气候研究。")
    result = command(
        "trigger", library, "when to water my plants", "--stdin", "--format", "json", input="查一下天气\r\n\nhello\n"
    )
    results = json.loads(result.stdout)["results"]
    assert [entry["chosen"] for entry in results] == ["plant-care", "tianqi", None, None]
    assert all(len(entry["skills"]) == 2 for entry in results)


def test_run_relays_output_and_status(command, library):
    skill = write_skill(library, files={"scripts/a.py": "import sys; print(sys.argv[1:]); sys.exit(len(sys.argv) - 1)"})
    fine, failed = command("run", skill, "scripts/a.py"), command("run", skill, "a.py", "--", "--timeout", "--", "杭州")
    assert (fine.returncode, fine.stdout, fine.stderr) == (0, "[]\n", "")
    assert (failed.returncode, failed.stdout) == (1, "['--timeout', '--', '杭州']\n")
    assert "exit status 3" in failed.stderr


@pytest.mark.parametrize("words", [["check"], ["trigger", "hi"], ["set", "license", "MIT"], ["run", "a.py"], ["test"]])
def test_commands_import_no_qt(library, words):
    skill = write_skill(library, files={"a.py": ""})
    arguments = [sys.executable, "-X", "importtime", "-m", "skill_studio", words[0], skill, *words[1:]]
    result = subprocess.run(arguments, capture_output=True, encoding="utf-8", check=True)
    assert "skill_studio" in result.stderr
    assert "PySide6" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="about Linux's libraries")
def test_a_missing_system_library_is_named_by_its_package(command, tmp_path):
    # The loader takes the first file of that name, and cannot load an empty one.
    (tmp_path / "libxcb-icccm.so.4").touch()
    environment = {**os.environ, "LD_LIBRARY_PATH": str(tmp_path), "QT_QPA_PLATFORM": "xcb"}
    result = command(env=environment)
    assert result.returncode == 2
    assert "apt install" in result.stderr
    assert "libxcb-icccm4" in result.stderr


@pytest.mark.parametrize(
    ("target", "names", "chosen"),
    [(None, ["late"], "late"), ("kimi-code", ["late"], None), ("gemini-cli", ["manual"], None)],
)
def test_trigger_with_a_target_uses_the_list_as_that_agent_has_it(command, library, target, names, chosen):
    write_skill(
        library, "late", text="\ufeff" + skill_text("late", "Plans things well. " * 14 + "Says when to prune a bonsai.")
    )
    write_skill(library, "manual", more="disable-model-invocation: true\n")
    options = ["--target", target] if target else []
    (result,) = json.loads(command("trigger", library, "prune my bonsai", "--format", "json", *options).stdout)[
        "results"
    ]
    assert ([skill["name"] for skill in result["skills"]], result["chosen"]) == (names, chosen)


def test_the_meaning_engine_without_its_model_says_how_to_get_it(command, library):
    result = command("trigger", write_skill(library), "hi", "--engine", "meaning")
    assert (result.returncode, "download-model" in result.stderr) == (2, True)
