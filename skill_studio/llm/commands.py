"""The commands that a rehearsing model asks for: which may start unasked, and running them without a shell."""

import contextlib
import os
import re
import shlex
import shutil
import tempfile
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path

from skill_studio.app.errors import StudioError
from skill_studio.app.i18n import _
from skill_studio.app.progress import Progress
from skill_studio.hosts.tools import pre_approves
from skill_studio.library.files import real_path
from skill_studio.llm.shelf import Held, Shelf
from skill_studio.running.environment import Granted, script_environment, secret_variable, users_path
from skill_studio.running.interpreters import is_run_by, is_script
from skill_studio.running.plan import Plan
from skill_studio.running.setups import granted_values, is_allowed_to_run, setup_of
from skill_studio.running.terminal_text import without_codes
from skill_studio.running.trial import Request, Result, Trial
from skill_studio.skill.fields import shown_items

_QUOTED = re.compile(r"""'[^']*'|"(?:[^"\\]|\\.)*"|\\.""", re.DOTALL)
_OPERATOR = re.compile(r"[|&;<>`\n]|\$\(")
_LONGEST_KEPT = 200_000
# Rehearsals that run side by side share the skill's folder.
_running = threading.Lock()


@dataclass(frozen=True)
class Command:
    words: tuple[str, ...]
    skill: Held | None  # in whose folder it starts
    script: str = ""  # if it is one of that skill's own
    arguments: tuple[str, ...] = ()  # the script's
    doubt: str = ""  # why it must wait for the user; "" if it need not
    occasion: str = ""  # which request it is for, where there are several


def command_from(typed: str, shelf: Shelf) -> Command:
    typed = typed.replace("\\\n", " ").strip()
    if shelf.current:
        # Agents often go to the skill's folder first, which is where the command starts anyway.
        typed = re.sub(rf"""^cd +["']?{re.escape(shelf.current.shown_folder)}/?["']? *&&""", "", typed)
    try:
        words = shlex.split(typed)
    except ValueError:
        words = []
    if not words or _OPERATOR.search(_QUOTED.sub("", typed)):
        raise StudioError(
            _("There is no shell here. Give one command, with its quotation marks closed and no pipe or redirection.")
        )
    for at, word in enumerate(words[:2]):
        found = None if word.startswith("-") else shelf.locate(word)
        if found and is_script(found[0].folder, found[1]) and (at == 0 or is_run_by(words[0], found[1])):
            command = Command(tuple(words), found[0], found[1], tuple(words[at + 1 :]))
            return replace(command, doubt=_doubt_about(command, found[0], words[:at], shelf))
    return Command(tuple(words), shelf.current, doubt=_("It is not one of the skill's own scripts."))


def _doubt_about(command: Command, held: Held, program: list[str], shelf: Shelf) -> str:
    skill = shelf.skill_of(held)
    if held != shelf.current:
        return _("It is not one of the skill's own scripts.")
    if not pre_approves(
        shown_items(skill.frontmatter.fields.get("allowed-tools")), [*program, command.script, *command.arguments]
    ):
        return _("The skill's allowed-tools does not name it.")
    if held.folder != held.owner:
        return _("It belongs to an earlier version of the skill.")
    if any(secret_variable(word) and word not in skill.body for word in command.arguments):
        return _("It passes a secret in a way that the instructions do not show.")
    if any(_reaches_out(held, part) for word in command.arguments for part in {word, word.partition("=")[2]}):
        return _("It names a file that is private, or outside the skill.")
    if not is_allowed_to_run(held.owner):
        return _(
            "You have not run this skill's scripts before. Once you do, those that its allowed-tools names start "
            "unasked."
        )
    return ""


def _reaches_out(held: Held, argument: str) -> bool:
    if not argument or "\0" in argument or ("://" in argument and not argument.startswith("file:")):
        return False
    path, inside = real_path(held.folder / os.path.expanduser(argument.removeprefix("file:"))), real_path(held.folder)
    if not path.is_relative_to(inside):
        return True
    return os.path.isfile(path) and path.relative_to(inside).as_posix() not in held.contents()


def run_command(command: Command, seconds: float, progress: Progress) -> str:
    """What it printed, and how it ended. Only a skill's own script is given that skill's variables."""
    pieces: list[str] = []
    trial = Trial(lambda text, _is_error: pieces.append(text), lambda _text, _is_error: None)
    with (
        _in_turn(progress),
        _stopped_on_cancel(trial.stop, progress),
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as nowhere,
    ):
        if (held := command.skill) and command.script:
            request = Request(held.folder, command.script, command.arguments, "", seconds, setup_of(held.owner).python)
            result = trial.perform(replace(request, granted=granted_values(held.owner), packages_of=held.owner))
        else:
            folder, (name, *arguments) = held.folder if held else Path(nowhere), command.words
            program = shutil.which(str(folder / name) if os.path.dirname(name) else name, path=users_path())
            # Windows hands these to its shell, which would read the arguments again.
            if not program or program.lower().endswith((".bat", ".cmd")):
                raise StudioError(_("There is no program called {name}.").format(name=name))
            plan = Plan((program, *arguments), folder, script_environment(Granted()), seconds)
            result = Result(trial.run(plan, lambda text, _is_error: pieces.append(text)))
    progress.step(0)
    ending = [
        result.outcome.summary if result.outcome else "",
        result.explanation.sentence if result.explanation else "",
    ]
    output = without_codes("".join(pieces)[:_LONGEST_KEPT]).strip()
    return "\n".join(filter(None, [output, " ".join(filter(None, ending))]))


@contextlib.contextmanager
def _in_turn(progress: Progress) -> Iterator[None]:
    while not _running.acquire(timeout=0.05):
        progress.step(0)
    try:
        yield
    finally:
        _running.release()


@contextlib.contextmanager
def _stopped_on_cancel(stop: Callable[[], None], progress: Progress) -> Iterator[None]:
    ended = threading.Event()

    def watch() -> None:
        while not ended.wait(0.05):
            if progress.is_cancelled:
                stop()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield
    finally:
        ended.set()
