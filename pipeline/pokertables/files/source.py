"""The input and the result of every format's reader: an open file, and batches of its rows."""

import tempfile
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from dataclasses import dataclass, field
from functools import cached_property
from itertools import chain, pairwise
from pathlib import Path
from typing import IO

import polars as pl

from pokertables.errors import PokerError, writing_to
from pokertables.files.encoding import decoded

SAMPLE_ROWS = 1_000
ROWS_AT_A_TIME = 2**16
LONGEST_LINE = 1_000_000


@dataclass(frozen=True)
class Batch:
    """Some rows of a table, with where they came from."""

    rows: pl.DataFrame
    """As they come back to the user."""
    numbers: pl.Series = field(default_factory=pl.Series)
    """Where each row is, for messages. Typed hands and a lazy frame's rows have no place."""
    unit: str = "row"
    marked: pl.DataFrame | None = None
    """The rows to take cards from instead, where `rows` would hide that a cell is faulty."""
    problems: pl.Series | None = None
    """For each row that could not be read whole, why."""

    @property
    def cells(self) -> pl.DataFrame:
        return self.rows if self.marked is None else self.marked

    def place(self, row: int) -> str:
        return f"{self.unit} {self.numbers[row]}" if len(self.numbers) else ""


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
        """Copy bytes to a temporary file, for a format that cannot be read in one pass."""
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


def whole_lines(pieces: Iterable[str], name: str) -> Iterator[tuple[int, str]]:
    """Cut text again, at line ends only. Each part comes with the number of its first line."""
    line, carried = 1, ""
    for piece, following in pairwise(chain(filter(None, pieces), [""])):
        text, end = carried + piece, 0
        if not following:  # DOS ends a file with Ctrl-Z.
            text = text.rstrip("\x1a").removesuffix("\n") + "\n"
        while found := text.rfind("\n", end, end + LONGEST_LINE + 1) + 1:
            end = found
        text, carried = text[:end], text[end:]
        if text:
            yield line, text
        line += text.count("\n")
        if len(carried) > LONGEST_LINE:
            raise PokerError(
                f"{name}, line {line}: longer than the limit of {LONGEST_LINE:,} characters a line"
            )


def numbered(frames: Iterable[pl.DataFrame]) -> Iterator[Batch]:
    """Cut frames into batches of numbered rows. An empty frame still gives one."""
    before = 0
    for frame in frames:
        for start in range(0, frame.height or 1, ROWS_AT_A_TIME):
            rows = frame.slice(start, ROWS_AT_A_TIME)
            yield Batch(rows, pl.int_range(before + 1, before + rows.height + 1, eager=True))
            before += rows.height
