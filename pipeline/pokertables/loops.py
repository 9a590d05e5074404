"""Plain loops, compiled by Numba on first use. Nothing else imports Numba, which is slow to load.

A loop is ordinary Python, so a few hands can also go through it uncompiled, as `loop.interpreted`.
Indexes are not checked once it is compiled: its caller checks the input.
"""

import hashlib
import pickle
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, Generic, ParamSpec, TypeVar

import platformdirs

from pokertables import progress

Arguments = ParamSpec("Arguments")
Result = TypeVar("Result")
Function = TypeVar("Function", bound=Callable[..., Any])

_CHECKSUM_SIZE = hashlib.sha256().digest_size

_lock = threading.Lock()
_unregistered: list[Callable[..., Any]] = []


def inner(function: Function) -> Function:
    """A helper that loops call. It makes and returns no arrays, so it counts no references."""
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

    while _unregistered:
        register_jitable(_nrt=False, forceinline=True, error_model="numpy")(_unregistered.pop())
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    compiled._cache = _Cache(function)
    return compiled  # type: ignore[no-any-return]


class _Cache:
    """A loop's machine code on disk: a file for each set of argument types, under a checksum.

    Numba's own cache fails on a damaged index or a full disk, and would run damaged code. Here an
    entry that cannot be used is compiled again, and one that cannot be saved is done without.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        import numba

        usual = platformdirs.user_cache_path("pokertables", appauthor=False)
        version = _source_version(Path(function.__code__.co_filename))
        self.cache_path = Path(numba.config.CACHE_DIR or usual) / "compiled" / version
        self._name = f"{function.__module__}.{function.__qualname__}"
        self._setting = sys.version, numba.__version__, numba.config.BOUNDSCHECK

    def load_overload(self, types: object, context: Any) -> object:
        from numba.core.compiler import CompileResult
        from numba.core.runtime import rtsys

        rtsys.initialize(context)  # Numba's own cache loads the whole compiler, for just this.
        with suppress(OSError):
            saved = self._path(types, context).read_bytes()
            checksum, code = saved[:_CHECKSUM_SIZE], saved[_CHECKSUM_SIZE:]
            if checksum == hashlib.sha256(code).digest():
                return CompileResult._rebuild(context, *pickle.loads(code))
        _announce_compiling()
        return None

    def save_overload(self, types: object, compiled: Any) -> None:
        from numba.core.serialize import dumps

        if compiled.library.has_dynamic_globals:  # Its code holds this process's addresses.
            return
        code = dumps(compiled._reduce())
        with suppress(OSError):
            self.cache_path.mkdir(parents=True, exist_ok=True)
            path = self._path(types, compiled.target_context)
            path.write_bytes(hashlib.sha256(code).digest() + code)

    def _path(self, types: object, context: Any) -> Path:
        key = repr((types, self._setting, context.codegen().magic_tuple()))
        return self.cache_path / f"{self._name}-{hashlib.sha256(key.encode()).hexdigest()[:16]}"


@cache
def _source_version(own_file: Path) -> str:
    """A loop's code holds its helpers and constants too, whichever of these files they are in."""
    here = Path(__file__).parent
    sources = sorted({own_file, *here.glob("cards/card*.py"), *here.glob("kernels/**/*.py")})
    return hashlib.sha256(b"".join(map(Path.read_bytes, sources))).hexdigest()[:16]


@cache
def _announce_compiling() -> None:
    progress.log("Compiling the counting loops. It takes some seconds, and only once.")


_A_HANDFUL = 64
_WORTH_THE_WAIT = 10_000
"""About as many hands as pass through an uncompiled loop while Numba would load."""

_hands_so_far = 0


def is_worth_compiling(hands: int) -> bool:
    """Whether to wait for Numba. A handful is never worth it; larger batches are, added up."""
    global _hands_so_far
    _hands_so_far += hands * (hands > _A_HANDFUL)
    return hands > _A_HANDFUL and _hands_so_far > _WORTH_THE_WAIT


def compiled_if_worthwhile(
    hands: int, kernel: loop[Arguments, Result]
) -> Callable[Arguments, Result]:
    return kernel if kernel.is_loaded or is_worth_compiling(hands) else kernel.interpreted
