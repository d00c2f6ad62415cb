"""Drafting one skill out of two that compete, with both sets of tests still running. The originals are not touched."""

import contextlib
import filecmp
import shutil
from dataclasses import dataclass, field
from pathlib import Path

from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _
from skill_studio.app.private import is_private
from skill_studio.hosts.fields import shape_at
from skill_studio.library import operations
from skill_studio.library.discovery import files_of, skill_at
from skill_studio.library.files import read_skill, real_path
from skill_studio.library.history import take_snapshot
from skill_studio.library.json_lists import read_json_list
from skill_studio.library.naming import folder_for
from skill_studio.skill.description.clauses import split_clauses
from skill_studio.skill.description.parts import with_sentence
from skill_studio.skill.fields import set_field, shown_items, shown_text
from skill_studio.skill.model import Skill
from skill_studio.skill.names import SKILL_FILE
from skill_studio.skill.references import references_in
from skill_studio.suites.cases import FILE_NAME, cases_file, command_for, read_cases
from skill_studio.suites.regression import templates_in
from skill_studio.triggers.saved import USUAL_FILE, SavedPhrase, keep_phrases, phrases_file, read_phrases

_COMBINED = ("name", "description", "allowed-tools", "compatibility", "metadata")


@dataclass
class Draft:
    folder: Path
    notes: list[str] = field(default_factory=list)  # what was not carried over as it was


def merge(first_folder: Path, second_folder: Path, name: str) -> Draft:
    """The draft is made beside the first skill."""
    skills = first, second = [read_skill(skill_at(folder)) for folder in (first_folder, second_folder)]
    for skill in skills:
        if skill.unreadable or skill.stored.garbled or skill.frontmatter.slips:
            raise StudioError(
                _("{name} has problems that must be mended before it can be merged.").format(name=skill.name)
            )
        take_snapshot(skill.folder, "merge")
    draft = Draft(folder_for(first.folder.parent, name))
    operations.require_free(draft.folder)
    try:
        draft.folder.mkdir()
        prefix = _copy_files(first, second, draft)
        (draft.folder / SKILL_FILE).write_bytes(_merged_text(first, second, prefix, draft).encode())
        _merge_phrases(skills, draft.folder)
        _merge_cases([(first, ""), (second, prefix)], draft.folder)
    except (OSError, StudioError) as error:
        shutil.rmtree(draft.folder, ignore_errors=True)
        reason = cause(error) if isinstance(error, OSError) else error
        raise StudioError(_("The skills could not be merged: {cause}").format(cause=reason)) from None
    return draft


def _copy_files(first: Skill, second: Skill, draft: Draft) -> str:
    """Returns what the second skill's paths now start with. If names clash its files move together, to keep working."""
    ours, theirs = (_carried_files(skill, draft) for skill in (first, second))
    clash = any(
        not filecmp.cmp(first.folder / file, second.folder / file, shallow=False) for file in theirs if file in ours
    )
    prefix = f"{second.folder.name}/" if clash else ""
    if clash:
        draft.notes.append(
            _("The files of {name} are in {folder}, since some had the same names.").format(
                name=second.name, folder=prefix
            )
        )
    sources = {file: first.folder / file for file in ours} | {prefix + file: second.folder / file for file in theirs}
    for file, source in sources.items():
        operations.copy_file_in(source, draft.folder / file)
    return prefix


def _carried_files(skill: Skill, draft: Draft) -> list[str]:
    files = files_of(skill.folder)
    tests = (phrases_file(skill.folder, files), cases_file(skill.folder), skill.folder / skill.file_name)
    carried = []
    for file in (file for file in files if skill.folder / file not in tests):
        path = skill.folder / file
        if is_private(file) or not path.is_file() or not real_path(path).is_relative_to(real_path(skill.folder)):
            draft.notes.append(
                _("{file} is private or a link, and was not copied.").format(file=f"{skill.folder.name}/{file}")
            )
        else:
            carried.append(file)
    return carried


def _merge_phrases(skills: list[Skill], folder: Path) -> None:
    phrases = [
        phrase for skill in skills for phrase in read_phrases(phrases_file(skill.folder, files_of(skill.folder)))
    ]
    # What either should load, the merged skill should.
    wanted = {phrase.query for phrase in phrases if phrase.should_trigger}
    if phrases:
        keep_phrases(folder, folder / USUAL_FILE, [SavedPhrase(each.query, each.query in wanted) for each in phrases])


def _merge_cases(skills: list[tuple[Skill, str]], folder: Path) -> None:
    """With two skills' commands in one body, each case must say which it meant."""
    items = []
    for skill, prefix in skills:
        templates = templates_in(skill.folder)
        for item, case in zip(read_json_list(cases_file(skill.folder)).items, read_cases(skill.folder), strict=True):
            with contextlib.suppress(StudioError):
                script, arguments = command_for(case, templates)
                item = {key: value for key, value in item.items() if key != "input"}
                item |= {"name": case.title, "script": prefix + script, "args": arguments}
            items.append(item)
    if items:
        read_json_list(folder / FILE_NAME).save(folder, items)


def _merged_text(first: Skill, second: Skill, prefix: str, draft: Draft) -> str:
    body, files = second.body, files_of(second.folder)
    for reference in sorted(references_in(body), key=lambda reference: -reference.start) if prefix else ():
        if reference.is_exact and reference.path.removeprefix("./") in files[1:]:
            at = reference.start + 2 * reference.path.startswith("./")
            body = body[:at] + prefix + body[at:]
    text = first.text[: first.frontmatter.body_start].rstrip("\n") + "\n"
    for skill, instructions in ((first, first.body), (second, body)):
        heading = "" if instructions.lstrip().startswith("# ") else f"# {skill.name}\n\n"
        text += "\n" + heading + instructions.strip("\n") + "\n"
    for path, value in _merged_fields(first, second, draft).items():
        text = set_field(
            text,
            path,
            shape_at(first.frontmatter if first.frontmatter.fields.get(*path) else second.frontmatter, path),
            value,
        )
    return text


def _merged_fields(first: Skill, second: Skill, draft: Draft) -> dict[tuple[str, ...], str | tuple[str, ...]]:
    both = [skill.frontmatter for skill in (first, second)]
    tools = dict.fromkeys(tool for each in both for tool in shown_items(each.fields.get("allowed-tools")))
    needs = dict.fromkeys(filter(None, (each.text("compatibility").strip() for each in both)))
    fields: dict[tuple[str, ...], str | tuple[str, ...]] = {
        ("name",): draft.folder.name,
        ("description",): _merged_description(first, second),
        ("allowed-tools",): tuple(tools),
        ("compatibility",): " ".join(needs),
    }
    metadata = both[1].fields.get("metadata")
    paths: list[tuple[str, ...]] = [
        (entry.key.text,) for entry in both[1].fields.entries if entry.key.text not in _COMBINED
    ]
    for path in paths + [("metadata", entry.key.text) for entry in (metadata.entries if metadata else ())]:
        ours, theirs = (each.fields.get(*path) for each in both)
        if not ours and theirs and theirs.is_scalar:
            fields[path] = theirs.text
        elif shown_text(first.text, ours) != shown_text(second.text, theirs):
            draft.notes.append(
                _("The “{key}” of {name} was not carried over.").format(key=".".join(path), name=second.name)
            )
    return fields


def _merged_description(first: Skill, second: Skill) -> str:
    """What both are for, then what neither is for. An exclusion that hands over to the other has no point now."""
    uses: list[str] = []
    exclusions: list[str] = []
    for skill, other in ((first, second), (second, first)):
        clauses = split_clauses(skill.description, skill.name)
        for clause, following in zip(clauses, [*clauses[1:], None], strict=False):
            runs_on = following and clause.text[-1] not in ".。" and other.name in following.text
            if not (clause.excludes and (other.name in clause.text or runs_on)):
                (exclusions if clause.excludes else uses).append(clause.text)
    description = ""
    for sentence in dict.fromkeys(uses + exclusions):
        description = with_sentence(description, sentence)
    return description
