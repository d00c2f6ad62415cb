import json
from dataclasses import replace

import pytest

from skill_studio.app.errors import StudioError
from skill_studio.app.progress import Progress
from skill_studio.authoring.duplicating import duplicate
from skill_studio.authoring.new_skill import TEMPLATES, Answers, create_skill
from skill_studio.hosts.destinations import agents, destinations
from skill_studio.triggers.saved import SavedPhrase
from tests.support import skill_text, tree_of, write_skill

ENGLISH = Answers(
    "Plant care",
    "a watering plan: how much, #1 first",
    "asks how often to water a house plant",
    "lawns",
    (SavedPhrase("How often should I water my house plant?", True), SavedPhrase("Mow my lawn", False)),
)
CHINESE = Answers(
    "plant-care", "室内植物的浇水计划", "用户问植物多久浇一次水", "草坪", (SavedPhrase("这盆植物多久浇一次水", True),)
)


@pytest.mark.parametrize("template", TEMPLATES)
@pytest.mark.parametrize("answers", [ENGLISH, CHINESE], ids=["en", "zh"])
def test_a_new_skill_has_no_finding_at_all_and_passes_its_tests(command, library, answers, template):
    skill = create_skill(library / ".claude/skills", replace(answers, template=template))
    assert json.loads(command("check", skill, "--format", "json").stdout)["skills"][0]["findings"] == []
    summary = json.loads(command("test", skill, "--format", "json").stdout)["summary"]
    assert summary == {"passed": len(answers.phrases) + (template == "script"), "failed": 0, "not-run": 0}


def test_it_can_be_made_for_every_agent(library):
    for number, agent in enumerate(agents()):
        assert create_skill(library / str(number) / agent.project[0], replace(ENGLISH, template="script")).is_dir()


@pytest.mark.parametrize("change", [{"name": ""}, {"name": "a" * 70}, {"name": "a!b"}, {"gives": " "}, {"phrases": ()}])
def test_nothing_is_written_for_answers_that_would_not_pass(library, change):
    with pytest.raises(StudioError):
        create_skill(library, replace(ENGLISH, **change))
    assert list(library.iterdir()) == []


def test_it_goes_where_the_users_agent_looks(library, home):
    (home / ".gemini").mkdir()
    assert destinations(library)[0].folder == home / ".gemini/skills"
    assert destinations(library / ".claude/skills")[0].folder == library / ".claude/skills"


def test_a_duplicate_differs_only_in_its_name_and_private_files(library):
    skill = write_skill(
        library, text=skill_text(more="# note\n").replace("\n", "\r\n"), files={"a.md": "a", ".env": "S"}
    )
    copy, left_out = duplicate(skill, "Fern care", Progress())
    assert tree_of(copy) == {"SKILL.md": tree_of(skill)["SKILL.md"].replace(b"plant-care", b"fern-care"), "a.md": b"a"}
    assert left_out.private == [".env"]
