"""Spreading a long list over the processor's cores."""

import os
import sys
from collections.abc import Callable, Sequence
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_ITEMS_WORTH_A_PROCESS = 60
_job: tuple[Callable[[Any], Any], Sequence[Any]]


def in_parallel(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Only on Linux, where a fork shares all that is loaded. Elsewhere, starting Python again costs what it saves."""
    global _job
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else 1
    processes = min(cores, len(items) // _ITEMS_WORTH_A_PROCESS)
    if processes < 2:
        return list(map(work, items))
    import multiprocessing

    _job = work, items
    with multiprocessing.get_context("fork").Pool(processes) as pool:
        return pool.map(_work_on, range(len(items)), chunksize=20)


def _work_on(index: int) -> Any:
    work, items = _job
    return work(items[index])
