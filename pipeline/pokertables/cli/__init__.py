"""The command line: a thin shell over the public functions."""

import errno
import importlib
import io
import os
import signal
import sys
import threading
from collections import UserDict
from typing import Any

import click

from pokertables.cli import argument_checks
from pokertables.cli.registry import MODULES
from pokertables.errors import PokerError, on_command_line
from pokertables.progress import say

_BAD_INPUT, _INTERRUPTED = 2, 130
_interrupted = threading.Event()


class _OnDemand(UserDict[str, Any]):
    """A command is imported when it is asked for, so that none pays for another's imports."""

    def __getitem__(self, name: str) -> Any:
        module = importlib.import_module(f"{__name__}.{self.data[name]}")
        return getattr(module, name.replace("-", "_"))


class _Commands(argument_checks.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(self.commands)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            with on_command_line():
                return super().invoke(ctx)
        except KeyboardInterrupt:  # Click would print "Aborted!".
            ctx.exit(_INTERRUPTED)
        except click.NoSuchOption as error:
            if error.option_name != "--game":
                raise
            takers = ", ".join(name for name, each in self.commands.items() if _takes_game(each))
            raise click.UsageError(
                f"--game is not supported here, only by: {takers}", error.ctx
            ) from error
        except Exception as error:
            # DuckDB and Polars report Ctrl-C as errors of their own.
            if _interrupted.is_set():
                ctx.exit(_INTERRUPTED)
            if not isinstance(error, PokerError | OSError):
                raise
            say(f"Error: {error}")
            ctx.exit(_BAD_INPUT)


def _takes_game(command: click.Command) -> bool:
    return any("--game" in option.opts for option in command.params)


@click.group(
    cls=_Commands,
    commands=_OnDemand(MODULES),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="pokertables", prog_name="pokertables")
def commands() -> None:
    """Every poker hand as a table: exact scores, odds and equity."""


def _interrupt(*_: object) -> None:
    _interrupted.set()
    raise KeyboardInterrupt


def _open_closed_streams() -> None:
    """Else the next file to be opened would take a closed one's number.

    Rows then fail to print, since they would be lost. Remarks do not.
    """
    sys.stdin = sys.stdin or os.fdopen(os.open(os.devnull, os.O_RDONLY))
    sys.stdout = sys.stdout or os.fdopen(os.open(os.devnull, os.O_RDONLY), "w")
    sys.stderr = sys.stderr or os.fdopen(os.open(os.devnull, os.O_WRONLY), "w")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # A file or a pipe gets UTF-8, as rows do.
            encoding = None if stream.isatty() else "utf-8"
            stream.reconfigure(encoding=encoding, errors="backslashreplace")


def _drop_unwritable_output() -> None:
    """Python would try it again as it exits, and change the exit code."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def run() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # Either way, half-written files are removed.
        signal.signal(stop, _interrupt)
    _open_closed_streams()
    try:
        # On Windows, Click would turn the * of a query or a glob into file names.
        commands(prog_name="pokertables", windows_expand_args=False)
    except OSError as error:  # Click knows a closed pipe only by Unix's word for it.
        if error.errno != errno.EINVAL:
            raise
    finally:
        _drop_unwritable_output()
        if _interrupted.is_set():  # An engine's threads may still be at work.
            os._exit(_INTERRUPTED)
