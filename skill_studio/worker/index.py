"""What the worker knows of the whole library, and how it catches up with the disk."""

import os
from collections import OrderedDict
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cache
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.checks.engine import check_skill
from skill_studio.checks.findings import Finding, Severity, count
from skill_studio.checks.shelves import Shelves
from skill_studio.checks.subject import Subject
from skill_studio.hosts.listing import Listing
from skill_studio.hosts.places import place_for
from skill_studio.hosts.targets import Target
from skill_studio.library.discovery import FoundSkill, Scan, skill_at
from skill_studio.library.grouping import heading
from skill_studio.library.preferences import preferences_for
from skill_studio.library.staging import StagedSkill
from skill_studio.skill.costs import estimate_tokens
from skill_studio.skill.model import Skill
from skill_studio.worker import messages

# The skills that are seen together: for each agent that reads a folder, those of its project and the user's own.
# For a folder that no agent reads it is empty, and stands for all the skills that the user opened.
Circle = frozenset[tuple[Target, Path | None]]
_BATCH = 100
_Stamp = tuple[object, ...]


class Index:
    def __init__(self, reply: Callable[[object], None]) -> None:
        self.folders = messages.Folders((), ())
        self.listings: dict[Path, Listing] = {}
        self.body_tokens: dict[Path, int] = {}
        self.refused_by: dict[Path, frozenset[str]] = {}
        self._changed: set[Path] = set()
        self.focused: Subject | None = None
        self._reply = reply
        self._skills: dict[Path, FoundSkill] = {}
        self._roots: dict[Path, Path] = {}
        self.shelves = Shelves()
        self._stamps: dict[Path, _Stamp] = {}
        self._summaries: dict[Path, messages.Summary] = {}
        self._unsaved: dict[Path, messages.Unsaved] = {}
        self._unread: OrderedDict[Path, None] = OrderedDict()
        self._unchecked: OrderedDict[Path, None] = OrderedDict()
        self._unsent: list[messages.Summary] = []
        self._contents: messages.Contents | None = None
        self._preferences = cache(preferences_for)

    @property
    def has_changes(self) -> bool:
        return bool(self._changed)

    @property
    def folders_of_skills(self) -> list[Path]:
        return list(self._skills)

    @property
    def unsaved_texts(self) -> dict[Path, str]:
        return {file: unsaved.text for file, unsaved in self._unsaved.items() if unsaved.text is not None}

    def take_changed(self) -> set[Path]:
        """The skills whose listings or refusals have changed since this was last asked."""
        changed, self._changed = self._changed, set()
        return changed

    def targets_of(self, folder: Path) -> tuple[Target, ...]:
        return self._preferences(folder.parent).targets

    def circle_of(self, folder: Path, target: Target | None) -> Circle:
        places = ((each, place_for(each, folder.parent)) for each in ([target] if target else self.targets_of(folder)))
        return frozenset((each, place.project) for each, place in places if place)

    def is_in(self, folder: Path, circle: Circle) -> bool:
        if not circle:
            return self._roots.get(folder) not in self.folders.of_agents or not self.circle_of(folder, None)
        places = ((place_for(target, folder.parent), project) for target, project in circle)
        return any(place and place.project in (None, project) for place, project in places)

    def open(self, folders: messages.Folders) -> None:
        """The next scan is reported even if it finds nothing new, since the window is waiting for it."""
        self.folders, self._contents = folders, None

    def holds(self, folder: Path) -> bool:
        return folder in self._skills and os.path.lexists(self._skills[folder].file)

    def set_unsaved(self, unsaved: messages.Unsaved) -> bool:
        """False if it is no news."""
        if not self._unsaved.pop(unsaved.file, None) and unsaved.text is None:
            return False
        if unsaved.text is not None:
            self._unsaved[unsaved.file] = unsaved
        if unsaved.skill in self._skills:
            self._unread[unsaved.skill] = None
        return True

    def suspect(self, paths: Sequence[Path]) -> None:
        """Read again the skills that hold these paths, whatever their stamps say."""
        self._preferences.cache_clear()
        for path in paths:
            self._unread.update(dict.fromkeys(folder for folder in (path, *path.parents) if folder in self._skills))

    def subject_at(self, folder: Path) -> Subject:
        """A skill as it is now. It need not have been found by a scan yet."""
        try:
            return self._subject(skill_at(folder))
        except StudioError:
            return self._subject(self._skills.get(folder, FoundSkill(folder)))

    def focus(self, folder: Path) -> Subject:
        if self.focused and self.focused.skill.folder != folder:
            self.unfocus()
        self.focused = self.subject_at(folder)
        self._shelve(self.focused.skill)
        return self.focused

    def unfocus(self) -> None:
        if self.focused and self.focused.skill.folder not in self._skills:
            self._unshelve(self.focused.skill.folder)
        self.focused = None

    def announce(self, skill: Skill, findings: Sequence[Finding]) -> bool:
        """Take in the focused skill's findings. True if other skills wait to be checked."""
        self._unread.pop(skill.folder, None)
        self._unchecked.pop(skill.folder, None)
        self._summarise(skill, findings)
        self._send()
        return bool(self._unchecked)

    def scan(self) -> Iterator[None]:
        found: dict[Path, tuple[Path, FoundSkill]] = {}
        folders: list[str] = []
        trouble: list[str] = []
        for root in dict.fromkeys([*self.folders.opened, *self.folders.of_agents]):
            search = Scan(root)
            yield from search.steps()
            for skill in search.skills:
                found.setdefault(skill.folder, (root, skill))
            folders += search.folders
            trouble += search.trouble
        # A skill with unsaved text stays in the tree, even if its folder has gone.
        for unsaved in self._unsaved.values():
            found.setdefault(unsaved.skill, (unsaved.skill, FoundSkill(unsaved.skill)))
        for gone in self._skills.keys() - found.keys():
            self._unshelve(gone)
            for table in (self._stamps, self._summaries, self._unread, self._unchecked):
                table.pop(gone, None)
        self._skills = {folder: skill for folder, (_root, skill) in found.items()}
        self._roots = {folder: root for folder, (root, _skill) in found.items()}
        contents = messages.Contents(self.folders, self._groups(found), self._watched(folders), tuple(trouble))
        if contents != self._contents:
            self._contents = contents
            self._reply(contents)
        for folder, skill in list(self._skills.items()):
            if self._stamps.get(folder) != (stamp := self._stamp(skill)):
                self._stamps[folder] = stamp
                self._unread[folder] = None
            yield

    def read(self) -> Generator[None, None, bool]:
        """Search and the playground need every description, so reading comes before checking. True if any was read."""
        any_read = bool(self._unread)
        for folder in _drain(self._unread):
            skill = self._subject(self._skills[folder]).skill
            self._shelve(skill)
            self._unchecked[folder] = None
            self._summarise(skill, None)
            yield
        self._send()
        return any_read

    def check(self) -> Iterator[None]:
        for folder in _drain(self._unchecked):
            subject = self._subject(self._skills[folder])
            self._summarise(subject.skill, check_skill(subject, coaching=False))
            if len(self._unchecked) % _BATCH == 0:
                self._send(always=True)
            yield
        self._send(always=True)

    def _subject(self, found: FoundSkill) -> Subject:
        preferences = self._preferences(found.folder.parent)
        return Subject(
            StagedSkill(found, self.unsaved_texts),
            preferences.targets,
            self.shelves,
            preferences.silenced_for(found.folder),
        )

    def _shelve(self, skill: Skill) -> None:
        self.listings[skill.folder] = Listing.of(skill)
        self.body_tokens[skill.folder] = estimate_tokens(skill.body)
        self._changed.add(skill.folder)
        self._check_again(self.shelves.put(skill, self._roots.get(skill.folder)))

    def _unshelve(self, folder: Path) -> None:
        for table in (self.listings, self.body_tokens, self.refused_by):
            table.pop(folder, None)
        self._changed.add(folder)
        self._check_again(self.shelves.remove(folder))

    def _check_again(self, folders: set[Path]) -> None:
        self._unchecked.update(dict.fromkeys(folder for folder in folders if folder in self._skills))

    def _stamp(self, skill: FoundSkill) -> _Stamp:
        try:
            file, folder = os.stat(skill.file), os.stat(skill.folder)
        except OSError:
            return ()
        preferences = self._preferences(skill.folder.parent)
        return skill.file_name, file.st_ino, file.st_size, file.st_mtime_ns, folder.st_mtime_ns, preferences

    def _summarise(self, skill: Skill, findings: Sequence[Finding] | None) -> None:
        """Without findings, the counts stay as they were."""
        old = self._summaries.get(skill.folder)
        new = (old or messages.Summary(str(skill.folder), "", ""))._replace(
            name=skill.name, description=skill.description
        )
        if findings is not None:
            refusing = frozenset(target for each in findings for target in each.refused_by)
            if refusing != self.refused_by.get(skill.folder, frozenset()):
                self.refused_by[skill.folder] = refusing
                self._changed.add(skill.folder)
            new = new._replace(errors=count(findings, Severity.ERROR), warnings=count(findings, Severity.WARNING))
        if new != old:
            self._summaries[skill.folder] = new
            self._unsent.append(new)
        if len(self._unsent) >= _BATCH:
            self._send()

    def _send(self, always: bool = False) -> None:
        if self._unsent or always:
            self._reply(messages.Summaries(tuple(self._unsent), len(self._unread) + len(self._unchecked)))
            self._unsent = []

    def _groups(self, found: dict[Path, tuple[Path, FoundSkill]]) -> tuple[messages.Group, ...]:
        names: dict[tuple[Path, Path], list[str]] = {}
        for folder, (root, _skill) in found.items():
            names.setdefault((root, folder.parent), []).append(folder.name)
        return tuple(
            messages.Group(root, parent, *heading(root, parent, root in self.folders.of_agents), tuple(skills))
            for (root, parent), skills in names.items()
        )

    def _watched(self, folders: list[str]) -> tuple[str, ...]:
        """Systems limit watches. Past ours, the window catches up whenever it comes to the front."""
        holders = {str(parent) for parent in {folder.parent for folder in self._skills}}
        first = [folder for folder in folders if folder in holders]
        of_skills = [
            str(path)
            for skill in list(self._skills.values())[: limits.WATCHED_PATHS]
            for path in (skill.folder, skill.file)
        ]
        roots = map(str, (*self.folders.opened, *self.folders.of_agents))
        return tuple(dict.fromkeys([*roots, *first, *of_skills, *folders]))[: limits.WATCHED_PATHS]


def _drain(queue: OrderedDict[Path, None]) -> Iterator[Path]:
    """Each folder leaves the queue as its turn comes, so a job that is started again goes on where it stopped."""
    while queue:
        yield queue.popitem(last=False)[0]
