"""What an agent's model is shown of a skill: always, once it is picked, and on demand."""

from collections.abc import Sequence
from dataclasses import dataclass

from skill_studio.app.i18n import _
from skill_studio.checks.subject import Subject
from skill_studio.hosts.listing import Listing, entry, shown_description
from skill_studio.hosts.substitution import Piece, substituted
from skill_studio.hosts.targets import Target
from skill_studio.skill.commands import SCRIPT_EXTENSIONS
from skill_studio.skill.costs import Costs, estimate_tokens

_MOST_FILES = 200


@dataclass(frozen=True)
class AgentView:
    entry: str
    entry_tokens: int
    notes: tuple[str, ...]  # what was cut from the entry, and why
    body: tuple[Piece, ...]
    body_tokens: int
    files: tuple[tuple[str, int], ...]  # each with its tokens


def agent_view(subject: Subject, target: Target, typed: str, arguments: Sequence[str]) -> AgentView:
    listing = Listing.of(subject.skill)
    crowd = subject.shelves.crowd(listing.folder, target) if subject.shelves else None
    budget = crowd.budget if crowd else None
    text, notes = entry(listing, target, budget), []
    whole = shown_description(listing, Target("", "", "", listing={**target.listing, "cut": None}))
    shown = shown_description(listing, target, budget)
    if listing.is_hidden_by(target):
        text = ""
        notes.append(_("It is manual-only, so {agent} leaves it out of the list.").format(agent=_(target.label)))
    elif len(shown) < len(whole):
        notes.append(_("Cut off, and never seen: “{text}”").format(text=whole[len(shown) :]))
    if budget and budget.is_over:
        message = _("The list has {used:,} characters and the budget is {limit:,}, so {consequence}.")
        notes.append(message.format(used=budget.used, limit=budget.limit, consequence=budget.consequence))
    if not target.listing and target.id != "spec":
        notes.append(_("This agent's layout is not published, so the spec's is shown."))
    body = tuple(substituted(subject.skill, target, typed, arguments))
    body_tokens = estimate_tokens("".join(piece for piece, _replaced in body))
    return AgentView(text, estimate_tokens(text), tuple(notes), body, body_tokens, files_on_demand(subject))


def costs_of(subject: Subject) -> Costs:
    always = estimate_tokens(f"{subject.skill.name}: {subject.skill.description}")
    return Costs(always, estimate_tokens(subject.body), sum(tokens for _file, tokens in files_on_demand(subject)))


def files_on_demand(subject: Subject) -> tuple[tuple[str, int], ...]:
    """The text files that the instructions lead to. A script is run, and costs only its output."""
    files: list[tuple[str, int]] = []
    for file in subject.files[1:]:
        name = file.rpartition("/")[2]
        if name not in subject.body or file.endswith(SCRIPT_EXTENSIONS) or len(files) >= _MOST_FILES:
            continue
        stored = subject.staged.stored(file)
        if stored is None:
            files += (
                [(file, subject.staged.size_of(file) // 4)] if name.endswith((".md", ".txt", ".json", ".csv")) else []
            )
        elif not stored.garbled and "\0" not in stored.text:
            files.append((file, estimate_tokens(stored.text)))
    return tuple(files)
