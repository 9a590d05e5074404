"""Write frames as a table, CSV, JSON, parquet or a workbook, a batch at a time."""

import codecs
import io
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

import polars as pl

from pokertables.atomic import replacing
from pokertables.errors import PokerError
from pokertables.files import printing, xlsx
from pokertables.files.rounding import styled
from pokertables.progress import say
from pokertables.styles import Styles

Batches = Iterator[pl.DataFrame]
"""At least one frame, all with the same columns."""

_MOST_IN_A_DICTIONARY = 20_000
_FORMULA = r"^(?:[\t\r\n]|\s*[=+\-@])"
_HARMLESS = r"^\s*(?:-|[+-]?[$€£]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?%?)\s*$"
"""A lone dash, or a number."""


def text(batches: Batches, kind: str, styles: Styles, excel: bool | None) -> Iterator[bytes]:
    """The rows as a table, CSV or JSON."""
    if kind == "json":
        return printing.json_list(map(_json_lines, batches))
    if kind == "table":
        return printing.table([_shown(column, styles) for column in _flat(b)] for b in batches)
    csv = _Csv(defuses=bool(excel))
    lines = (_captured(partial(csv.write, rows)) for rows in _under_header(batches))
    return chain([codecs.BOM_UTF8 * bool(excel)], lines)


def save(batches: Batches, path: Path, kind: str, styles: Styles, excel: bool | None) -> None:
    """Write a file that appears whole or not at all."""
    csv = _Csv(defuses=excel is not False)
    with replacing(path.resolve()) as draft:
        if kind == "xlsx":
            xlsx.write_single_sheet(map(_flat, batches), draft, styles)
            return
        with draft.open("wb") as file:
            if kind == "parquet":
                _write_parquet(batches, file)
            elif kind == "csv":
                file.write(codecs.BOM_UTF8 * bool(excel))
                file.flush()
                _overlapped(partial(csv.write, file=file), _under_header(batches))
            else:
                file.writelines(text(batches, kind, styles, excel))
    if csv.defused:
        say(
            f"{path.name}: an apostrophe now stands before text that a spreadsheet would "
            f"run as a formula, in {csv.defused:,} cell{'s' * (csv.defused > 1)}. "
            "--no-excel gives the exact text."
        )


def _shown(column: pl.Series, styles: Styles) -> printing.Column:
    name, is_numeric, column = column.name, column.dtype.is_numeric(), column.alias("")
    if is_numeric and name in styles:
        texts = {number: styled(number, styles[name]) for number in column.drop_nulls().unique()}
        column = column.replace_strict(texts, default=None, return_dtype=pl.String)
    return printing.Column(name, column.cast(pl.String).fill_null("").to_list(), is_numeric)


def _flat(frame: pl.DataFrame, *, keep_nested: bool = False) -> pl.DataFrame:
    """Make every value fit a cell: lists and structs as JSON, bytes as hex, the rest as text."""

    def flat(column: pl.Series) -> pl.Series:
        if column.dtype.is_nested() and not keep_nested:
            wrapped = column.to_frame("v").select(
                pl.when(pl.col("v").is_not_null()).then(pl.struct("v").struct.json_encode())
            )
            return wrapped.to_series().str.strip_prefix('{"v":').str.strip_suffix("}")
        if column.dtype == pl.Binary:
            return column.bin.encode("hex")
        if column.dtype == pl.Duration:
            return column.dt.to_string()
        if column.dtype in (pl.Categorical, pl.Enum, pl.Null):
            return column.cast(pl.String)
        return column

    return pl.DataFrame({each.name: flat(_without_infinity(each.alias(""))) for each in frame})


def _without_infinity(column: pl.Series) -> pl.Series:
    """Write dates and times as text if any is DuckDB's infinity, on which Polars would panic."""
    if "Date" not in str(column.dtype):
        return column
    if not column.dtype.is_nested() and column.dt.year().count() == column.count():
        return column  # The usual case, told quickly: an infinite moment has no year.
    text = column.to_frame().select(_moments_as_text(column.dtype, pl.first())).to_series()
    encoded = text.to_frame().select(pl.struct(pl.first()).struct.json_encode()).to_series()
    return text if encoded.str.contains('"-?infinity"').any() else column


def _moments_as_text(dtype: Any, value: pl.Expr) -> pl.Expr:
    if isinstance(dtype, pl.Struct):
        fields = (_moments_as_text(f.dtype, pl.field(f.name)).alias(f.name) for f in dtype.fields)
        return value.struct.with_fields(*fields)
    if isinstance(dtype, pl.List | pl.Array):
        items = value.cast(pl.List(dtype.inner))
        return items.list.eval(_moments_as_text(dtype.inner, pl.element()))
    if dtype not in (pl.Date, pl.Datetime):
        return value
    ticks, endless = value.to_physical(), (2**31 if dtype == pl.Date else 2**63) - 1
    words = pl.when(ticks > 0).then(pl.lit("infinity")).when(ticks < 0).then(pl.lit("-infinity"))
    return pl.coalesce(pl.when(ticks.abs() < endless).then(value).cast(pl.String), words)


def _overlapped(write: Callable[[pl.DataFrame], None], batches: Batches) -> None:
    """Write each batch on another core while the next is made."""
    with ThreadPoolExecutor(1) as writer:
        written = writer.submit(lambda: None)
        for batch in batches:
            written.result()
            written = writer.submit(write, batch)
        written.result()


def _under_header(batches: Batches) -> Batches:
    """Put the names first, as a row of CSV: escaping could make two of them alike."""
    if (first := next(batches)).width:
        yield pl.DataFrame({str(place): [name or None] for place, name in enumerate(first.columns)})
        yield from chain([first], batches)


@dataclass
class _Csv:
    """Writes rows of CSV, and counts the cells that it has `defused`."""

    defuses: bool
    defused: int = 0

    def write(self, rows: pl.DataFrame, file: IO[bytes]) -> None:
        columns = {str(place): self._safe(column) for place, column in enumerate(_flat(rows))}
        pl.DataFrame(columns).write_csv(file, include_header=False)

    def _safe(self, column: pl.Series) -> pl.Series:
        """Put an apostrophe before text that a spreadsheet would run."""
        if not self.defuses or column.dtype != pl.String:
            return column
        # Comparisons rule out digits and letters several times as fast as the pattern would.
        rows = ((column < "0") | ((column >= "=") & (column < "A"))).arg_true()
        if len(rows):
            texts = column[rows]
            rows = rows.filter(texts.str.contains(_FORMULA) & ~texts.str.contains(_HARMLESS))
        self.defused += len(rows)
        return column.clone().scatter(rows, "'" + column[rows]) if len(rows) else column


def _write_parquet(batches: Batches, file: IO[bytes]) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def storable(batch: pl.DataFrame) -> pa.Table:
        wide = batch.cast({pl.Int128: pl.Decimal(38, 0)})
        return wide.to_arrow(compat_level=pl.CompatLevel.oldest())

    first = next(batches)
    # A dictionary of values that seldom repeat, and the least and most of a text, double the time.
    flat = [column for column in first if not column.dtype.is_nested()]
    options = {
        "use_dictionary": [c.name for c in flat if c.n_unique() <= _MOST_IN_A_DICTIONARY],
        "write_statistics": [c.name for c in flat if c.dtype != pl.String],
    }
    try:
        with pq.ParquetWriter(file, storable(first).schema, **options) as writer:
            _overlapped(lambda batch: writer.write_table(storable(batch)), chain([first], batches))
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError) as error:
        raise PokerError(f"a column cannot be written as parquet: {error}") from error


def _captured(write: Callable[[IO[bytes]], object]) -> bytes:
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def _json_lines(batch: pl.DataFrame) -> bytes:
    decimals = {name: t for name, t in batch.schema.items() if isinstance(t, pl.Decimal)}
    numbers = batch.cast({n: pl.Float64 if t.scale else pl.Int128 for n, t in decimals.items()})
    return _captured(_flat(numbers, keep_nested=True).write_ndjson)
