"""The worker's schedule. Jobs are generators that run a step at a time, so typing is answered before anything else."""

import traceback
from collections.abc import Callable, Iterator
from enum import IntEnum, auto

from skill_studio.app.errors import StudioError
from skill_studio.skill.frontmatter import read_frontmatter
from skill_studio.triggers.saved import phrases_file, read_phrases
from skill_studio.triggers.verdict import PhraseResult, try_saved, verdict_on
from skill_studio.worker import messages
from skill_studio.worker.answers import repair_plan, report_on, seen_by
from skill_studio.worker.index import Index


class Job(IntEnum):
    """Most urgent first."""

    COLOURS = auto()
    REPORT = auto()
    ANSWER = auto()
    PREVIEW = auto()
    AGENT_VIEW = auto()
    REPAIRS = auto()
    SAVED_PHRASES = auto()
    SCAN = auto()
    READ = auto()
    CHECK = auto()


class Service:
    def __init__(self, reply: Callable[[object], None]) -> None:
        self._reply = reply
        self._index = Index(reply)
        self._showing: messages.Showing | None = None
        self._phrase = ""
        self._repairs_for = ""
        self._jobs: dict[Job, Iterator[None]] = {}
        self._scan_again = False

    def receive(self, request: messages.Request) -> None:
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
                self._phrase = request.text
                self._start(Job.ANSWER)
            case messages.PlanRepairs():
                self._repairs_for = request.target_id
                self._start(Job.REPAIRS)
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
            next(steps)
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

    def _colours(self) -> Iterator[None]:
        from skill_studio.skill.colours import colour_lines

        if (showing := self._showing) and showing.text is not None:
            self._reply(messages.Colours(showing.revision, colour_lines(showing.file, showing.text)))
        yield

    def _report(self) -> Iterator[None]:
        if (showing := self._showing) and showing.skill:
            subject = self._index.focus(showing.skill)
            report = report_on(subject, showing.revision)
            self._reply(report)
            self._start(Job.ANSWER, Job.SAVED_PHRASES, Job.AGENT_VIEW)
            if self._index.announce(subject.skill, report.findings):
                self._start(Job.READ)
        yield

    def _answer(self) -> Iterator[None]:
        if self._phrase.strip():
            self._reply(messages.Answer(verdict_on(self._index.playground, self._phrase, self._index.focused_listing)))
        yield

    def _preview(self) -> Iterator[None]:
        if (showing := self._showing) and showing.view == "preview" and showing.text is not None:
            from skill_studio.skill.preview import render

            body = showing.text[read_frontmatter(showing.text).body_start :]
            self._reply(messages.Preview(showing.revision, render(body)))
        yield

    def _agent_view(self) -> Iterator[None]:
        if (showing := self._showing) and showing.view == "agent" and self._index.focused:
            self._reply(seen_by(self._index.focused, showing.revision, *showing.agent))
        yield

    def _repairs(self) -> Iterator[None]:
        if (showing := self._showing) and showing.skill:
            self._reply(repair_plan(self._index.subject_at(showing.skill), showing.revision, self._repairs_for))
        yield

    def _saved_phrases(self) -> Iterator[None]:
        if not (subject := self._index.focused):
            return
        skill = subject.skill
        file = phrases_file(skill.folder, subject.files)
        results: list[PhraseResult] = []
        trouble = ""
        try:
            for phrase in read_phrases(file):
                results.append(try_saved(self._index.playground, skill.name, phrase))
                yield
        except StudioError as error:
            trouble = str(error)
        self._reply(messages.SavedPhrases(skill.folder, file, tuple(results), trouble))

    def _scan(self) -> Iterator[None]:
        yield from self._index.scan()
        self._start(Job.READ, Job.ANSWER, Job.SAVED_PHRASES)
        if self._scan_again:
            self._scan_again = False
            self._start(Job.SCAN)

    def _read(self) -> Iterator[None]:
        if (yield from self._index.read()):
            # The neighbours decide duplicates, the budget and every verdict.
            self._start(Job.REPORT)
        self._start(Job.CHECK)

    def _check(self) -> Iterator[None]:
        yield from self._index.check()
