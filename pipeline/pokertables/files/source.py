"""What every format is handed, and what it gives back."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from pathlib import Path
from typing import IO, Literal

import polars as pl

from pokertables.errors import writing_to
from pokertables.files.encoding import decoded

SAMPLE_ROWS = 1_000
ROWS_AT_A_TIME = 2**16


@dataclass(frozen=True)
class Batch:
    rows: pl.DataFrame
    numbers: pl.Series
    unit: Literal["row", "line"] = "row"
    """What the numbers count, for messages."""
    problems: pl.Series | None = None
    """For each row that could not be read whole, why."""
    file: str = ""

    def place(self, row: int) -> str:
        return f"{self.file}, " * bool(self.file) + f"{self.unit} {self.numbers[row]}"


@dataclass
class Source:
    """An open file, unzipped."""

    name: str
    stream: IO[bytes]
    start: bytes
    """Its first bytes."""
    is_on_disk: bool
    sheet: str | None
    encoding: str | None
    closing: ExitStack

    @cached_property
    def _pieces(self) -> Iterator[str]:
        return decoded(self.stream, self.name, self.encoding)

    @cached_property
    def opening(self) -> str:
        """Its first piece of text."""
        return next(self._pieces, "")

    def text(self) -> Iterator[str]:
        return chain([self.opening], self._pieces)

    def spooled(self, pieces: Iterable[bytes]) -> IO[bytes]:
        """A temporary file of these, for a format that cannot be read in one pass."""
        place = Path("a temporary file (TMPDIR names the folder)")
        with writing_to(place):
            copy = tempfile.TemporaryFile()  # noqa: SIM115  It outlives this call.
        self.closing.callback(_close, copy)
        for piece in pieces:  # A fault in reading is the input's, and is raised here.
            with writing_to(place):
                copy.write(piece)
                copy.flush()
        copy.seek(0)
        return copy


def _close(copy: IO[bytes]) -> None:
    with suppress(OSError):  # On a full disk it tries again to write what it holds.
        copy.close()


def numbered(frames: Iterable[pl.DataFrame]) -> Iterator[Batch]:
    before = 0
    for frame in frames:
        yield Batch(frame, pl.int_range(before + 1, before + frame.height + 1, eager=True))
        before += frame.height


def slices(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """At least one, even if it is empty."""
    return frame.iter_slices(ROWS_AT_A_TIME) if frame.height else iter([frame])
