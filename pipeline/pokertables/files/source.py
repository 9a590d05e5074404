"""Rows from anywhere, in one shape."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

import polars as pl

SAMPLE_ROWS = 1_000
ROWS_AT_A_TIME = 200_000


@dataclass(frozen=True)
class Batch:
    rows: pl.DataFrame
    numbers: pl.Series
    """Each row's line or row number, for messages."""


@dataclass(frozen=True)
class Source:
    place: str
    """How a message names a row, before its number: `hands.csv, line`."""
    sample: pl.DataFrame
    batches: Iterator[Batch]

    @classmethod
    def of(cls, place: str, batches: Iterator[Batch]) -> "Source":
        """`batches` yields at least one, even if it is empty."""
        first = next(batches)
        return cls(place, first.rows.head(SAMPLE_ROWS), chain([first], batches))


def numbered(frames: Iterator[pl.DataFrame]) -> Iterator[Batch]:
    before = 0
    for frame in frames:
        yield Batch(frame, pl.int_range(before + 1, before + frame.height + 1, eager=True))
        before += frame.height


def slices(frame: pl.DataFrame) -> Iterator[pl.DataFrame]:
    return frame.iter_slices(ROWS_AT_A_TIME) if frame.height else iter([frame])
