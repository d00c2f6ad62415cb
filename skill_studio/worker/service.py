"""The worker's schedule. Jobs are generators that run a step at a time, so typing is answered before anything else."""

import threading
import traceback
from collections.abc import Callable, Iterator
from enum import IntEnum, auto
from typing import TYPE_CHECKING, NamedTuple

from skill_studio.app.errors import StudioError
from skill_studio.hosts.listing import Listing
from skill_studio.hosts.targets import all_targets
from skill_studio.skill.frontmatter import read_frontmatter
from skill_studio.triggers.meaning.store import is_installed
from skill_studio.triggers.verdict import verdict_on
from skill_studio.worker import lookups, messages, phrases
from skill_studio.worker.answers import repair_plan, report_on, seen_by
from skill_studio.worker.arena import Arena
from skill_studio.worker.index import Index

if TYPE_CHECKING:
    from skill_studio.triggers.meaning.encoder import Encoder

Steps = Iterator[object]  # each step ends with a reply, or with None


class Job(IntEnum):
    """Most urgent first. Those that start again by themselves have a method of their name."""

    COLOURS = auto()
    REPORT = auto()
    PREVIEW = auto()
    AGENT_VIEW = auto()
    REPAIRS = auto()
    RIVALS = auto()
    ANSWER = auto()
    SAVED_PHRASES = auto()
    DIAGNOSIS = auto()
    SCAN = auto()
    SEARCH = auto()
    READ = auto()
    SKILL_LIST = auto()
    COVERING = auto()
    CHECK = auto()
    LOAD_MODEL = auto()
    EMBED = auto()
    OVERVIEW = auto()


class ModelLoaded(NamedTuple):
    """The worker's own request to itself, from the thread that loads the model."""

    encoder: "Encoder | None"
    trouble: str


class Service:
    def __init__(self, reply: Callable[[object], None], request: Callable[[ModelLoaded], None]) -> None:
        self._reply = reply
        self._request = request
        self._index = Index(reply)
        self._arena = Arena(self._index)
        self._showing: messages.Showing | None = None
        self._phrase = ""
        self._repairs_for = ""
        self._asked: messages.Diagnose | None = None
        self._jobs: dict[Job, Steps] = {}
        self._scan_again = False
        self._has_given_list = False
        self._start(Job.LOAD_MODEL)

    def receive(self, request: messages.Request | ModelLoaded) -> None:
        match request:
            case messages.Folders():
                self._index.open(request)
                self._start(Job.SCAN)
            case messages.Unsaved():
                if self._index.set_unsaved(request):
                    self._start(Job.READ if self._index.holds(request.skill) else Job.SCAN)
            case messages.Showing():
                self._showing = request
                if not request.skill:
                    self._index.unfocus()
                self._start(Job.COLOURS, Job.REPORT, Job.PREVIEW)
            case messages.Phrase():
                self._phrase, target = request.text, all_targets().get(request.target_id)
                self._start(Job.ANSWER, *([Job.RIVALS] if target is not self._arena.target else []))
                self._arena.target = target
            case messages.PlanRepairs():
                self._repairs_for = request.target_id
                self._start(Job.REPAIRS)
            case messages.Diagnose():
                self._asked = request
                self._start(Job.DIAGNOSIS)
            case messages.WantList():
                self._has_given_list = True
                self._start(Job.SKILL_LIST)
            case messages.Search():
                self._jobs[Job.SEARCH] = lookups.search(self._index, request)
            case messages.WhoCovers():
                self._jobs[Job.COVERING] = lookups.covering(self._index, self._arena, request)
            case messages.WantOverview(wanted=True):
                self._start(Job.OVERVIEW)
            case messages.WantOverview():
                self._jobs.pop(Job.OVERVIEW, None)
            case messages.ModelInstalled():
                self._start(Job.LOAD_MODEL)
            case ModelLoaded(encoder=None):
                self._reply(messages.Engine("broken", request.trouble))
            case ModelLoaded(encoder=encoder) if encoder:
                self._arena.use_encoder(encoder)
                self._start(Job.EMBED)
            case messages.DiskChanged():
                self._index.suspect(request.paths)
                # A scan that began again at every change would never end in a busy folder.
                self._scan_again = Job.SCAN in self._jobs
                self._start(Job.REPORT, *([] if self._scan_again else [Job.SCAN]))

    def step(self) -> bool:
        """Do a little of the most urgent job. False when there is none."""
        if not self._jobs:
            return False
        job = min(self._jobs)
        steps = self._jobs[job]
        try:
            if (reply := next(steps)) is not None:
                self._reply(reply)
            return True
        except StopIteration:
            pass
        except Exception:
            self._reply(messages.Failure(traceback.format_exc()))
        if self._jobs[job] is steps:
            del self._jobs[job]
        return True

    def _start(self, *jobs: Job) -> None:
        """Starting a job drops the run of it that was under way, whose answer is stale."""
        for job in jobs:
            self._jobs[job] = getattr(self, f"_{job.name.lower()}")()

    def _colours(self) -> Steps:
        from skill_studio.skill.colours import colour_lines

        if (showing := self._showing) and showing.text is not None:
            yield messages.Colours(showing.revision, colour_lines(showing.file, showing.text))

    def _report(self) -> Steps:
        self._start(Job.RIVALS, Job.AGENT_VIEW)
        if (showing := self._showing) and showing.skill:
            subject = self._index.focus(showing.skill)
            report = report_on(subject, showing.revision)
            if self._index.announce(subject.skill, report.findings):
                self._start(Job.READ)
            yield report

    def _preview(self) -> Steps:
        if (showing := self._showing) and showing.view in ("preview", "reading") and showing.text is not None:
            from skill_studio.skill.preview import render

            body = showing.text[read_frontmatter(showing.text).body_start :]
            yield messages.Preview(showing.revision, render(body, hiding_code=showing.view == "reading"))

    def _agent_view(self) -> Steps:
        if (showing := self._showing) and showing.view == "agent" and self._index.focused:
            yield seen_by(self._index.focused, showing.revision, *showing.agent)

    def _repairs(self) -> Steps:
        if (showing := self._showing) and showing.skill:
            yield repair_plan(self._index.subject_at(showing.skill), showing.revision, self._repairs_for)

    def _rivals(self) -> Steps:
        self._start(Job.ANSWER, Job.SAVED_PHRASES, *([Job.DIAGNOSIS] if Job.DIAGNOSIS in self._jobs else []))
        yield from self._arena.follow_library()
        if self._arena.is_embedding:
            self._start(Job.EMBED)
        if self._has_given_list:
            yield messages.ListStamp(self._arena.listed_skills()[0])

    def _skill_list(self) -> Steps:
        target = self._arena.target
        yield messages.SkillList(*self._arena.listed_skills(), target.id if target else "")

    def _answer(self) -> Steps:
        if self._phrase.strip():
            focused = self._index.focused
            edited = self._arena.listed(Listing.of(focused.skill)) if focused else None
            yield messages.Answer(verdict_on(self._arena.playground, self._phrase, edited))

    def _saved_phrases(self) -> Steps:
        if self._index.focused:
            yield from phrases.saved_phrases(self._index.focused, self._arena)

    def _diagnosis(self) -> Steps:
        if self._index.focused and self._asked:
            yield from phrases.diagnosis(self._index.focused, self._index, self._arena, self._asked)

    def _scan(self) -> Steps:
        yield from self._index.scan()
        self._start(Job.READ, Job.RIVALS)
        if self._scan_again:
            self._scan_again = False
            self._start(Job.SCAN)

    def _read(self) -> Steps:
        if (yield from self._index.read()):
            # The neighbours decide duplicates, the budget and every verdict.
            self._start(Job.REPORT)
        self._start(Job.CHECK)

    def _check(self) -> Steps:
        yield from self._index.check()
        if self._arena.target and self._index.has_changes:
            self._start(Job.RIVALS)

    def _load_model(self) -> Steps:
        def load() -> None:
            try:
                from skill_studio.triggers.meaning.encoder import Encoder

                self._request(ModelLoaded(Encoder(), ""))
            except (StudioError, ImportError, OSError) as error:
                self._request(ModelLoaded(None, str(error)))

        if is_installed():
            threading.Thread(target=load, daemon=True).start()
        yield messages.Engine("loading" if is_installed() else "absent", "")

    def _embed(self) -> Steps:
        if self._arena.is_embedding:
            yield messages.Engine("loading", "")
        yield from self._arena.embed()
        self._start(Job.ANSWER, Job.SAVED_PHRASES)
        yield messages.Engine("ready", "")

    def _overview(self) -> Steps:
        from skill_studio.worker.overview import overview

        yield from overview(self._index, self._arena)
