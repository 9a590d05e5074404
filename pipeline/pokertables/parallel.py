"""A count in parts, on every core."""

import os
import threading
import time
from collections.abc import Callable, Sequence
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

    The caller's thread works too, and every call has threads of its own, so none queues.
    """
    results: dict[int, Result] = {}
    waiting, failures = iter(range(len(parts))), list[BaseException]()

    def work_through(after_each: Callable[[], None] = lambda: None) -> None:
        try:
            while not failures and (place := next(waiting, None)) is not None:
                results[place] = work(parts[place])
                after_each()
        except BaseException as failure:
            failures.append(failure)

    helpers = [threading.Thread(target=work_through) for _ in range(min(cores, len(parts)) - 1)]
    started, shown, abandoned = time.monotonic(), list[progress.Task](), progress.abandoned.get()
    with ExitStack() as stack:

        def report() -> None:
            if abandoned and abandoned.is_set():
                raise progress.Abandoned
            if not shown and time.monotonic() - started > _QUIET_SECONDS:
                shown.append(stack.enter_context(progress.task(label, len(parts))))
            for task in shown:
                task.update(len(results))

        for helper in helpers:
            helper.start()
        work_through(report)
        for helper in helpers:
            helper.join()
    if failures:
        raise failures[0]
    return [results[place] for place in range(len(parts))]


def spans(count: int, size: int) -> list[slice]:
    """
    >>> spans(3, 2)
    [slice(0, 2, None), slice(2, 4, None)]
    """
    return [slice(start, start + size) for start in range(0, count, size)]
