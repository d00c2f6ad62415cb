"""What the window and the worker say to each other: plain values, pickled, each after its length.

They are named tuples because the window loads this before its first paint, and dataclasses are slow to define.
"""

import pickle
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

if TYPE_CHECKING:
    from skill_studio.checks.agent_view import AgentView
    from skill_studio.checks.findings import Finding
    from skill_studio.checks.standing import Standing
    from skill_studio.hosts.listing import Budget, Listing
    from skill_studio.library.fixes import Fix
    from skill_studio.library.searching import Hit
    from skill_studio.running.command_shape import Template
    from skill_studio.skill.colours import Span
    from skill_studio.skill.costs import Costs
    from skill_studio.triggers.diagnosis import Step
    from skill_studio.triggers.overlaps import Pair
    from skill_studio.triggers.suggestions import Suggestion
    from skill_studio.triggers.trying import Change, PhraseResult
    from skill_studio.triggers.verdict import Verdict

HEADER_BYTES = 4


def pack(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(HEADER_BYTES) + data


# From the window. Each states how things are now, so the latest of its kind is all that a new worker needs.


class Folders(NamedTuple):
    opened: tuple[Path, ...]
    of_agents: tuple[Path, ...]


class Unsaved(NamedTuple):
    skill: Path
    file: Path  # its real path
    text: str | None  # None once it is saved or given up


class Showing(NamedTuple):
    revision: int
    skill: Path | None
    file: str
    text: str | None  # None for a file that is not in the editor
    view: str  # "text", "preview", "reading" (a preview without code) or "agent"
    agent: tuple[str, str]  # for the last: a target's id, and sample arguments


class Phrase(NamedTuple):
    text: str
    target_id: str  # whose list to use; "" for the whole one


class Diagnose(NamedTuple):
    phrase: str
    should_load: bool
    target_id: str  # "" for the likeliest
    overlooked: int  # steps to take as mended


class WantOverview(NamedTuple):
    wanted: bool


class ModelInstalled(NamedTuple):
    pass


class DiskChanged(NamedTuple):
    paths: tuple[Path, ...]  # empty when anything may have changed


class PlanRepairs(NamedTuple):
    target_id: str  # "" for all that can be fixed


class Search(NamedTuple):
    text: str
    in_text: bool  # or else in the files' names


class WhoCovers(NamedTuple):
    phrases: tuple[str, ...]


class WantList(NamedTuple):
    pass


_AboutOneSkill = Unsaved | Showing | Phrase | PlanRepairs | Diagnose | WantList
Request = _AboutOneSkill | Folders | DiskChanged | WantOverview | ModelInstalled | Search | WhoCovers


# From the worker.


class Group(NamedTuple):
    root: Path
    parent: Path
    title: str
    place: str
    skills: tuple[str, ...]  # folder names in `parent`; text crosses many times faster than paths do


class Contents(NamedTuple):
    folders: Folders  # the request that this answers
    groups: tuple[Group, ...]
    watched: tuple[str, ...]  # where a change on disk may change the library, most useful first
    trouble: tuple[str, ...]


class Summary(NamedTuple):
    folder: str
    name: str
    description: str
    errors: int = 0
    warnings: int = 0


class Summaries(NamedTuple):
    skills: tuple[Summary, ...]
    waiting: int  # skills not yet checked


class Colours(NamedTuple):
    revision: int
    lines: "dict[int, list[Span]]"


class Report(NamedTuple):
    revision: int
    skill: Path
    findings: "tuple[Finding, ...]"
    files: tuple[str, ...]
    templates: "tuple[Template, ...]"
    costs: "Costs"
    standings: "tuple[Standing, ...]"
    answered: frozenset[str]  # which of the three questions the description answers
    budget: "Budget | None"


class Seen(NamedTuple):
    revision: int
    view: "AgentView"


class RepairPlan(NamedTuple):
    revision: int
    skill: Path
    fix: "Fix"
    titles: tuple[str, ...]
    before: str
    after: str
    left: int  # problems that it does not fix


class Preview(NamedTuple):
    revision: int
    html: str


class Answer(NamedTuple):
    verdict: "Verdict"


class SavedPhrases(NamedTuple):
    skill: Path
    name: str
    file: Path
    results: "tuple[PhraseResult, ...]"
    changes: "tuple[Change, ...]"  # since the last save, here and among the neighbours
    trouble: str


class Diagnosis(NamedTuple):
    asked: Diagnose
    target_id: str
    steps: "tuple[Step, ...]"
    suggestions: "tuple[Suggestion, ...]"


class Engine(NamedTuple):
    state: str  # of the meaning model: "absent", "loading", "ready" or "broken"
    trouble: str


class Progress(NamedTuple):
    done: int
    total: int


class SkillFigures(NamedTuple):
    folder: str
    name: str
    passed: int
    phrases: int
    always: int  # tokens
    on_use: int


class Overview(NamedTuple):
    skills: tuple[SkillFigures, ...]
    pairs: "tuple[Pair, ...]"
    exclusions: tuple[tuple[str, ...], ...]  # for each pair, a sentence that either of the two could gain
    pair_count: int


class Hits(NamedTuple):
    asked: Search
    hits: "tuple[Hit, ...]"
    is_final: bool
    has_more: bool


class Covered(NamedTuple):
    asked: WhoCovers
    name: str  # "" when no skill does
    folder: Path | None


class ListStamp(NamedTuple):
    stamp: int


class SkillList(NamedTuple):
    stamp: int
    listings: "tuple[Listing, ...]"
    target_id: str


class Failure(NamedTuple):
    """A fault of the studio's own, which the worker survived."""

    details: str
