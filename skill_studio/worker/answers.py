"""The worker's replies about the skill that is being edited."""

from skill_studio.app.errors import StudioError
from skill_studio.checks.agent_view import agent_view, costs_of
from skill_studio.checks.engine import check_skill
from skill_studio.checks.repairs import stage_fixes
from skill_studio.checks.standing import standing
from skill_studio.checks.subject import Subject
from skill_studio.hosts.listing import Listing
from skill_studio.hosts.targets import all_targets
from skill_studio.library.fixes import Fix
from skill_studio.running.templates import split_arguments, templates_of
from skill_studio.skill.description.parts import parts_of_description
from skill_studio.skill.description.questions import QUESTIONS
from skill_studio.worker import messages


def report_on(subject: Subject, revision: int) -> messages.Report:
    folder, findings, files = subject.skill.folder, check_skill(subject), subject.staged.files
    parts = parts_of_description(Listing.of(subject.skill).full_description)
    crowds = (subject.shelves.crowd(folder, target) for target in subject.targets if subject.shelves)
    return messages.Report(
        revision,
        folder,
        findings,
        files,
        templates_of(folder, files, subject.body),
        costs_of(subject),
        tuple(standing(target, folder, findings) for target in subject.targets),
        frozenset(question for question in QUESTIONS if getattr(parts, question)),
        next((crowd.budget for crowd in crowds if crowd), None),
    )


def seen_by(subject: Subject, revision: int, target_id: str, typed: str) -> messages.Seen:
    try:
        arguments = split_arguments(typed)
    except StudioError:  # a quotation is still being typed
        arguments = typed.split()
    return messages.Seen(revision, agent_view(subject, all_targets()[target_id], typed, arguments))


def repair_plan(subject: Subject, revision: int, target_id: str) -> messages.RepairPlan:
    if target_id and (target := all_targets()[target_id]) not in subject.targets:
        subject = Subject(subject.staged, (*subject.targets, target), subject.shelves, subject.silenced)
    fixed, left = stage_fixes(
        subject, lambda finding: finding.is_worth_offering and (not target_id or finding.is_minded_by(target_id))
    )
    fixes = [finding.fix for finding in fixed if finding.fix]
    whole = Fix("", tuple(operation for fix in fixes for operation in fix.operations))
    titles = tuple(f"{finding.file}: {finding.fix.title}" for finding in fixed if finding.fix)
    problems = sum(finding.is_problem for finding in left)
    return messages.RepairPlan(
        revision, subject.skill.folder, whole, titles, subject.text, subject.staged.skill.text, problems
    )
