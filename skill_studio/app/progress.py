"""How long work tells of its progress, and learns that it is no longer wanted."""

import threading

from skill_studio.app.errors import Cancelled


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
