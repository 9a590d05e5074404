"""Rows as a table for people to read. No row, column or text is ever cut."""

import math
import re
from collections.abc import Iterable, Iterator

import polars as pl

from pokertables.writers.flatten import flatten

SHARES = re.compile(
    r"Probability|AtLeast|Observed|Equity\d*|Share\d+|StandardError|Beats|Return|HouseEdge"
    r"|HitFrequency|WorkSaved|Before|After|HighCard|(Two)?Pair|\w+OfAKind|Straight|\w*Flush|FullHouse"
)
"""Columns that people read as percentages."""
COUNTS = re.compile(
    r"(Row)?Count|\w+Equiv|Deals|Draws|Wins|Ties|Losses|\w*Combinations|UniqueHands"
)

_CONTROL = r"[\x00-\x1f\x7f-\x9f]"
# Numbers are rounded and grouped in a result small enough to be read through.
_MOST_ROWS_TO_POLISH = 2_000


def percent(share: float) -> str:
    """Two decimals, and more where a rare event needs them.

    >>> percent(0.42257), percent(4 / 2598960), percent(0)
    ('42.26%', '0.000154%', '0.00%')
    """
    return _rounded(100 * share) + "%"


def _rounded(number: float) -> str:
    if number == 0 or not math.isfinite(number):
        return f"{number:.2f}"
    return f"{number:,.{max(2, min(12, 2 - math.floor(math.log10(abs(number)))))}f}"


def _polished(column: pl.Series) -> pl.Series:
    if column.dtype.is_float() and column.name in ("Return", "HouseEdge"):
        shown = [None if value is None else f"{value:.4%}" for value in column]
    elif column.dtype.is_float() and SHARES.fullmatch(column.name) and not (column.abs() > 2).any():
        shown = [None if value is None else percent(value) for value in column]
    elif column.dtype.is_float() and column.name in ("OddsAgainst", "Expected", "Z"):
        shown = [None if value is None else _rounded(value) for value in column]
    elif column.dtype.is_float():
        shown = [None if value is None else _plain(value) for value in column]
    elif column.dtype.is_numeric() and COUNTS.fullmatch(column.name):
        shown = [None if value is None else f"{value:,}" for value in column]
    else:
        return column
    return pl.Series(column.name, shown, dtype=pl.String)


def _plain(number: float) -> str:
    return f"{number:.7g}" if abs(number) < 1e4 else f"{number:.3f}".rstrip("0").rstrip(".")


def table_text(batches: Iterable[pl.DataFrame]) -> Iterator[bytes]:
    widths: list[int] = []
    for number, batch in enumerate(batches):
        if not batch.width:
            return
        if batch.columns == ["explain_key", "explain_value"]:  # DuckDB has drawn the plan already.
            yield batch["explain_value"].str.join("\n").item().encode()
            return
        polish = number == 0 and batch.height <= _MOST_ROWS_TO_POLISH
        cells = [
            (_polished(column) if polish else column).alias("").cast(pl.String).fill_null("")
            for column in flatten(batch)
        ]
        if number == 0:
            cells = [
                pl.Series([name]).append(c) for name, c in zip(batch.columns, cells, strict=True)
            ]
        # Control characters in users' text must not steer the terminal.
        cells = [column.str.replace_all(_CONTROL, " ") for column in cells]
        longest = (max(column.str.len_chars().top_k(1), default=0) for column in cells)
        widths = [
            max(length, widths[place] if widths else 0) for place, length in enumerate(longest)
        ]
        padded = pl.DataFrame(
            (column.str.pad_start if dtype.is_numeric() else column.str.pad_end)(width).alias(
                str(place)
            )
            for place, (column, dtype, width) in enumerate(
                zip(cells, batch.dtypes, widths, strict=True)
            )
        )
        lines = padded.select(
            pl.concat_str(pl.all(), separator="  ").str.strip_chars_end(" ") + "\n"
        )
        text = lines.to_series().str.join().item()
        if number == 0:
            text = text.replace("\n", "\n" + "  ".join("-" * width for width in widths) + "\n", 1)
        yield text.encode()
