"""The command line: a thin shell over the public functions."""

import importlib
import os
import signal
import threading
from collections import UserDict
from typing import Any

import click

from pokertables.cli import argument_checks, streams
from pokertables.errors import PokerError, on_command_line
from pokertables.progress import say

_BAD_INPUT, _INTERRUPTED = 2, 130
_interrupted = threading.Event()

_MODULES = {
    **dict.fromkeys(["build", "tables"], "tables"),
    "sql": "sql",
    **dict.fromkeys(["score", "showdown", "simulate"], "score"),
    "odds": "odds",
    "equity": "equity",
    "hits": "hits",
    "draw": "draw",
    "video-poker": "video_poker",
    "simplify": "draw",
    "export": "export",
    "serve": "serve",
}
"""The module in this package that defines each command, in the order of the help."""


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
        except Exception as error:
            # DuckDB and Polars report Ctrl-C as errors of their own.
            if _interrupted.is_set():
                ctx.exit(_INTERRUPTED)
            if not isinstance(error, PokerError | OSError):
                raise
            say(f"Error: {error}")
            ctx.exit(_BAD_INPUT)


@click.group(
    cls=_Commands,
    commands=_OnDemand(_MODULES),
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)
@click.version_option(package_name="pokertables", prog_name="pokertables")
def commands() -> None:
    """Every poker hand as a table: exact scores, odds and equity."""


def _interrupt(*_: object) -> None:
    _interrupted.set()
    raise KeyboardInterrupt


def run() -> None:
    for stop in (signal.SIGINT, signal.SIGTERM):  # Either way, half-written files are removed.
        signal.signal(stop, _interrupt)
    try:
        with streams.steadied():
            # On Windows, Click would turn the * of a query or a glob into file names.
            commands(prog_name="pokertables", windows_expand_args=False)
    finally:
        if _interrupted.is_set():  # An engine's threads may still be at work.
            os._exit(_INTERRUPTED)
