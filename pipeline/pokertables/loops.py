"""Plain loops, compiled by Numba on first use. Nothing else imports Numba, which is slow to load.

A loop is ordinary Python, so a few hands can also go through it uncompiled, as `loop.interpreted`.
Indexes are not checked once it is compiled: its caller checks the input.
"""

import hashlib
import os
import threading
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import platformdirs

from pokertables import progress

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

_lock = threading.Lock()
_unregistered: list[Callable[..., Any]] = []


def inner(function: Function) -> Function:
    """A helper that loops call. It makes no arrays, and so pays for no reference counts."""
    _unregistered.append(function)
    return function


class loop(Generic[Arguments, Result]):
    """Decorates a function that Python calls. It runs compiled, and without the GIL."""

    def __init__(self, function: Callable[Arguments, Result]) -> None:
        self.interpreted = self.__wrapped__ = function
        self._compiled: Callable[Arguments, Result] | None = None

    @property
    def is_loaded(self) -> bool:
        return self._compiled is not None

    def __call__(self, *args: Arguments.args, **kwargs: Arguments.kwargs) -> Result:
        if self._compiled is None:
            with _lock:
                self._compiled = self._compiled or _compile(self.interpreted)
        return self._compiled(*args, **kwargs)


def _compile(function: Function) -> Function:
    import numba
    from numba.extending import register_jitable

    _announce_compiling()
    while _unregistered:
        register_jitable(_nrt=False, forceinline=True, error_model="numpy")(_unregistered.pop())
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    usual = numba.config.CACHE_DIR
    numba.config.CACHE_DIR = str(_cache_folder(usual, bool(numba.config.BOUNDSCHECK)))
    try:
        if _is_writable(Path(numba.config.CACHE_DIR)):  # Else each process compiles for itself.
            compiled.enable_caching()
    finally:
        numba.config.CACHE_DIR = usual
    return compiled  # type: ignore[no-any-return]


@cache
def _cache_folder(chosen: str, checks_bounds: bool) -> Path:
    """One for each version of the loops' source, since Numba misses a change to another file."""
    here = Path(__file__).parent
    sources = sorted([*here.glob("cards/card*.py"), *here.glob("kernels/**/*.py")])
    version = hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]
    root = Path(chosen) if chosen else platformdirs.user_cache_path("pokertables", appauthor=False)
    return root / "compiled" / (version + "-checked" * checks_bounds)


def _is_writable(folder: Path) -> bool:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    return os.access(folder, os.W_OK)


@cache
def _announce_compiling() -> None:
    from numba.core import event

    class Announcer(event.Listener):  # type: ignore[misc]
        has_spoken = False

        def on_start(self, started: Any) -> None:
            is_ours = started.data["dispatcher"].py_func.__module__.startswith(__package__)
            if is_ours and not self.has_spoken:
                self.has_spoken = True
                progress.say("Compiling the counting loops. It takes some seconds, and only once.")

        def on_end(self, ended: Any) -> None:
            pass

    event.register("numba:compile", Announcer())


_A_HANDFUL = 64
_WORTH_THE_WAIT = 10_000
"""About as many hands as pass through an uncompiled loop while Numba would load."""

_hands_so_far = 0


def compiled_if_worthwhile(
    hands: int, kernel: loop[Arguments, Result]
) -> Callable[Arguments, Result]:
    """A handful never makes a kernel load. Larger batches do, once they have added up."""
    global _hands_so_far
    if kernel.is_loaded:
        return kernel
    if hands <= _A_HANDFUL:
        return kernel.interpreted
    _hands_so_far += hands
    return kernel if _hands_so_far > _WORTH_THE_WAIT else kernel.interpreted
