"""A new skill from a few answers and a template."""

import tempfile
from dataclasses import dataclass
from pathlib import Path
from string import Template

from skill_studio.app.errors import StudioError
from skill_studio.app.folders import RESOURCES
from skill_studio.app.i18n import _, language
from skill_studio.app.progress import Progress
from skill_studio.checks.engine import check_skill
from skill_studio.checks.subject import Subject
from skill_studio.hosts.fields import version_path_for
from skill_studio.hosts.targets import Target
from skill_studio.library.contents import Content
from skill_studio.library.discovery import FoundSkill
from skill_studio.library.json_lists import item_lines
from skill_studio.library.naming import folder_for
from skill_studio.library.operations import require_free
from skill_studio.library.placing import place_new, write_contents
from skill_studio.library.preferences import preferences_for
from skill_studio.library.staging import StagedSkill
from skill_studio.skill.description.parts import is_chinese
from skill_studio.skill.description.questions import description_from
from skill_studio.skill.editing import set_value
from skill_studio.skill.frontmatter import read_frontmatter
from skill_studio.skill.names import SKILL_FILE
from skill_studio.triggers.saved import USUAL_FILE, SavedPhrase

TEMPLATES = ("plain", "script", "references")


@dataclass(frozen=True)
class Answers:
    name: str
    gives: str
    when: str
    when_not: str
    phrases: tuple[SavedPhrase, ...]
    template: str = "plain"

    @property
    def description(self) -> str:
        gives = self.gives.strip()
        return description_from(gives[:1].upper() + gives[1:], self.when, self.when_not)


def create_skill(parent: Path, answers: Answers) -> Path:
    """Nothing is written unless the result passes the checks of the agents that will read it."""
    folder = folder_for(parent, answers.name)
    require_free(folder)
    if not answers.gives.strip():
        raise StudioError(_("Say what the skill gives."))
    if not answers.when.strip():
        raise StudioError(_("Say when it should be used."))
    if not any(phrase.should_trigger for phrase in answers.phrases):
        raise StudioError(_("Give at least one phrase that should load it."))
    targets = preferences_for(parent).targets
    contents = _contents(folder.name, answers, targets)
    with tempfile.TemporaryDirectory() as scratch:
        write_contents(trial := Path(scratch, folder.name), contents, Progress())
        findings = check_skill(Subject(StagedSkill(FoundSkill(trial)), targets))
    if problem := next((finding for finding in findings if finding.is_problem), None):
        raise StudioError(problem.message)
    place_new(folder, contents, Progress())
    return folder


def _contents(name: str, answers: Answers, targets: tuple[Target, ...]) -> dict[str, Content]:
    source = RESOURCES / "templates" / ("zh_CN" if is_chinese(answers.description) else language())
    title = " ".join(answers.name.replace("-", " ").split())

    def filled(file: str) -> str:
        text = Template((source / file).read_text(encoding="utf-8"))
        return text.substitute(title=title[:1].upper() + title[1:], gives=" ".join(answers.gives.split()).rstrip(".。"))

    text = set_value(filled(f"{answers.template}.md"), ["name"], name)
    text = set_value(text, ["description"], answers.description)
    text = set_value(text, version_path_for(read_frontmatter(text), targets), "1.0.0")
    phrases = [{"query": phrase.query, "should_trigger": phrase.should_trigger} for phrase in answers.phrases]
    files = {SKILL_FILE: text, USUAL_FILE: item_lines(phrases) + "\n"}
    if answers.template == "script":
        files |= {"scripts/run.py": filled("run.py.txt"), "test_cases.json": filled("cases.json")}
        if any(target.tools in ("lists", "pre-approves-own-names") for target in targets):
            files[SKILL_FILE] = set_value(text, ["allowed-tools"], None)
    elif answers.template == "references":
        files["references/guide.md"] = filled("guide.md")
    return {file: Content.of(content.encode(errors="replace")) for file, content in files.items()}
