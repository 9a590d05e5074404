"""The standard streams, any of which may be closed before a command starts or while it runs."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager

# What stands in for a closed stream. Rows fail to print, since they would be lost; remarks do not.
_STAND_INS = [
    ("stdin", os.O_RDONLY, "r"),
    ("stdout", os.O_RDONLY, "w"),
    ("stderr", os.O_WRONLY, "w"),
]


@contextmanager
def steadied() -> Iterator[None]:
    for name, access, mode in _STAND_INS:
        if getattr(sys, name) is None:  # Else the next file to be opened would take its number.
            setattr(sys, name, os.fdopen(os.open(os.devnull, access), mode))
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    try:
        yield
    finally:
        for stream in (sys.stdout, sys.stderr):
            try:
                stream.flush()
            except OSError:  # Python would try again as it exits, and change the exit code.
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
