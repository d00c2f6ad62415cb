"""How long work tells of its progress, and learns that it is no longer wanted."""

import threading
from collections.abc import Callable
from concurrent import futures
from typing import TypeVar

from skill_studio.app.errors import Cancelled

Result = TypeVar("Result")


class Progress:
    """The work calls `step`, and any other thread may read the figures or cancel."""

    def __init__(self) -> None:
        self.done = 0
        self.total = 0  # 0 while it is unknown
        self._cancelled = threading.Event()

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def begin(self, total: int) -> None:
        self.done, self.total = 0, total

    def step(self, amount: int = 1) -> None:
        self.done += amount
        if self.is_cancelled:
            raise Cancelled

    def cancel(self) -> None:
        self._cancelled.set()

    def pause(self, seconds: float) -> None:
        self._cancelled.wait(seconds)
        self.step(0)

    def abandonable(self, wait: Callable[[], Result]) -> Result:
        """For a wait that cannot be interrupted, such as on a socket. Once cancelled, it is left to end by itself."""
        outcome = in_thread(wait)
        while not futures.wait([outcome], 0.05).done:
            self.step(0)
        return outcome.result()


def in_thread(work: Callable[[], Result]) -> futures.Future[Result]:
    """Unlike a pool's, this thread does not keep the program from ending."""
    outcome = futures.Future[Result]()

    def run() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome
