"""Write beside, then rename: a file appears whole or not at all."""

import hashlib
import os
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from pokertables.errors import PokerError, writing_to

_PREFIX = ".pokertables-"
_DIGITS = 16


def refuse_read_only(path: Path) -> None:
    """A rename takes no notice of a file's own permissions, and root has them all."""
    if path.exists() and not (path.stat().st_mode & 0o222 and os.access(path, os.W_OK)):
        raise PokerError(f"{path} is read-only: choose another name, or make it writable")


@contextmanager
def scratch_beside(path: Path, *, alone: bool = False) -> Iterator[Path]:
    """An empty folder on the same disk as `path`. It clears those that killed writes left there.

    Of those who ask to write `path` `alone`, one at a time is let in, and the others are refused.
    """
    with writing_to(path), ExitStack() as stack:
        path.parent.mkdir(parents=True, exist_ok=True)
        for left in path.parent.glob(_PREFIX + "[0-9a-f]" * _DIGITS):
            with suppress(OSError), _owning(left):  # A live write refuses, with a TimeoutError.
                pass
        # Not mkdtemp: on Windows, files renamed out of its folders stay private to their owner.
        seed = os.fsencode(path.name.casefold()) if alone else os.urandom(_DIGITS)
        scratch = path.parent / (_PREFIX + hashlib.sha256(seed).hexdigest()[:_DIGITS])
        try:
            stack.enter_context(_owning(scratch))
        except TimeoutError as error:
            raise PokerError(
                f"another command is writing {path}: wait for it, or choose another name"
            ) from error
        scratch.mkdir()
        yield scratch


@contextmanager
def _owning(scratch: Path) -> Iterator[None]:
    """Hold the folder's lock, which ends with its process, and then remove both."""
    from filelock import FileLock  # Slow to import, and most commands write no file.

    lock = scratch.with_name(f"{scratch.name}.lock")
    with FileLock(lock).acquire(blocking=False):
        try:
            yield
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
            with suppress(OSError):  # Windows refuses, and filelock removes it there.
                lock.unlink()


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A path to write to, which takes the place of `path` if the block succeeds."""
    with scratch_beside(path) as scratch:
        yield scratch / path.name
        if path.exists():
            shutil.copymode(path, scratch / path.name)
        (scratch / path.name).replace(path)
