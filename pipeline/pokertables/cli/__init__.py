"""The command line: a thin shell over the public functions."""

import importlib
import io
import os
import signal
import sys
from typing import Annotated

import typer

from pokertables.cli.options import app
from pokertables.errors import PokerError
from pokertables.progress import say

# Each registers its commands; this is their order in --help.
for _module in ("tables", "scoring", "odds", "drawing", "export"):
    importlib.import_module(f"{__name__}.{_module}")

_BAD_INPUT, _INTERRUPTED = 2, 130


def _show_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version

        print(f"pokertables {version('pokertables')}")
        raise typer.Exit


@app.callback()
def _root(
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
) -> None:
    pass


def main() -> None:
    interrupted = False

    def interrupt(*_: object) -> None:
        nonlocal interrupted
        interrupted = True
        raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        app(prog_name="pokertables")
    except BaseException as error:
        # DuckDB and Polars report Ctrl-C as errors of their own, and may still be at work.
        if interrupted:
            os._exit(_INTERRUPTED)
        if not isinstance(error, PokerError):
            raise
        say(f"Error: {error}")
        sys.exit(_BAD_INPUT)
