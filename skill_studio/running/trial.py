"""One run of a skill's script, from finding its interpreter to explaining its failure."""

import contextlib
import os
import tempfile
import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from skill_studio.app import limits
from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.library.discovery import files_of
from skill_studio.running import explaining
from skill_studio.running.environment import Granted, is_always_given, script_environment, secret_variable
from skill_studio.running.explaining import Cause, Explanation
from skill_studio.running.installing import package_installation, packages_folder, python_installation
from skill_studio.running.interpreters import NoInterpreter, interpreter_for, is_python
from skill_studio.running.needs import Missing, is_own_module, missing_from, needs_of, source_of
from skill_studio.running.plan import Plan
from skill_studio.running.runner import Ending, Listener, Outcome, Run
from skill_studio.skill.script_source import required_variables, variables_read

_MOST_FILES_COMPARED = 2_000
# Two cases of one skill would otherwise install into the same folder at once.
_installing = threading.Lock()


class NoSuchScript(StudioError):
    pass


@dataclass(frozen=True)
class Request:
    skill: Path
    script: str
    arguments: Sequence[str] = ()
    stdin: str | None = ""  # None shares the studio's own
    seconds: float = limits.RUN_SECONDS
    python: str = ""  # "" for the one on PATH
    granted: Granted = field(default_factory=Granted)
    install: bool = False  # the user has agreed to the installing of missing packages
    from_elsewhere: bool = False
    packages_of: Path | None = None  # another skill, whose installed packages it is given


@dataclass(frozen=True)
class Result:
    outcome: Outcome | None  # None if the script never started
    explanation: Explanation | None = None
    made: tuple[str, ...] = ()  # the skill's files that it made or changed
    borrowed: bool = False  # it had packages from the studio, which the agent's Python lacks

    @property
    def succeeded(self) -> bool:
        return bool(self.outcome and self.outcome.succeeded)


class Trial:
    """`perform` waits for the end; `stop` may come from any thread. An installer's words go to `on_progress`."""

    def __init__(
        self, on_output: Listener, on_progress: Listener, on_start: Callable[[Plan], object] = lambda _plan: None
    ) -> None:
        self._on_output = on_output
        self._on_progress = on_progress
        self._on_start = on_start
        self._run: Run | None = None
        self._stopped = False

    @property
    def is_past_output_limit(self) -> bool:
        return bool(self._run and self._run.is_past_output_limit)

    def stop(self) -> None:
        self._stopped = True
        if self._run:
            self._run.stop()

    def perform(self, request: Request, missing: Missing | None = None) -> Result:
        """`missing` are packages that an earlier run found lacking, which may be more than can be known beforehand."""
        skill, script = request.skill, script_in(request.skill, request.script)
        try:
            interpreter = interpreter_for(skill / script, request.python)
        except NoInterpreter as error:
            return Result(None, Explanation(Cause.NO_PYTHON if error.is_python else Cause.NO_PROGRAM, str(error)))
        wanted = [name for argument in request.arguments if (name := secret_variable(argument))]
        if ungranted := tuple(name for name in wanted if name not in request.granted.values):
            return Result(None, explaining.variable_explanation(ungranted))
        arguments = [request.granted.values.get(secret_variable(argument), argument) for argument in request.arguments]
        python = interpreter[0] if is_python(interpreter[0]) else ""
        if python and request.install and (failure := self._install(request, script, python, missing)):
            return failure
        environment, before = self._environment(request, python), stamps_of(skill)
        with contextlib.ExitStack() as stack:
            folder = (
                Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
                if request.from_elsewhere
                else skill
            )
            path = (
                str(skill / script) if request.from_elsewhere else f"./{script}" if script.startswith("-") else script
            )
            command = (*interpreter, path, *arguments)
            plan = Plan(command, folder, environment, request.seconds, request.stdin, request.granted.secrets)
            self._on_start(plan)
            outcome = self.run(plan, self._on_output)
        made = tuple(file for file, stamp in stamps_of(skill).items() if before.get(file) != stamp)
        explanation = None if outcome.succeeded else self._explain(request, script, python, outcome)
        if explanation and explanation.cause is Cause.PACKAGE and request.install and explanation.missing != missing:
            # An import inside a function shows only once the script gets there.
            return self.perform(request, explanation.missing)
        return Result(outcome, explanation, made, bool(python) and packages_folder(skill, python).is_dir())

    def prepare(self, request: Request) -> str:
        """Install the packages that a script lacks, without running it. Returns why that failed, or ""."""
        try:
            python = interpreter_for(request.skill / request.script, request.python)[0]
        except NoInterpreter as error:
            return str(error)
        failure = self._install(request, request.script, python, None) if is_python(python) else None
        return "" if not failure else failure.explanation.sentence if failure.explanation else _("Cancelled.")

    def get_python(self) -> Result | None:
        """A result only if that failed."""
        outcome = self.run(python_installation(), self._on_progress)
        sentence = _("Python could not be fetched. Install it from python.org, then run again.")
        return None if outcome.succeeded else Result(None, Explanation(Cause.NO_PYTHON, sentence))

    def run(self, plan: Plan, listener: Listener) -> Outcome:
        self._run = Run(plan, listener)
        if self._stopped:
            self._run.stop()
        return self._run.wait()

    def _environment(self, request: Request, python: str) -> dict[str, str]:
        environment = script_environment(request.granted)
        if python and (packages := packages_folder(request.packages_of or request.skill, python)).is_dir():
            environment["PYTHONPATH"] = os.pathsep.join(filter(None, [str(packages), environment.get("PYTHONPATH")]))
        if python and request.python:
            # So that a `python3` started by the script is the chosen one too.
            environment["PATH"] = os.pathsep.join([os.path.dirname(python), environment["PATH"]])
        return environment

    def _install(self, request: Request, script: str, python: str, known: Missing | None) -> Result | None:
        """A result only if the installation failed."""
        with _installing:
            missing = known or missing_from(python, needs_of(request.skill, script), self._environment(request, python))
            if not missing.all:
                return None
            self._on_progress(_("Installing {packages}…").format(packages=", ".join(missing.all)) + "\n", False)
            outcome = self.run(package_installation(request.skill, python, missing.all), self._on_progress)
        if outcome.succeeded:
            return None
        if outcome.ending is Ending.STOPPED:
            return Result(replace(outcome, last_words=""))
        sentence = _("{packages} could not be installed: {cause}").format(
            packages=", ".join(missing.all), cause=" ".join(outcome.last_words.split())[-300:]
        )
        return Result(None, Explanation(Cause.PACKAGE, sentence, missing))

    def _explain(self, request: Request, script: str, python: str, outcome: Outcome) -> Explanation | None:
        skill, said = request.skill, outcome.last_words
        if python and outcome.ending is Ending.EXITED:
            needs = needs_of(skill, script)
            named = [
                module for module in explaining.MISSING_MODULE.findall(said) if not is_own_module(skill, script, module)
            ]
            needs = replace(needs, imported=tuple(dict.fromkeys([*needs.imported, *named])))
            # A script that has failed for a reason of its own is not excused by some package that it never reached.
            if explaining.MENTIONS_PACKAGE.search(said):
                missing = missing_from(python, needs, self._environment(request, python))
                if missing.all:
                    return explaining.package_explanation(missing)
        if request.from_elsewhere and (lost := explaining.own_files_explanation(said, skill / script)):
            return lost
        source = source_of(skill / script)
        ungranted = [
            name
            for name in variables_read(script, source)
            if name not in request.granted.values and not is_always_given(name)
        ]
        needed = [name for name in required_variables(script, source) if name in ungranted]
        return explaining.explain(outcome, said, skill / script, ungranted, needed)


def script_in(skill: Path, named: str) -> str:
    """The script's path in the skill. One in scripts/ may be named without that folder."""
    path = Path(os.path.normpath(skill / named.replace("\\", "/")))
    if not path.is_relative_to(skill):
        raise StudioError(_("{name} is outside the skill's folder.").format(name=named))
    for candidate in (path, skill / "scripts" / path.relative_to(skill)):
        if os.path.isfile(candidate):
            return candidate.relative_to(skill).as_posix()
    raise NoSuchScript(_("There is no {name} in {folder}.").format(name=named, folder=skill))


def stamps_of(skill: Path) -> dict[str, tuple[int, int]]:
    stamps = {}
    for file in files_of(skill)[:_MOST_FILES_COMPARED]:
        with contextlib.suppress(OSError):
            status = os.stat(os.path.join(skill, file))
            stamps[file] = status.st_mtime_ns, status.st_size
    return stamps
