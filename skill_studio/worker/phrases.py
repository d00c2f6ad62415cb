"""The worker's replies about phrases: the saved ones, and why one misses."""

from collections.abc import Iterator

from skill_studio.app.errors import StudioError
from skill_studio.checks.engine import check_skill
from skill_studio.checks.subject import Subject
from skill_studio.hosts.listing import Listing
from skill_studio.hosts.places import why_not_found
from skill_studio.hosts.targets import all_targets
from skill_studio.library.discovery import FoundSkill
from skill_studio.library.files import read_skill
from skill_studio.triggers.diagnosis import walk
from skill_studio.triggers.saved import SavedPhrase, phrases_file, read_phrases
from skill_studio.triggers.suggestions import suggestions_for
from skill_studio.triggers.trying import Change, changes, neighbours_suites, saved_in, try_saved
from skill_studio.worker import messages
from skill_studio.worker.arena import Arena
from skill_studio.worker.index import Index


def saved_phrases(subject: Subject, arena: Arena) -> Iterator[messages.SavedPhrases | None]:
    """None between steps."""
    skill, playground = subject.skill, arena.playground
    file = phrases_file(skill.folder, subject.files)
    try:
        phrases, trouble = read_phrases(file), ""
    except StudioError as error:
        phrases, trouble = (), str(error)
    results = []
    for phrase in phrases:
        results.append(try_saved(playground, skill.name, phrase))
        yield None
    now, saved = (
        arena.listed(Listing.of(each)) for each in (skill, read_skill(FoundSkill(skill.folder, skill.file_name)))
    )
    effects: list[Change] = []
    if now != saved and skill.folder in playground.listings:
        for some in changes(
            playground, saved, now, {skill.folder: phrases, **neighbours_suites(playground, now, saved)}
        ):
            effects += some
            yield None
    yield messages.SavedPhrases(skill.folder, skill.name, file, tuple(results), tuple(effects), trouble)


def diagnosis(
    subject: Subject, index: Index, arena: Arena, asked: messages.Diagnose
) -> Iterator[messages.Diagnosis | None]:
    listing, playground = Listing.of(subject.skill), arena.playground
    agents = [target for target in subject.targets if target.project] or [all_targets()["claude-code"]]
    usual = next((target for target in agents if not why_not_found(target, listing.folder)), agents[0])
    target = all_targets().get(asked.target_id) or arena.target or usual
    steps = []
    if asked.should_load:
        crowd = index.shelves.crowd(listing.folder, target)
        findings = check_skill(Subject(subject.staged, (target,)))
        steps = walk(
            playground, asked.phrase, listing, target, findings, crowd.budget if crowd else None, asked.overlooked
        )
    suggestions = []
    if edited := playground.listings.get(listing.folder):
        suites = {listing.folder: saved_in(listing.folder), **neighbours_suites(playground, edited)}
        for suggestion in suggestions_for(
            playground, edited, SavedPhrase(asked.phrase, asked.should_load), index.listings, suites
        ):
            suggestions += [suggestion] if suggestion else []
            yield None
    yield messages.Diagnosis(asked, target.id, tuple(steps), tuple(suggestions))
