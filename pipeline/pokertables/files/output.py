"""Rows out, a batch at a time: to stdout, or to a file that appears whole or not at all."""

import codecs
import errno
import io
import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl
import polars.selectors as cs

from pokertables.atomic import refuse_read_only, replacing
from pokertables.errors import PokerError, writing_to
from pokertables.files import text_table, xlsx
from pokertables.files.flatten import flatten
from pokertables.styles import Styles

ENDINGS = ("parquet", "csv", "json", "xlsx")

Batches = Iterable[pl.DataFrame]
"""At least one frame, all with the same columns."""

_MOST_IN_A_DICTIONARY = 20_000
_FORMULA = r"^(?:[\t\r\n]|\s*[=+\-@])"
_NUMBER = r"^[+-]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?%?$"


@dataclass(frozen=True)
class Output:
    """Where rows go, and in what form."""

    format: str | None = None
    path: Path | None = None
    excel: bool = False

    def __post_init__(self) -> None:
        if self.path and self.path.exists():
            _check_replaceable(self.path)
        if self.path and self.kind not in ENDINGS:
            endings = ", ".join(f".{ending}" for ending in ENDINGS)
            raise PokerError(
                f"cannot tell what to write to {self.path}: end it in one of {endings}"
            )
        if self.format not in (None, self.kind):
            raise PokerError(f"--format {self.format} disagrees with -o {self.path}: give one")
        if self.excel and self.kind not in ("csv", "xlsx"):
            raise PokerError(f"--excel is a way to write csv, not {self.kind}")

    @property
    def kind(self) -> str:
        if self.path:
            return self.path.suffix.lower().removeprefix(".")
        return self.format or ("csv" if self.excel else "table")

    @property
    def is_for_people(self) -> bool:
        return self.kind == "table"

    def refuse_replacing(self, inputs: Iterable[Path]) -> None:
        """Refuse to write over an input: its title rows, sheets and encoding would be lost."""
        if self.path and self.path.exists() and any(map(self.path.samefile, inputs)):
            raise PokerError(f"-o names the input file {self.path}: choose another name")

    def write(self, rows: pl.DataFrame | Batches, styles: Styles | None = None) -> None:
        """In a table or a workbook, the columns that `styles` does not name print as they are."""
        batches = iter([rows] if isinstance(rows, pl.DataFrame) else rows)
        batches = chain([next(batches)], batches)  # Most errors come before anything is written.
        try:
            self._write(batches, styles or {})
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            cause = str(error).splitlines()[0]
            raise PokerError(f"a column cannot be written as {self.kind}: {cause}") from error

    def _write(self, batches: Batches, styles: Styles) -> None:
        if self.path is None:
            to_stdout(self._text(batches, styles))
            return
        with replacing(self.path.resolve()) as path:
            if self.kind == "parquet":
                _write_parquet(batches, path)
            elif self.kind == "xlsx":
                xlsx.write_single_sheet(batches, path, styles)
            elif self.kind == "csv":
                _write_csv(batches, path, self.excel)
            else:
                with path.open("wb") as file:
                    file.writelines(self._text(batches, styles))

    def _text(self, batches: Batches, styles: Styles) -> Iterator[bytes]:
        if self.kind == "csv":
            return _csv(batches, self.excel)
        return _json(batches) if self.kind == "json" else text_table.table_text(batches, styles)


def to_stdout(pieces: Iterable[bytes]) -> None:
    """Until the reader has seen enough, as `| head` has. Only this closed pipe is no failure."""
    for piece in pieces:
        with writing_to(Path("standard output")):
            try:
                sys.stdout.buffer.write(piece)
                sys.stdout.buffer.flush()
            except OSError as error:
                if error.errno in (errno.EPIPE, errno.EINVAL):  # The second is Windows' word.
                    return
                raise


def _check_replaceable(path: Path) -> None:
    if not path.is_file():
        raise PokerError(
            f"-o names the {'folder' if path.is_dir() else 'device or pipe'} {path}: name a file"
        )
    refuse_read_only(path)
    with suppress(OSError):  # Standard input may have no file behind it.
        if os.path.samestat(path.stat(), os.fstat(sys.stdin.fileno())):
            raise PokerError(f"-o names the input file {path}: choose another name")


def _overlapped(write: Callable[[pl.DataFrame], None], batches: Batches) -> None:
    """Each batch is written on another core while the next is made."""
    with ThreadPoolExecutor(1) as writer:
        written = writer.submit(lambda: None)
        for batch in batches:
            written.result()
            written = writer.submit(write, batch)
        written.result()


def _write_csv(batches: Batches, path: Path, excel: bool) -> None:
    first = next(batches := iter(batches))
    with path.open("wb") as file:
        file.writelines(_csv([first], excel))
        file.flush()
        _overlapped(
            lambda batch: _csv_cells(batch, excel).write_csv(file, include_header=False), batches
        )


def _write_parquet(batches: Batches, path: Path) -> None:
    import pyarrow as pa
    import pyarrow.parquet as pq

    def storable(batch: pl.DataFrame) -> pa.Table:
        wide = batch.cast({pl.Int128: pl.Decimal(38, 0)})
        return wide.to_arrow(compat_level=pl.CompatLevel.oldest())

    first = next(batches := iter(batches))
    # A dictionary of values that seldom repeat, and the least and most of a text, double the time.
    flat = [column for column in first if not column.dtype.is_nested()]
    options = {
        "use_dictionary": [c.name for c in flat if c.n_unique() <= _MOST_IN_A_DICTIONARY],
        "write_statistics": [c.name for c in flat if c.dtype != pl.String],
    }
    try:
        schema = storable(first).schema
        with path.open("wb") as file, pq.ParquetWriter(file, schema, **options) as writer:
            _overlapped(lambda batch: writer.write_table(storable(batch)), chain([first], batches))
    except (pa.ArrowInvalid, pa.ArrowNotImplementedError) as error:
        raise PokerError(f"a column cannot be written as parquet: {error}") from error


def _captured(write: Callable[..., Any], **options: Any) -> bytes:
    buffer = io.BytesIO()
    write(buffer, **options)
    return buffer.getvalue()


def _defused(text: pl.Expr) -> pl.Expr:
    """An apostrophe before text that a spreadsheet would run, but never before a number."""
    runs = text.str.contains(_FORMULA) & ~text.str.contains(_NUMBER)
    return pl.when(runs).then("'" + text).otherwise(text).name.keep()


def _csv(batches: Batches, excel: bool) -> Iterator[bytes]:
    for number, batch in enumerate(batches):
        if number == 0 and batch.width:
            # Written as a row, since escaping could make two names alike.
            yield codecs.BOM_UTF8 * excel
            names = {str(place): [name or None] for place, name in enumerate(batch.columns)}
            yield _csv_rows(pl.DataFrame(names).cast(pl.String), excel)
        yield _csv_rows(batch, excel)


def _csv_cells(rows: pl.DataFrame, excel: bool) -> pl.DataFrame:
    rows = pl.DataFrame({str(place): column for place, column in enumerate(flatten(rows))})
    return rows.with_columns(_defused(cs.string().as_expr())) if excel else rows


def _csv_rows(rows: pl.DataFrame, excel: bool) -> bytes:
    return _captured(_csv_cells(rows, excel).write_csv, include_header=False) if rows.width else b""


def _json(batches: Batches) -> Iterator[bytes]:
    opening = b"[\n"
    for batch in batches:
        decimals = {name: t for name, t in batch.schema.items() if isinstance(t, pl.Decimal)}
        numbers = batch.cast({n: pl.Float64 if t.scale else pl.Int128 for n, t in decimals.items()})
        if batch.height:
            lines = _captured(flatten(numbers, keep_nested=True).write_ndjson)
            yield opening + lines[:-1].replace(b"\n", b",\n")
            opening = b",\n"
    yield b"[]\n" if opening == b"[\n" else b"\n]\n"
