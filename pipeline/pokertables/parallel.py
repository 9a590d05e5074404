"""A count in parts, on every core."""

import os
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from typing import TypeVar

from pokertables import progress

Part = TypeVar("Part")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
_QUIET_SECONDS = 0.3


def in_parts(
    work: Callable[[Part], Result], parts: Sequence[Part], label: str, cores: int = CORES
) -> list[Result]:
    """Each part's result, in order. Keep a part under half a second: Ctrl-C waits for it.

    Every call has threads of its own, so none queues behind another.
    """
    started, abandoned = time.monotonic(), progress.abandoned.get()
    results: list[Result] = []
    with ExitStack() as stack:
        coming: Iterator[Result] = map(work, parts)
        if min(cores, len(parts)) > 1:
            threads = ThreadPoolExecutor(cores)
            stack.callback(threads.shutdown, cancel_futures=True)
            coming = threads.map(work, parts)
        shown = None
        for result in coming:
            results.append(result)
            if abandoned and abandoned.is_set():
                raise progress.Abandoned
            if time.monotonic() - started > _QUIET_SECONDS:
                shown = shown or stack.enter_context(progress.task(label, len(parts)))
                shown.update(len(results))
    return results


def spans(count: int, size: int) -> list[slice]:
    """
    >>> spans(3, 2)
    [slice(0, 2, None), slice(2, 4, None)]
    """
    return [slice(start, start + size) for start in range(0, count, size)]
