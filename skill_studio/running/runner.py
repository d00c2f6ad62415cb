"""Running a script: its output as it comes, its outcome, and ending everything that it started."""

import codecs
import contextlib
import os
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto
from typing import IO

from skill_studio.app import limits
from skill_studio.app.errors import StudioError, cause
from skill_studio.app.i18n import _
from skill_studio.running.marks import MARK_VARIABLE, end_marked, new_mark
from skill_studio.running.masking import Masker
from skill_studio.running.plan import Plan
from skill_studio.running.terminal_text import without_codes

_LAST_WORDS = 4_000
_LAST_OUTPUT_SECONDS = 1.0

Listener = Callable[[str, bool], object]  # some text, and whether it is from standard error


class Ending(Enum):
    EXITED = auto()
    CRASHED = auto()
    TIMED_OUT = auto()
    STOPPED = auto()


@dataclass(frozen=True)
class Outcome:
    ending: Ending
    status: int
    seconds: float
    output_cut: bool
    last_words: str  # the end of its standard error, or else of its output

    @property
    def succeeded(self) -> bool:
        return self.ending is Ending.EXITED and self.status == 0

    @property
    def is_whole(self) -> bool:
        """It ended by itself, and all of its output was kept."""
        return self.ending is Ending.EXITED and not self.output_cut

    @property
    def summary(self) -> str:
        if self.ending is Ending.EXITED:
            text = (
                _("Failed with exit status {status} after {seconds:.1f} s.")
                if self.status
                else _("Finished in {seconds:.1f} s.")
            )
        elif self.ending is Ending.CRASHED:
            text = _("Ended by signal {status} after {seconds:.1f} s.")
        elif self.ending is Ending.TIMED_OUT:
            text = _("Stopped at the time limit, after {seconds:.1f} s.")
        else:
            text = _("Stopped after {seconds:.1f} s.")
        if self.output_cut:
            text += " " + _("Output past the limit of {limit} MB was dropped.")
        return text.format(status=abs(self.status), seconds=self.seconds, limit=limits.OUTPUT_BYTES // limits.MB)


class Run:
    """A script that has been started. `on_output(text, is_error)` is called from other threads, one call at a time."""

    def __init__(self, plan: Plan, on_output: Listener) -> None:
        self.outcome: Outcome | None = None
        self._on_output = on_output
        self._mark = new_mark()
        self._endings = ["", ""]
        self._room = limits.OUTPUT_BYTES
        self._output_lock = threading.Lock()
        self._forced: Ending | None = None
        self._started = time.monotonic()
        try:
            self._process = subprocess.Popen(
                plan.command,
                cwd=plan.folder,
                env={**plan.environment, MARK_VARIABLE: self._mark},
                stdin=None if plan.stdin is None else subprocess.PIPE if plan.stdin else subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except (OSError, ValueError) as error:
            reason = cause(error) if isinstance(error, OSError) else str(error)
            raise StudioError(
                _("{name} could not be started: {cause}.").format(name=plan.command[0], cause=reason)
            ) from None
        self._readers = [
            _thread(self._read, self._process.stdout, False, Masker(plan.secrets)),
            _thread(self._read, self._process.stderr, True, Masker(plan.secrets)),
        ]
        if plan.stdin:
            _thread(self._write_input, plan.stdin)
        self._supervisor = _thread(self._supervise, plan.seconds)

    @property
    def is_past_output_limit(self) -> bool:
        return self._room < 0

    def stop(self, why: Ending = Ending.STOPPED) -> None:
        if self.outcome is None:
            self._forced = self._forced or why
            self._end_tree()

    def wait(self) -> Outcome:
        # In steps, because Windows cannot interrupt an endless wait with Ctrl+C.
        while self.outcome is None:
            self._supervisor.join(0.2)
        return self.outcome

    def _supervise(self, seconds: float) -> None:
        limit = threading.Timer(min(seconds, threading.TIMEOUT_MAX), self.stop, [Ending.TIMED_OUT])
        limit.daemon = True
        limit.start()
        status = self._process.wait()
        limit.cancel()
        elapsed = time.monotonic() - self._started
        ending = self._forced or (Ending.CRASHED if status < 0 else Ending.EXITED)
        if not self._output_ended() or self._forced:
            self._end_tree()
            self._output_ended()
        self._end_group()
        with self._output_lock:
            self.outcome = Outcome(
                ending, status, elapsed, self._room < 0, without_codes(self._endings[1] or self._endings[0])
            )

    def _output_ended(self) -> bool:
        deadline = time.monotonic() + _LAST_OUTPUT_SECONDS
        for reader in self._readers:
            reader.join(max(0, deadline - time.monotonic()))
            # A reader that is handing text to a slow listener is not one that a leftover process holds open.
            while reader.is_alive() and self._output_lock.locked() and time.monotonic() < deadline + 30:
                reader.join(0.05)
        return not any(reader.is_alive() for reader in self._readers)

    def _read(self, pipe: IO[bytes], is_error: bool, masker: Masker) -> None:
        # A character may straddle two reads.
        decoder = codecs.getincrementaldecoder("utf-8")(errors="replace")
        with pipe:
            while True:
                data = pipe.read(64 * limits.KB)
                with self._output_lock:
                    if self._room > 0 and (text := masker.feed(decoder.decode(data[: self._room], not data), not data)):
                        self._endings[is_error] = (self._endings[is_error] + text)[-_LAST_WORDS:]
                        self._on_output(text, is_error)
                    self._room -= len(data)
                if not data:
                    return

    def _write_input(self, text: str) -> None:
        assert self._process.stdin
        with contextlib.suppress(OSError), open(self._process.stdin.fileno(), "wb", closefd=False) as pipe:
            pipe.write(text.encode(errors="replace"))
        self._process.stdin.close()

    def _end_tree(self) -> None:
        import psutil

        family = []
        if self._process.returncode is None:
            with contextlib.suppress(psutil.Error):
                script = psutil.Process(self._process.pid)
                family = [script, *script.children(recursive=True)]
        self._end_group()
        for process in family:
            with contextlib.suppress(psutil.Error):
                process.kill()
        end_marked(self._mark)

    def _end_group(self) -> None:
        if sys.platform != "win32":
            with contextlib.suppress(OSError):
                os.killpg(self._process.pid, signal.SIGKILL)


def _thread(work: Callable[..., None], *arguments: object) -> threading.Thread:
    thread = threading.Thread(target=work, args=arguments, daemon=True)
    thread.start()
    return thread
