"""The one way out, a batch at a time: to stdout, or to a file that appears whole or not at all."""

import codecs
import errno
import io
import os
import re
import stat
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, Any

import polars as pl

from pokertables.atomic import refuse_read_only, replacing
from pokertables.errors import PokerError, writing_to
from pokertables.files import text_table, xlsx
from pokertables.progress import say
from pokertables.styles import Styles

ENDINGS = ("parquet", "csv", "json", "xlsx")

Batches = Iterable[pl.DataFrame]
"""At least one frame, all with the same columns."""

_MOST_IN_A_DICTIONARY = 20_000
_FORMULA = r"^(?:[\t\r\n]|\s*[=+\-@])"
_HARMLESS = r"^\s*(?:-|[+-]?[$€£]?(?:[0-9][0-9.,]*|[.,][0-9]+)(?:[eE][+-]?[0-9]+)?%?)\s*$"
"""A lone dash, or a number."""


@dataclass(frozen=True)
class Output:
    """Where rows go, and in what form."""

    format: str | None = None
    path: Path | None = None
    excel: bool | None = None
    """CSV with a BOM and formulas escaped, or with neither. By default a file's are escaped."""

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

    def refuse_replacing_a_pipes_source(self, inputs: list[Path]) -> None:
        """With no `inputs`, the input is stdin. A pipe may carry only a part of the file."""
        if self.path and self.path.exists():
            modes = [path.stat().st_mode for path in inputs] or [_status_of_stdin().st_mode]
            if not all(map(stat.S_ISREG, modes)):
                raise PokerError(
                    f"{self.path} exists, and the piped input may come from it: "
                    "choose another name, or give --force"
                )

    def write(self, rows: pl.DataFrame | Batches, styles: Styles | None = None) -> None:
        """In a table or a workbook, the columns that `styles` does not name print as they are."""
        batches = iter([rows] if isinstance(rows, pl.DataFrame) else rows)
        first = next(batches)  # Most errors come before anything is written.
        try:
            self._write(chain([first], batches), _for_our_columns(styles or {}, first.columns))
        except (pl.exceptions.PolarsError, pl.exceptions.PanicException) as error:
            cause = str(error).splitlines()[0]
            raise PokerError(f"a column cannot be written as {self.kind}: {cause}") from error

    def _write(self, batches: Batches, styles: Styles) -> None:
        csv = _Csv(
            has_bom=bool(self.excel), defuses=bool(self.path if self.excel is None else self.excel)
        )
        if self.kind == "csv":
            text = csv.text(batches)
        elif self.kind == "json":
            text = _json(batches)
        else:
            text = text_table.table_text(map(_flat, batches), styles)
        if self.path is None:
            to_stdout(text)
            return
        with replacing(self.path.resolve()) as path:
            if self.kind == "parquet":
                _write_parquet(batches, path)
            elif self.kind == "xlsx":
                xlsx.write_single_sheet(map(_flat, batches), path, styles)
            elif self.kind == "csv":
                csv.write(batches, path)
            else:
                with path.open("wb") as file:
                    file.writelines(text)
        if csv.defused:
            say(
                f"{self.path.name}: an apostrophe now stands before text that a spreadsheet would "
                f"run as a formula, in {csv.defused:,} cell{'s' * (csv.defused > 1)}. "
                "--no-excel gives the exact text."
            )


def _for_our_columns(styles: Styles, names: list[str]) -> Styles:
    """A result whose name the user's rows had taken ends in `_scored`, and comes after theirs."""
    last = {re.sub("(_scored)+$", "", name).casefold(): name for name in names}
    return {last.get(name.casefold(), name): style for name, style in styles.items()}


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
    if os.path.samestat(path.stat(), _status_of_stdin()):
        raise PokerError(f"-o names the input file {path}: choose another name")


def _status_of_stdin() -> os.stat_result:
    with suppress(OSError):  # It may have no file behind it.
        return os.fstat(sys.stdin.fileno())
    return os.stat_result([0] * 10)


def _flat(frame: pl.DataFrame, *, keep_nested: bool = False) -> pl.DataFrame:
    """Lists and structs become JSON, bytes hex, and whatever else a cell cannot hold, text."""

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
    """If it holds an infinite moment, at any depth, its moments become text in DuckDB's words."""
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
    """Each batch is written on another core while the next is made."""
    with ThreadPoolExecutor(1) as writer:
        written = writer.submit(lambda: None)
        for batch in batches:
            written.result()
            written = writer.submit(write, batch)
        written.result()


@dataclass
class _Csv:
    has_bom: bool
    defuses: bool
    defused: int = 0
    """How many cells, so far."""

    def text(self, batches: Batches) -> Iterator[bytes]:
        for number, batch in enumerate(batches):
            if not batch.width:
                return
            if number == 0:  # The header is written as a row: escaping could make two names alike.
                names = {str(place): [name or None] for place, name in enumerate(batch.columns)}
                yield codecs.BOM_UTF8 * self.has_bom
                yield _captured(partial(self._write_rows, pl.DataFrame(names)))
            yield _captured(partial(self._write_rows, batch))

    def write(self, batches: Batches, path: Path) -> None:
        first = next(batches := iter(batches))
        with path.open("wb") as file:
            file.writelines(self.text([first]))
            file.flush()
            _overlapped(lambda batch: self._write_rows(batch, file), batches)

    def _write_rows(self, rows: pl.DataFrame, file: IO[bytes]) -> None:
        columns = {str(place): self._safe(column) for place, column in enumerate(_flat(rows))}
        pl.DataFrame(columns).write_csv(file, include_header=False)

    def _safe(self, column: pl.Series) -> pl.Series:
        """With an apostrophe before text that a spreadsheet would run."""
        if not self.defuses or column.dtype != pl.String:
            return column
        # Comparisons rule out digits and letters several times as fast as the pattern would.
        rows = ((column < "0") | ((column >= "=") & (column < "A"))).arg_true()
        if len(rows):
            texts = column[rows]
            rows = rows.filter(texts.str.contains(_FORMULA) & ~texts.str.contains(_HARMLESS))
        self.defused += len(rows)
        return column.clone().scatter(rows, "'" + column[rows]) if len(rows) else column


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


def _captured(write: Callable[[IO[bytes]], object]) -> bytes:
    buffer = io.BytesIO()
    write(buffer)
    return buffer.getvalue()


def _json(batches: Batches) -> Iterator[bytes]:
    """Polars' own list of rows needs them all at once, so its lines are joined into one."""
    opening = b"[\n"
    for batch in batches:
        decimals = {name: t for name, t in batch.schema.items() if isinstance(t, pl.Decimal)}
        numbers = batch.cast({n: pl.Float64 if t.scale else pl.Int128 for n, t in decimals.items()})
        if batch.height:
            lines = _captured(_flat(numbers, keep_nested=True).write_ndjson)
            yield opening + lines[:-1].replace(b"\n", b",\n")
            opening = b",\n"
    yield b"[]\n" if opening == b"[\n" else b"\n]\n"
