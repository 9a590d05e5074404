"""What every format's reader is built from: whole lines of text in, and batches of rows out."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, pairwise

import polars as pl

from pokertables.errors import PokerError

SAMPLE_ROWS = 1_000
ROWS_AT_A_TIME = 2**16
LONGEST_LINE = 1_000_000


@dataclass(frozen=True)
class Batch:
    """Some rows of a table, with where they came from."""

    rows: pl.DataFrame
    numbers: pl.Series = field(default_factory=pl.Series)
    """Where each row is, for messages. Typed hands and a lazy frame's rows have no place."""
    unit: str = "row"
    problems: pl.Series | None = None
    """For each row that has an extra cell, why. Any cell may be the cut one, so it has no cards."""

    def place(self, row: int) -> str:
        return f"{self.unit} {self.numbers[row]}" if len(self.numbers) else ""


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
