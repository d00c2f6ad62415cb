"""What the window and the worker say to each other: plain values, pickled, each after its length."""

import pickle
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from skill_studio.checks.findings import Finding
    from skill_studio.running.plan import Script
    from skill_studio.skill.colours import Span
    from skill_studio.skill.costs import Costs
    from skill_studio.triggers.verdict import PhraseResult, Verdict

HEADER_BYTES = 4


def pack(message: object) -> bytes:
    data = pickle.dumps(message, pickle.HIGHEST_PROTOCOL)
    return len(data).to_bytes(HEADER_BYTES) + data


# From the window. Each states how things are now, so the latest of its kind is all that a new worker needs.


@dataclass(frozen=True)
class Folders:
    opened: tuple[Path, ...]
    of_agents: tuple[Path, ...]


@dataclass(frozen=True)
class Unsaved:
    skill: Path
    file: Path  # its real path
    text: str | None  # None once it is saved or given up


@dataclass(frozen=True)
class Showing:
    revision: int
    skill: Path | None
    file: str
    text: str | None  # None for a file that is not in the editor
    wants_preview: bool


@dataclass(frozen=True)
class Phrase:
    text: str


@dataclass(frozen=True)
class DiskChanged:
    paths: tuple[Path, ...]  # empty when anything may have changed


Request = Folders | Unsaved | Showing | Phrase | DiskChanged


# From the worker.


@dataclass(frozen=True)
class Group:
    root: Path
    parent: Path
    title: str
    place: str
    skills: tuple[str, ...]  # folder names in `parent`; text crosses many times faster than paths do


@dataclass(frozen=True)
class Contents:
    folders: Folders  # the request that this answers
    groups: tuple[Group, ...]
    watched: tuple[str, ...]  # where a change on disk may change the library, most useful first
    trouble: tuple[str, ...]


@dataclass(frozen=True)
class Summary:
    folder: str
    name: str
    description: str
    errors: int = 0
    warnings: int = 0


@dataclass(frozen=True)
class Summaries:
    skills: tuple[Summary, ...]
    waiting: int  # skills not yet checked


@dataclass(frozen=True)
class Colours:
    revision: int
    lines: "dict[int, list[Span]]"


@dataclass(frozen=True)
class Report:
    revision: int
    skill: Path
    findings: "tuple[Finding, ...]"
    files: tuple[str, ...]
    scripts: "tuple[Script, ...]"
    costs: "Costs"


@dataclass(frozen=True)
class Preview:
    revision: int
    html: str


@dataclass(frozen=True)
class Answer:
    verdict: "Verdict"


@dataclass(frozen=True)
class SavedPhrases:
    skill: Path
    file: Path
    results: "tuple[PhraseResult, ...]"
    trouble: str


@dataclass(frozen=True)
class Failure:
    """A fault of the studio's own, which the worker survived."""

    details: str
