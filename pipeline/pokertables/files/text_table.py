"""Rows as a table for people to read. No row, column or text is ever cut.

Not by tabulate, which cannot stream and is 19 times slower.
"""

from collections.abc import Iterable, Iterator

import polars as pl

from pokertables.files.rounding import styled
from pokertables.styles import Styles

_CONTROL = r"[\x00-\x1f\x7f-\x9f]"
# A longer cell sticks out of its column, so that it does not lengthen every other row.
_MOST_WIDTH = 120


def table_text(batches: Iterable[pl.DataFrame], styles: Styles) -> Iterator[bytes]:
    widths: list[int] = []
    for batch in batches:
        if not batch.width:
            return
        if batch.columns == ["explain_key", "explain_value"]:  # DuckDB has drawn the plan already.
            yield batch["explain_value"].str.join("\n").item().encode()
            return
        is_first = not widths
        cells = [_cells(column, styles, with_name=is_first) for column in batch]
        widths = list(map(max, map(_width, cells), widths or [0] * batch.width))
        padded = {
            str(place): (column.str.pad_start if dtype.is_numeric() else column.str.pad_end)(width)
            for place, (column, dtype, width) in enumerate(
                zip(cells, batch.dtypes, widths, strict=True)
            )
        }
        line = pl.concat_str(pl.all(), separator="  ").str.strip_chars_end(" ") + "\n"
        text = pl.DataFrame(padded).select(line.str.join()).item()
        if is_first:
            text = text.replace("\n", "\n" + "  ".join("-" * width for width in widths) + "\n", 1)
        yield text.encode()


def _cells(column: pl.Series, styles: Styles, *, with_name: bool) -> pl.Series:
    style = styles.get(column.name) if column.dtype.is_numeric() else None
    cells = (styled(column, style) if style else column).alias("").cast(pl.String).fill_null("")
    if with_name:
        cells = pl.Series([column.name]).append(cells)
    return cells.str.replace_all(_CONTROL, " ")  # Users' text must not steer the terminal.


def _width(cells: pl.Series) -> int:
    return min(max(cells.str.len_chars().top_k(1), default=0), _MOST_WIDTH)
