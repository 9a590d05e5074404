"""Write frames as a table, CSV, JSON, parquet or a workbook, a batch at a time."""

import codecs
import io
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import chain, pairwise
from pathlib import Path
from typing import IO, Any

import polars as pl

from pokertables.atomic import replacing
from pokertables.errors import PokerError
from pokertables.files import xlsx
from pokertables.files.few_rows import CONTROL, MOST_WIDTH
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
        return _json_list(batches)
    if kind == "table":
        return _table(batches, styles)
    write = partial(_write_csv, defuses=bool(excel))
    lines = (_captured(partial(write, rows)) for rows in _under_header(batches))
    return chain([codecs.BOM_UTF8 * bool(excel)], lines)


def save(batches: Batches, path: Path, kind: str, styles: Styles, excel: bool | None) -> None:
    """Write a file that appears whole or not at all."""
    defused = 0
    with replacing(path.resolve()) as draft, draft.open("wb") as file:
        if kind == "xlsx":
            xlsx.write_single_sheet(map(_flat, batches), draft, styles)
        elif kind == "parquet":
            _write_parquet(batches, file)
        elif kind == "json":
            file.writelines(_json_list(batches))
        else:
            file.write(codecs.BOM_UTF8 * bool(excel))
            file.flush()
            write = partial(_write_csv, file=file, defuses=excel is not False)
            defused = sum(_overlapped(write, _under_header(batches)))
    if defused:
        say(
            f"{path.name}: an apostrophe now stands before text that a spreadsheet would run as a "
            f"formula, in {defused:,} cell{'s' * (defused > 1)}. --no-excel gives the exact text."
        )


def _table(batches: Batches, styles: Styles) -> Iterator[bytes]:
    """Aligned columns, with nothing cut. Not by tabulate, which is slow and cannot stream."""
    widths: list[int] = []
    for batch in (_flat(each) for each in batches if each.width):
        if batch.columns == ["explain_key", "explain_value"]:  # DuckDB has drawn the plan already.
            yield "\n".join(batch["explain_value"]).encode()
            return
        is_first = not widths
        cells = pl.DataFrame({str(n): _shown(c, styles, is_first) for n, c in enumerate(batch)})
        needed = cells.select(pl.all().str.len_chars().max().fill_null(0).clip(0, MOST_WIDTH))
        widths = list(map(max, needed.row(0), widths or needed.row(0)))
        padded = [
            pl.nth(n).str.pad_start(width) if dtype.is_numeric() else pl.nth(n).str.pad_end(width)
            for n, (dtype, width) in enumerate(zip(batch.dtypes, widths, strict=True))
        ]
        lines = cells.select(pl.concat_str(padded, separator="  ").str.strip_chars_end(" "))
        text = _captured(partial(lines.write_csv, include_header=False, quote_style="never"))
        rule = b"  ".join(b"-" * width for width in widths)
        yield text.replace(b"\n", b"\n" + rule + b"\n", 1) if is_first else text


def _shown(column: pl.Series, styles: Styles, with_name: bool) -> pl.Series:
    name, cells = column.name, column.alias("")
    if cells.dtype.is_numeric() and name in styles:
        texts = {number: styled(number, styles[name]) for number in cells.drop_nulls().unique()}
        cells = cells.replace_strict(texts, default=None, return_dtype=pl.String)
    if cells.dtype == pl.Datetime:
        cells = cells.cast(pl.String).str.replace(r"\.0+\b", "")
    cells = pl.Series([name] * with_name, dtype=pl.String).append(cells.cast(pl.String))
    return cells.fill_null("").str.replace_all(CONTROL, " ")


def _flat(frame: pl.DataFrame, *, keep_nested: bool = False) -> pl.DataFrame:
    """Make every value fit a cell: lists and structs as JSON, bytes as hex, the rest as text."""

    def flat(column: pl.Series) -> pl.Series:
        may_be_endless = "Date" in str(column.dtype)  # An infinite moment has no year.
        if may_be_endless and (
            column.dtype.is_nested() or column.drop_nulls().dt.year().has_nulls()
        ):
            column = column.to_frame().select(_moments_as_text(column.dtype, pl.first()))[:, 0]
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

    return pl.DataFrame({each.name: flat(each.alias("")) for each in frame})


def _moments_as_text(dtype: Any, value: pl.Expr) -> pl.Expr:
    """Dates and times at any depth as text, since Polars would panic on DuckDB's infinity."""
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


def _overlapped(write: Callable[[pl.DataFrame], Any], batches: Batches) -> list[Any]:
    """Write each batch on another core while the next is made. Gives each write's result."""
    with ThreadPoolExecutor(1) as writer:
        writes = chain((writer.submit(write, batch) for batch in batches), [None])
        return [written.result() for written, _next_one in pairwise(writes) if written]


def _under_header(batches: Batches) -> Batches:
    """Put the names first, as a row of CSV: escaping could make two of them alike."""
    if (first := next(batches)).width:
        yield pl.DataFrame({str(place): [name or None] for place, name in enumerate(first.columns)})
        yield from chain([first], batches)


def _write_csv(rows: pl.DataFrame, file: IO[bytes], *, defuses: bool) -> int:
    """Write rows, and count the formulas that it `defuses` by putting an apostrophe first."""
    columns, defused = {}, 0
    for place, column in enumerate(_flat(rows)):
        if defuses and column.dtype == pl.String and len(found := _formulas(column)):
            column = column.clone().scatter(found, "'" + column[found])
            defused += len(found)
        columns[str(place)] = column
    pl.DataFrame(columns).write_csv(file, include_header=False)
    return defused


def _formulas(column: pl.Series) -> pl.Series:
    """The rows whose text a spreadsheet would run."""
    # Comparisons rule out digits and letters several times as fast as the pattern would.
    rows = ((column < "0") | ((column >= "=") & (column < "A"))).arg_true()
    if (texts := column[rows]).is_empty():
        return rows
    return rows.filter(texts.str.contains(_FORMULA) & ~texts.str.contains(_HARMLESS))


def _write_parquet(batches: Batches, file: IO[bytes]) -> None:
    from pyarrow import ArrowInvalid, parquet

    def storable(batch: pl.DataFrame) -> Any:
        return batch.cast({pl.Int128: pl.Decimal(38, 0)}).to_arrow(compat_level=oldest)

    first, oldest = next(batches), pl.CompatLevel.oldest()
    # A dictionary of values that seldom repeat, and the least and most of a text, double the time.
    flat = [column for column in first if not column.dtype.is_nested()]
    options = {
        "use_dictionary": [c.name for c in flat if c.n_unique() <= _MOST_IN_A_DICTIONARY],
        "write_statistics": [c.name for c in flat if c.dtype != pl.String],
    }
    try:
        with parquet.ParquetWriter(file, storable(first).schema, **options) as writer:
            _overlapped(lambda batch: writer.write_table(storable(batch)), chain([first], batches))
    except (ArrowInvalid, NotImplementedError) as error:
        raise PokerError(f"a column cannot be written as parquet: {error}") from error


def _captured(write: Callable[[IO[bytes]], object]) -> bytes:
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def _json_list(batches: Batches) -> Iterator[bytes]:
    """One list of objects, without holding them all."""
    opening = b"[\n"
    for batch in filter(len, batches):
        decimals = {name: t for name, t in batch.schema.items() if isinstance(t, pl.Decimal)}
        rows = batch.cast({n: pl.Float64 if t.scale else pl.Int128 for n, t in decimals.items()})
        lines = _captured(_flat(rows, keep_nested=True).write_ndjson)
        yield opening + lines[:-1].replace(b"\n", b",\n")
        opening = b",\n"
    yield b"[]\n" if opening == b"[\n" else b"\n]\n"
