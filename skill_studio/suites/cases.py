"""A skill's regression cases, in test_cases.json."""

import contextlib
import json
import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.json_lists import Item, JsonList, read_json_list
from skill_studio.running.command_shape import Template
from skill_studio.running.masking import masked
from skill_studio.running.templates import split_arguments
from skill_studio.running.trial import NoSuchScript

FILE_NAME = "test_cases.json"
MATCHES = ("exact", "contains", "pattern", "json")
_OWN_KEYS = ("name", "input", "script", "args", "stdin", "expected", "match", "exit_status")


@dataclass(frozen=True)
class Case:
    expected: str
    input: str | tuple[str, ...] | None = None  # for the command's placeholder, or for each of several
    match: str = "exact"
    name: str = ""
    script: str = ""
    args: tuple[str, ...] | None = None  # the whole argument list, in place of SKILL.md's command
    stdin: str = ""
    exit_status: int = 0

    @property
    def title(self) -> str:
        given = [self.input] if isinstance(self.input, str) else self.input or self.args or [self.stdin or self.script]
        return self.name or " ".join(" ".join(given).split())[:100] or _("(no input)")


def cases_file(skill: Path) -> Path:
    try:
        return skill / next(name for name in sorted(os.listdir(skill), reverse=True) if name.lower() == FILE_NAME)
    except (OSError, StopIteration):
        return skill / FILE_NAME


def read_cases(skill: Path) -> tuple[Case, ...]:
    return _cases(read_json_list(cases_file(skill)))


def cases_in(skills: Iterable[Path]) -> tuple[list[tuple[Path, Case]], list[str]]:
    """Every case of these skills, and why any file of cases could not be read."""
    cases, troubles = list[tuple[Path, Case]](), []
    for skill in skills:
        try:
            cases += [(skill, case) for case in read_cases(skill)]
        except StudioError as error:
            troubles.append(f"{skill.name}: {error}")
    return cases, troubles


def case_from_run(
    templates: Sequence[Template],
    script: str,
    values: Sequence[str],
    arguments: Sequence[str],
    stdin: str,
    secrets: Sequence[str],
) -> Case:
    """The simplest case that runs the same command."""
    if any(masked(text, secrets) != text for text in (*arguments, stdin)):
        raise StudioError(_("This run was given a secret value, which must not be written into the skill."))
    given = values[0] if len(values) == 1 else tuple(values)
    for simple in (Case("", given or None, stdin=stdin), Case("", given or None, script=script, stdin=stdin)):
        with contextlib.suppress(StudioError):
            if command_for(simple, templates) == (script, list(arguments)):
                return simple
    return Case("", script=script, args=tuple(arguments), stdin=stdin)


def accepting(case: Case, output: str, exit_status: int) -> Case:
    """The case with this as its expected output."""
    new = replace(case, expected=output, exit_status=exit_status, match="json" if case.match == "json" else "exact")
    try:
        validate(new)
    except StudioError:
        return replace(new, match="exact")
    return new


def store_case(skill: Path, new: Case | None, old: Case | None = None) -> None:
    """Add `new`, put it in the place of `old`, or with no `new` remove `old`. Keys of other tools stay."""
    listed = read_json_list(cases_file(skill))
    cases, items = _cases(listed), list(listed.items)
    if old and old not in cases:
        raise StudioError(_("{name} has been changed since, so it was left alone.").format(name=FILE_NAME))
    index = cases.index(old) if old else len(items)
    if new:
        item = dict(items[index]) if old else {}
        for key in _OWN_KEYS:
            value = getattr(new, key)
            if old and value == getattr(old, key):
                continue
            if key == "exit_status":
                item.pop("exit_code", None)
            if key == "expected" or value != getattr(Case(""), key):
                item[key] = value
            else:
                item.pop(key, None)
        if new.match == "exact" and not isinstance(item["expected"], str):
            item["expected"] = new.expected
        if new.match == "json":
            item["match"] = new.match
    items[index : index + 1] = [item] if new else []
    listed.save(skill, items)


def command_for(case: Case, templates: Sequence[Template]) -> tuple[str, list[str]]:
    """The script and its arguments. Where they are not certain, the error says what the case lacks."""
    wanted = case.script.replace("\\", "/").removeprefix("./")
    fitting = [
        each for each in templates if not wanted or wanted in (each.script, each.script.removeprefix("scripts/"))
    ]
    shown = [each for each in fitting if each.is_shown]
    values = [case.input] if isinstance(case.input, str) else list(case.input or ())
    filled = {command for each in shown if (command := _filled(each, values))} if case.args is None else set()
    if len(filled) == 1:
        script, arguments = filled.pop()
        return script, list(arguments)
    scripts = list(dict.fromkeys(each.script for each in shown or fitting)) or [wanted] * bool(wanted)
    if not scripts:
        raise NoSuchScript(_("The skill has no script to run."))
    if len(scripts) > 1:
        raise StudioError(_("The case needs a “script”, to choose among {scripts}.").format(scripts=", ".join(scripts)))
    if case.args is not None:
        return scripts[0], [*case.args, *values]
    if with_blanks := [each for each in shown if any(blank.is_placeholder for blank in each.blanks)] or (
        shown if filled else []
    ):
        if len(with_blanks) > 1:
            raise StudioError(
                _("SKILL.md shows several commands for {script}. The case needs “args”.").format(script=scripts[0])
            )
        labels = ", ".join(blank.label for blank in with_blanks[0].blanks if blank.is_placeholder)
        raise StudioError(
            _("The command asks for {labels}. Give “input” a list with a value for each, or give “args”.").format(
                labels=labels
            )
        )
    return scripts[0], values


def _filled(template: Template, values: list[str]) -> tuple[str, tuple[str, ...]] | None:
    blanks = template.blanks
    placeholders = [index for index, blank in enumerate(blanks) if blank.is_placeholder]
    open_ones = (
        placeholders
        if placeholders and len(values) != len(blanks)
        else list(range(len(blanks)))
        if values
        else placeholders
    )
    if len(open_ones) == len(values):
        given = dict(zip(open_ones, values, strict=True))
        return template.script, tuple(
            template.filled([given.get(index, blank.sample) for index, blank in enumerate(blanks)])
        )
    # `--city Paris`, unquoted, is a sample value too when it is the command's only one.
    words = template.filled([blank.sample for blank in blanks])
    if (
        not blanks
        and len(values) == 1
        and len(words) == 2
        and words[0].startswith("-")
        and not words[1].startswith("-")
    ):
        return template.script, (words[0], values[0])
    return None


def _cases(listed: JsonList) -> tuple[Case, ...]:
    cases = []
    for index, item in enumerate(listed.items):
        try:
            cases.append(_case(item))
        except StudioError as error:
            raise listed.complaint(index, str(error)) from None
    return tuple(cases)


def _case(item: Item) -> Case:
    def text(value: Any) -> str:
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    if "expected" not in item:
        raise StudioError(_("A case needs an “expected” output."))
    match = str(item.get("match", "exact" if isinstance(item["expected"], str) else "json")).strip().lower()
    exit_status = item.get("exit_status", item.get("exit_code", 0))
    if match not in MATCHES:
        raise StudioError(_("“match” must be one of: {choices}.").format(choices=", ".join(MATCHES)))
    if not (status := re.fullmatch(r"\s*(-?[0-9]{1,10})(?:\.0*)?\s*", str(exit_status))):
        raise StudioError(_("“exit_status” must be a whole number."))
    given, args = item.get("input"), item.get("args")
    if not isinstance(args, str | list | None):
        raise StudioError(_("“args” must be a list."))
    case = Case(
        text(item["expected"]),
        None if given is None else tuple(map(text, given)) if isinstance(given, list) else text(given),
        match,
        name=text(item.get("name") or ""),
        script=text(item.get("script") or ""),
        args=None if args is None else tuple(split_arguments(args) if isinstance(args, str) else map(text, args)),
        stdin=text(item.get("stdin") or ""),
        exit_status=int(status[1]),
    )
    validate(case)
    return case


def validate(case: Case) -> None:
    try:
        if case.match == "pattern":
            re.compile(case.expected)
        elif case.match == "json":
            json.loads(case.expected)
    except (re.error, ValueError, RecursionError, OverflowError) as error:
        raise StudioError(
            _("“expected” is not a valid {match}: {cause}.").format(match=case.match, cause=error)
        ) from None
