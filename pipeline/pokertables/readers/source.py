"""Rows from anywhere, in one shape."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from typing import Literal

import polars as pl

SAMPLE_ROWS = 1_000
ROWS_AT_A_TIME = 200_000


@dataclass(frozen=True)
class Batch:
    rows: pl.DataFrame
    numbers: pl.Series
    unit: Literal["row", "line"] = "row"
    """What the numbers count, for messages."""


@dataclass(frozen=True)
class Source:
    name: str
    """A file's; a frame has none."""
    sample: pl.DataFrame
    batches: Iterator[Batch]

    @classmethod
    def of(cls, name: str, batches: Iterator[Batch]) -> "Source":
        """`batches` yields at least one, even if it is empty."""
        first = next(batches)
        return cls(name, first.rows.head(SAMPLE_ROWS), chain([first], batches))

    def place(self, batch: Batch, row: int) -> str:
        return f"{self.name}, " * bool(self.name) + f"{batch.unit} {batch.numbers[row]}"


def numbered(frames: Iterator[pl.DataFrame]) -> Iterator[Batch]:
    before = 0
    for frame in frames:
        yield Batch(frame, pl.int_range(before + 1, before + frame.height + 1, eager=True))
        before += frame.height


def slices(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    return frame.iter_slices(ROWS_AT_A_TIME) if frame.height else iter([frame])
