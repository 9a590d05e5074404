"""The command line: a thin shell over the public functions."""

import errno
import io
import os
import signal
import sys

from pokertables.cli.groups import INTERRUPTED, interrupted
from pokertables.cli.subcommands import commands


def _interrupt(*_: object) -> None:
    interrupted.set()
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
        if interrupted.is_set():  # An engine's threads may still be at work.
            os._exit(INTERRUPTED)
