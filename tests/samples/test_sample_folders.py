import ast
import json
import os
import re
import shutil
from pathlib import Path

import pytest
import yaml

SKILLS = sorted(path.parent for path in Path(__file__).parents[2].glob("skills/*/SKILL.md"))
SCRIPTS = [script for skill in SKILLS for script in skill.glob("scripts/*.py")]
SPEC_KEYS = {"name", "description", "license", "compatibility", "metadata", "allowed-tools"}

every_skill = pytest.mark.parametrize("skill", SKILLS, ids=lambda path: path.name)
every_script = pytest.mark.parametrize("script", SCRIPTS, ids=lambda path: path.name)


def read(skill):
    before, frontmatter, body = (skill / "SKILL.md").read_bytes().decode("utf-8").split("---\n", 2)
    assert before == ""
    return yaml.safe_load(frontmatter), body


def test_every_folder_is_a_skill(samples):
    assert sorted(path for path in samples.iterdir() if path.is_dir()) == SKILLS


@every_skill
def test_frontmatter_is_portable(skill):
    fields, _ = read(skill)
    assert fields.keys() <= SPEC_KEYS
    assert fields["name"] == skill.name
    assert re.fullmatch(r"\d+\.\d+\.\d+", fields["metadata"]["version"])
    assert re.fullmatch(r"[^<>\n]{1,1024}", fields["description"])
    # One host cuts descriptions at 250 characters.
    assert re.search(r"Use when [^.]+\.|当用户.+时使用", fields["description"][:250])
    assert re.search("Do not use|不要用于", fields["description"])


@every_skill
def test_the_body_names_exactly_the_files_that_exist(skill):
    _, body = read(skill)
    files = {path.relative_to(skill).as_posix() for path in skill.rglob("*.*") if not path.name.startswith(".")}
    named = set(re.findall(r"(?:scripts|references|assets)/[\w-]+\.\w+", body))
    assert named == files - {"SKILL.md", "evals/triggers.json", "test_cases.json"}


@every_skill
def test_the_body_has_nothing_that_a_host_rewrites(skill):
    assert not re.search(r"\$[\w{]|!`|\r", read(skill)[1])


@every_skill
def test_saved_phrases_have_both_labels(skill):
    phrases = json.loads((skill / "evals" / "triggers.json").read_bytes())
    assert len({phrase["query"] for phrase in phrases}) == len(phrases)
    assert {phrase["should_trigger"] for phrase in phrases} == {True, False}


@every_script
def test_a_script_is_declared_and_runnable(script):
    fields, _ = read(script.parents[1])
    assert "Python 3.9" in fields["compatibility"]
    assert "Bash(python3:*)" in fields["allowed-tools"].split()
    assert os.access(script, os.X_OK)
    assert script.read_bytes().startswith(b"#!/usr/bin/env python3\n")
    assert ast.get_docstring(ast.parse(script.read_bytes(), feature_version=(3, 9)))


@every_script
def test_the_body_shows_one_command_and_only_real_options(script, run_script):
    _, body = read(script.parents[1])
    (command,) = re.findall(r"```bash\n *(.+)\n *```", body)
    assert re.fullmatch(rf'python3 scripts/{script.name}( --[a-z]+ "<[^<>]+>")+', command)
    assert set(re.findall("--[a-z]+", body)) <= set(re.findall("--[a-z]+", run_script(script, "--help").output()))


def test_every_saved_phrase_passes_with_no_download(command, samples, tmp_path):
    # Without the cases, which would call real servers.
    shutil.copytree(samples, tmp_path / "skills", ignore=shutil.ignore_patterns("test_cases.json"))
    result = command("test", tmp_path / "skills", "--engine", "words")
    assert result.returncode == 0, result.stdout
