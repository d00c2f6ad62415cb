"""The requests that a skill is compared on, from test_cases.json and evals/evals.json."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.contents import LeftOut, is_text, own_files
from skill_studio.library.discovery import files_of
from skill_studio.library.json_lists import read_json
from skill_studio.skill.stored_text import decode
from skill_studio.suites.cases import Case, read_cases
from skill_studio.suites.regression import templates_in

EVALS_FILE = "evals/evals.json"


@dataclass(frozen=True)
class Task:
    request: str
    checks: tuple[str, ...]  # in prose
    case: Case | None = None  # where the expected text can be looked for without a model
    attached: str = ""  # the files that go with the request


def tasks_of(skill: Path) -> list[Task]:
    return [*_from_cases(skill), *_from_evals(skill)]


def _from_cases(skill: Path) -> Iterator[Task]:
    # One that expects the script to fail is about the script, and no request of a user's.
    cases = [case for case in read_cases(skill) if not case.exit_status]
    templates = templates_in(skill) if cases else ()
    for case in cases:
        values = [case.input] if isinstance(case.input, str) else list(case.input or case.args or ())
        fitting = (each.blanks for each in templates if case.input and len(each.blanks) == len(values) > 1)
        if blanks := next(fitting, None):
            values = [f"{blank.label.lstrip('-')}: {value}" for blank, value in zip(blanks, values, strict=True)]
        if request := "\n".join([*values, case.stdin]).strip():
            yield Task(
                request, (_("The answer gives this result: {expected}").format(expected=case.expected.strip()),), case
            )


def _from_evals(skill: Path) -> Iterator[Task]:
    files = files_of(skill)
    if not (file := next((file for file in files if file.lower() == EVALS_FILE), None)):
        return
    content = read_json(skill / file)[1]
    items = content.get("evals") if isinstance(content, dict) else content
    if not isinstance(items, list) or not all(isinstance(item, dict) for item in items):
        raise StudioError(_("{name} must have a list of objects under “evals”.").format(name=file))
    # A list of saved phrases may have this name too.
    for number, item in enumerate((item for item in items if "should_trigger" not in item), 1):
        if not isinstance(item.get("prompt"), str) or not item["prompt"].strip():
            raise StudioError(_("{name}: number {number} has no “prompt”.").format(name=file, number=number))
        listed = [check for key in ("assertions", "expectations") for check in _as_list(item.get(key))]
        checks = [str(check.get("text", check) if isinstance(check, dict) else check) for check in listed]
        attached = "".join(_attachment(skill, files, str(name)) for name in _as_list(item.get("files")))
        yield Task(item["prompt"], tuple(checks or map(str, _as_list(item.get("expected_output")))), None, attached)


def _as_list(value: object) -> list[object]:
    return value if isinstance(value, list) else [value] if value else []


def _attachment(skill: Path, files: tuple[str, ...], named: str) -> str:
    name = named.replace("\\", "/").removeprefix("./")
    content = dict(own_files(skill, [name] if name in files else [], LeftOut())).get(name)
    if not content or content.size > limits.CHECKED_FILE_BYTES or not is_text(data := content.read()):
        message = _(
            "{name} cannot go with a request: it must be a text file in the skill, under 256 kB, and not private."
        )
        raise StudioError(message.format(name=named))
    return f'\n\n<file name="{name}">\n{decode(data).text}\n</file>'
