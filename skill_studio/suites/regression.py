"""Running regression cases, several at a time, and judging their output."""

import json
import os
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import cache
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.discovery import files_of, skill_at
from skill_studio.library.files import read_skill
from skill_studio.running.command_shape import Template
from skill_studio.running.runner import Ending, Listener
from skill_studio.running.templates import templates_of
from skill_studio.running.terminal_text import without_codes
from skill_studio.running.trial import NoSuchScript, Request, Result, Trial
from skill_studio.suites.cases import Case, command_for
from skill_studio.suites.results import Judged, Status

_MOST_AT_ONCE = 8
_PATTERN_SECONDS = 2


class CaseRun:
    """`request_for` gives each skill's Python, variables and time limit. `cancel` may come from any thread."""

    def __init__(self, request_for: Callable[[Path], Request], on_progress: Listener) -> None:
        self._request_for = cache(request_for)
        self._on_progress = on_progress
        self._templates = cache(templates_in)
        self._trials: set[Trial] = set()
        self._cancelled = False

    def run(self, cases: Sequence[tuple[Path, Case]], on_judged: Callable[[int, Judged], object]) -> None:
        """Skills run side by side. One skill's cases run in order, since they share its folder."""
        by_skill: dict[Path, list[int]] = {}
        for index, (skill, _case) in enumerate(cases):
            by_skill.setdefault(skill, []).append(index)

        def run_skill(indexes: list[int]) -> None:
            for index in indexes:
                on_judged(index, self._judged(*cases[index]))

        with ThreadPoolExecutor(min(_MOST_AT_ONCE, 2 * (os.cpu_count() or 1))) as pool:
            list(pool.map(run_skill, by_skill.values()))

    def cancel(self) -> None:
        self._cancelled = True
        for trial in list(self._trials):
            trial.stop()

    def _judged(self, skill: Path, case: Case) -> Judged:
        judged = Judged(skill, "case", case.title, Status.NOT_RUN, _("Cancelled."), case.expected)
        output: tuple[list[str], list[str]] = ([], [])
        trial = Trial(lambda text, is_error: output[is_error].append(text), self._on_progress)
        self._trials.add(trial)
        try:
            if self._cancelled:
                return judged
            script, arguments = command_for(case, self._templates(skill))
            result = trial.perform(
                replace(self._request_for(skill), script=script, arguments=arguments, stdin=case.stdin)
            )
            return _judge(
                judged, case, result, compared_output("".join(output[0]), "".join(output[1]), case.exit_status)
            )
        except StudioError as error:
            # A case that has lost its script shows a change in the skill, not in the machine.
            is_gone = isinstance(error, NoSuchScript)
            return replace(judged, status=Status.FAILED if is_gone else Status.NOT_RUN, message=str(error))
        finally:
            self._trials.discard(trial)


def compared_output(stdout: str, stderr: str, exit_status: int) -> str:
    """A case that expects a failure is about the complaint, when nothing else is printed."""
    return _tidy(stderr if exit_status and not stdout.strip() else stdout)


def matches(case: Case, output: str) -> bool:
    expected = _tidy(case.expected)
    if case.match == "pattern":
        # Python's own module cannot be interrupted, and a pattern can take for ever.
        import regex

        try:
            return bool(regex.search(case.expected, output, regex.MULTILINE, concurrent=True, timeout=_PATTERN_SECONDS))
        except TimeoutError:
            raise StudioError(_("The pattern took too long to match. Make it simpler.")) from None
    if case.match == "json":
        try:
            return _strictly(json.loads(output)) == _strictly(json.loads(expected))
        except (ValueError, RecursionError):
            return False
    return expected in output if case.match == "contains" else expected == output


def _strictly(value: object) -> object:
    """To Python true equals 1, and to JSON it does not."""
    if isinstance(value, dict):
        return {key: _strictly(item) for key, item in value.items()}
    return [_strictly(item) for item in value] if isinstance(value, list) else (isinstance(value, bool), value)


def _judge(judged: Judged, case: Case, result: Result, output: str) -> Judged:
    outcome, explanation = result.outcome, result.explanation
    judged = replace(judged, explanation=explanation)
    if not outcome or outcome.ending is Ending.STOPPED:
        return replace(judged, message=explanation.sentence) if explanation else judged
    judged = replace(judged, actual=output, exit_status=outcome.status, seconds=outcome.seconds)
    ended_as_expected = outcome.ending is Ending.EXITED and outcome.status == case.exit_status
    if ended_as_expected and matches(case, output):
        return replace(judged, status=Status.PASSED, message="")
    if explanation and explanation.could_not_run:
        return replace(judged, message=explanation.sentence, actual=None)
    if ended_as_expected:
        return replace(judged, status=Status.FAILED, message=_("The output is not as expected."))
    if outcome.succeeded:
        message = _("It succeeded, and exit status {status} was expected.").format(status=case.exit_status)
    else:
        last_line = outcome.last_words.strip().rpartition("\n")[2]
        message = f"{outcome.summary} {explanation.sentence if explanation else last_line}"
    return replace(
        judged,
        status=Status.FAILED,
        message=message.strip(),
        actual=output if outcome.ending is Ending.EXITED else None,
    )


def _tidy(text: str) -> str:
    return without_codes(text).replace("\r\n", "\n").strip()


def templates_in(skill: Path) -> tuple[Template, ...]:
    return templates_of(skill, files_of(skill), read_skill(skill_at(skill)).body)
