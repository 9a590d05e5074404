"""The one exception type that users see."""

import errno
import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

Choice = TypeVar("Choice", bound=str)

MOST_SEED = 2**63 - 1
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class PokerError(ValueError):
    """Bad input, or a table or file that cannot be made. The message names the cause."""


_on_command_line = False


@contextmanager
def on_command_line() -> Iterator[None]:
    """Advice names flags within this block, on every thread."""
    global _on_command_line
    _on_command_line = True
    try:
        yield
    finally:
        _on_command_line = False


def in_callers_terms(*, command: str, python: str) -> str:
    """For advice that `option` cannot word."""
    return command if _on_command_line else python


def option(keyword: str, value: object = None) -> str:
    """An option as the caller would write it: a flag, or a keyword.

    >>> option("skip_unknown", True), option("game", "omaha"), option("columns")
    ('skip_unknown=True', 'game="omaha"', 'columns=')
    >>> with on_command_line():
    ...     option("skip_unknown", True), option("game", "omaha"), option("columns")
    ('--skip-unknown', '--game omaha', '--columns')
    """
    if _on_command_line:
        return f"--{keyword.replace('_', '-')}" + (
            "" if value is None or value is True else f" {value}"
        )
    return f"{keyword}=" + ("" if value is None else repr(value).replace("'", '"'))


def quoted(text: object, limit: int = 40) -> str:
    """Users' text for a message: short, and with control characters spelt out."""
    shown = str(text)
    return repr(shown if len(shown) <= limit else shown[:limit] + "…")


def choose(name: object, choices: Iterable[Choice], what: str) -> Choice:
    """The choice that `name` spells in any letter case.

    >>> choose("full house", ["Flush", "Full House"], "hand")
    'Full House'
    """
    known = {choice.casefold(): choice for choice in choices}
    wanted = str(name).strip().casefold()
    if wanted in known:
        return known[wanted]
    import difflib  # Slow to import.

    close = difflib.get_close_matches(wanted[:100], known, n=1)
    hint = f" Did you mean {known[close[0]]!r}?" if close else ""
    raise PokerError(
        f"there is no {what} {quoted(name)}.{hint} Choose from: {', '.join(known.values())}"
    )


def whole_number(value: object, name: str, low: int, high: int) -> int:
    """`value`, if it is a whole number in the range."""
    if isinstance(value, bool) or not isinstance(value, int) or not low <= value <= high:
        wanted = f"a whole number from {low:,} to {high:,}"
        raise PokerError(f"{name.removesuffix('=')} must be {wanted}, not {value!r}")
    return value


def user_path(given: object) -> Path:
    """A path as the user means it: ~ is the home folder, and on Windows %NAME% is a variable."""
    if not isinstance(given, str | os.PathLike):
        raise PokerError(f"{quoted(given)} is not a path")
    text = os.fspath(given)
    if sys.platform == "win32":  # PowerShell leaves them. expandvars would also take $ and %%.
        text = re.sub(r"%([\w()]+)%", lambda found: os.environ.get(found[1], found[0]), text)
    return Path(os.path.expanduser(text))  # noqa: PTH111  Path's own raises on ~report.xlsx.


@contextmanager
def writing_to(place: Path) -> Iterator[None]:
    """Name a full disk or a refused write."""
    try:
        yield
    except PokerError:
        raise
    except Exception as error:
        cause = error if isinstance(error, OSError) else error.__context__  # A library may wrap it.
        if not isinstance(cause, OSError):
            raise
        if cause.errno in _NO_ROOM:
            raise PokerError(
                f"the disk is full: no space left to write {place}. "
                "Free some space or choose another folder"
            ) from error
        problem = f"cannot write {place}: {cause.strerror or cause}"
        if sys.platform == "win32" and isinstance(cause, PermissionError):
            what = "a file in it" if place.is_dir() else "it"
            problem = problem.removesuffix(".")
            problem += f". If {what} is open in Excel or another program, close it and try again"
        raise PokerError(problem) from error


@contextmanager
def as_os_error(*kinds: type[Exception]) -> Iterator[None]:
    """For `writing_to`, around an engine that reports a failed write by an error of its own."""
    try:
        yield
    except kinds as error:
        raise OSError(str(error)) from error
