"""Drafting one skill out of two that compete. The originals are not touched."""

import os
import shutil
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
from skill_studio.skill.description.clauses import split_clauses
from skill_studio.skill.description.parts import with_sentence
from skill_studio.skill.fields import set_field, shown_items
from skill_studio.skill.model import Skill
from skill_studio.skill.names import SKILL_FILE
from skill_studio.skill.references import references_in
from skill_studio.triggers.saved import USUAL_FILE, SavedPhrase, keep_phrases, phrases_file, read_phrases

_CASES = "test_cases.json"


def merge(first_folder: Path, second_folder: Path, name: str) -> tuple[Path, list[str]]:
    """The draft's folder, beside the first skill, and the files that were left behind as private or linked."""
    skills = first, second = [read_skill(skill_at(folder)) for folder in (first_folder, second_folder)]
    for skill in skills:
        if skill.unreadable or skill.stored.garbled or skill.frontmatter.slips:
            raise StudioError(
                _("{name} has problems that must be mended before it can be merged.").format(name=skill.name)
            )
        take_snapshot(skill.folder, "merge")
    phrase_files = [phrases_file(skill.folder, files_of(skill.folder)) for skill in skills]
    phrases = [phrase for file in phrase_files for phrase in read_phrases(file)]
    cases = [read_json_list(skill.folder / _CASES).items for skill in skills]
    folder = operations.create_skill(first.folder.parent, name)
    try:
        left: list[str] = []
        moved = [_copy_files(skill, folder, file, left) for skill, file in zip(skills, phrase_files, strict=True)][1]
        (folder / SKILL_FILE).write_bytes(_merged_text(first, second, folder.name, moved).encode())
        # What either should load, the merged skill should.
        wanted = {phrase.query for phrase in phrases if phrase.should_trigger}
        if phrases:
            keep_phrases(
                folder, folder / USUAL_FILE, [SavedPhrase(each.query, each.query in wanted) for each in phrases]
            )
        if any(cases):
            own = [
                {**case, "script": moved[case["script"]]} if str(case.get("script")) in moved else case
                for case in cases[1]
            ]
            read_json_list(folder / _CASES).save(folder, cases[0] + own)
    except (OSError, StudioError) as error:
        shutil.rmtree(folder, ignore_errors=True)
        reason = cause(error) if isinstance(error, OSError) else error
        raise StudioError(_("The skills could not be merged: {cause}").format(cause=reason)) from None
    return folder, left


def _copy_files(skill: Skill, folder: Path, phrase_file: Path, left: list[str]) -> dict[str, str]:
    """Returns the new paths of the files whose own were taken."""
    moved = {}
    for file in files_of(skill.folder):
        source, target = skill.folder / file, folder / file
        if file in (skill.file_name, _CASES) or source == phrase_file:
            continue
        if is_private(file) or not source.is_file() or not real_path(source).is_relative_to(real_path(skill.folder)):
            left.append(f"{skill.folder.name}/{file}")
            continue
        if os.path.lexists(target):
            if target.read_bytes() == source.read_bytes():
                continue
            target = target.with_name(f"{target.stem}-{skill.folder.name}{target.suffix}")
            moved[file] = target.relative_to(folder).as_posix()
        operations.copy_file_in(source, target)
    return moved


def _merged_text(first: Skill, second: Skill, name: str, moved: dict[str, str]) -> str:
    body = second.body
    for reference in sorted(references_in(body), key=lambda reference: -reference.start):
        if reference.is_exact and (new := moved.get(reference.path.removeprefix("./"))):
            body = body[: reference.start] + new + body[reference.end :]
    text = first.text[: first.frontmatter.body_start].rstrip("\n") + "\n"
    for skill, instructions in ((first, first.body), (second, body)):
        text += (
            "\n"
            + ("" if instructions.lstrip().startswith("# ") else f"# {skill.name}\n\n")
            + instructions.strip("\n")
            + "\n"
        )
    tools = dict.fromkeys(
        tool for skill in (first, second) for tool in shown_items(skill.frontmatter.fields.get("allowed-tools"))
    )
    needs = dict.fromkeys(filter(None, (skill.frontmatter.text("compatibility").strip() for skill in (first, second))))
    fields: dict[str, str | tuple[str, ...]] = {"name": name, "description": _merged_description(first, second)}
    fields |= {"allowed-tools": tuple(tools), "compatibility": " ".join(needs)}
    for key, value in fields.items():
        text = set_field(text, (key,), shape_at(first.frontmatter, (key,)), value)
    return text


def _merged_description(first: Skill, second: Skill) -> str:
    """What both are for, then what neither is for. An exclusion that hands over to the other has no point now."""
    uses: list[str] = []
    exclusions: list[str] = []
    for skill, other in ((first, second), (second, first)):
        clauses = split_clauses(skill.description, skill.name)
        for clause, following in zip(clauses, [*clauses[1:], None], strict=True):
            hands_over = other.name in clause.text or (
                clause.text[-1] not in ".。" and following and other.name in following.text
            )
            if not (clause.excludes and hands_over):
                (exclusions if clause.excludes else uses).append(clause.text)
    description = ""
    for sentence in dict.fromkeys(uses + exclusions):
        description = with_sentence(description, sentence)
    return description
