"""Remarks and progress. They go to stderr, so that stdout holds rows alone."""

import sys
import threading
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from contextvars import ContextVar
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rich.progress import Progress

_SECONDS_BETWEEN_LOG_LINES = 5


abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)
"""Set once nobody waits for the answer. A long count then stops, by raising Abandoned."""


class Abandoned(Exception):
    pass


_remarks: ContextVar[list[str] | None] = ContextVar("remarks", default=None)


def log(line: str) -> None:
    """A line about the work itself, which goes on though nobody listens."""
    if sys.stderr:
        with suppress(OSError):
            print(line, file=sys.stderr, flush=True)


def say(remark: str) -> None:
    """A remark on the input or the answer, for whoever asked."""
    if (remarks := _remarks.get()) is None:
        log(remark)
    else:
        remarks.append(remark)


@contextmanager
def collected_remarks() -> Iterator[list[str]]:
    """What this thread says within the block, in place of printing it.

    >>> with collected_remarks() as remarks:
    ...     say("That line never pays.")
    >>> remarks
    ['That line never pays.']
    """
    token = _remarks.set(remarks := list[str]())
    try:
        yield remarks
    finally:
        _remarks.reset(token)


@dataclass(eq=False)
class Task:
    """Work under way: a bar on a terminal, an occasional line in a log."""

    label: str
    total: float | None
    once: bool = False
    """Its result is kept, as a table's is, so it is finished even if nobody waits."""
    done: float = 0
    thread: int = field(default_factory=threading.get_ident)
    _bar: "Progress | None" = None
    _logged: float = field(default_factory=time.monotonic)

    def advance(self, amount: float = 1) -> None:
        self.update(self.done + amount)

    def update(self, done: float, label: str | None = None) -> None:
        self.done, self.label = done, label or self.label
        if self._bar:
            self._bar.update(self._bar.task_ids[0], completed=done, description=self.label)
        elif self.total and time.monotonic() - self._logged > _SECONDS_BETWEEN_LOG_LINES:
            self._logged = time.monotonic()
            log(f"{self.label}: {min(done / self.total, 1):.0%}")


running: list[Task] = []
"""The tasks under way, outermost first, for the web page to show."""


@contextmanager
def task(
    label: str, total: float | None = None, *, bar: bool = True, once: bool = False
) -> Iterator[Task]:
    current = Task(label, total, once)
    with ExitStack() as stack:
        if once:
            stack.callback(abandoned.reset, abandoned.set(None))
        if bar and sys.stderr and sys.stderr.isatty():
            current._bar = stack.enter_context(_new_bar())
            current._bar.add_task(label, total=total)
        running.append(current)
        stack.callback(running.remove, current)
        yield current


def _new_bar() -> "Progress":
    import rich  # Slow to import, and most commands draw no bar.
    from rich import progress

    if not rich.get_console().stderr:
        rich.reconfigure(stderr=True)
    return progress.Progress(
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeElapsedColumn(),
        transient=True,
        redirect_stdout=False,
    )
