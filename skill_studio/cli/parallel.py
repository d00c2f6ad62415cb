"""Spreading a long list over the processor's cores."""

import os
import sys
import time
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_SAMPLE = 3
_SECONDS_WORTH_A_PROCESS = 0.05
_job: tuple[Callable[[Any], Any], Sequence[Any]]


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Only on Linux, where a fork shares all that is loaded. Elsewhere, starting Python again costs what it saves."""
    global _job
    cores = 1
    if sys.platform == "linux":
        cores = len(os.sched_getaffinity(0))
    # The first few show how long the rest will take, and load what every process would otherwise load for itself.
    began, first = time.perf_counter(), list(map(work, items[:_SAMPLE]))
    items = items[_SAMPLE:]
    processes = min(
        cores, len(items), int((time.perf_counter() - began) / _SAMPLE * len(items) / _SECONDS_WORTH_A_PROCESS)
    )
    if processes < 2:
        return [*first, *map(work, items)]
    import multiprocessing

    _job = work, items
    with multiprocessing.get_context("fork").Pool(processes) as pool:
        return first + pool.map(_work_on, range(len(items)), chunksize=1 + len(items) // (processes * 12))


def _work_on(index: int) -> Any:
    work, items = _job
    return work(items[index])
