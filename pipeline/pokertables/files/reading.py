"""Turn a user's frame, file or glob into batches of rows."""

import errno
import glob
import gzip
import io
import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import polars as pl

from pokertables import progress
from pokertables.cards import hand_text, numbers
from pokertables.cards.deals import Street, check_street
from pokertables.cards.games import HOLDEM, Game
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, in_callers_terms, option, quoted, user_path
from pokertables.files import encoding
from pokertables.files.formats import delimited, json_rows
from pokertables.files.source import ROWS_AT_A_TIME, Batch, numbered

Rows = pl.DataFrame | pl.LazyFrame | os.PathLike[str]
"""A frame, or the path of a file. The path may be a glob, or `-` for standard input."""

Names = str | Sequence[str]
"""Column names, as a list or with commas."""

Vet = Callable[[str, str], None]
"""Is shown the name and the opening of each file of text, and may refuse it."""

_NO_ROOM = "no space left to write a temporary file (TMPDIR names the folder)"
_FILE_ENDINGS = (".csv", ".tsv", ".txt", ".parquet", ".xlsx", ".json", ".jsonl", ".gz")


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How rows are read. Each field is a keyword of the public functions."""

    columns: Names | None = None
    player_columns: Sequence[Names] | None = None
    board_columns: Names | None = None
    notation: Notation | None = None
    street: Street | None = None
    strict: bool = True
    skip_unknown: bool = False
    sheet: str | None = None
    encoding: str | None = None
    game: Game = HOLDEM

    def __post_init__(self) -> None:
        object.__setattr__(self, "notation", numbers.check_notation(self.notation))
        object.__setattr__(self, "street", check_street(self.street))
        if self.player_columns:
            check_player_count(len(hand_text.listed(self.player_columns)), self.game)

    def rows(self, given: object, **for_typed_cards: object) -> Rows | None:
        """What was given as rows, or None for typed cards. Options for the other are refused."""
        rows = as_rows(given)
        if not isinstance(rows, os.PathLike):
            self.refuse("sheet", "encoding", goes_with="a file")
        if rows is None:
            self.refuse("columns", "player_columns", "board_columns", "skip_unknown")
            return None
        for name in filter(for_typed_cards.get, for_typed_cards):
            raise PokerError(
                f"{option(name)} goes with typed hands; it is not supported for a file"
            )
        return rows

    def refuse(self, *options: str, goes_with: str = "a file or a frame") -> None:
        for name in options:
            if getattr(self, name) not in (None, False, ()):
                raise PokerError(f"{option(name)} goes with {goes_with}")


def check_player_count(count: int, game: Game = HOLDEM) -> None:
    if not 2 <= count <= game.most_players:
        most = "ten" if game.most_players == 10 else game.most_players
        raise PokerError(f"give two to {most} players, not {count}")


def as_rows(given: Any) -> Rows | None:
    if isinstance(given, pl.DataFrame | pl.LazyFrame | os.PathLike):
        return given
    if isinstance(given, pl.Series):
        return given.to_frame(given.name or "Cards")
    if hasattr(given, "columns") and hasattr(given, "__arrow_c_stream__"):  # pandas, pyarrow
        has_named_index = any(getattr(getattr(given, "index", None), "names", ()))
        try:
            return pl.DataFrame(given.reset_index() if has_named_index else given)
        except (ValueError, TypeError, NotImplementedError) as error:
            raise PokerError(f"the frame cannot be converted to Polars: {error}") from error
    for text in given[:1] if isinstance(given, list | tuple) else [given]:
        if isinstance(text, str) and text.lower().endswith(_FILE_ENDINGS):
            how = in_callers_terms(command="with --file", python="as a Path")
            raise PokerError(f"{quoted(text)} is not cards: give a file {how}")
    return None


def paths(pattern: os.PathLike[str]) -> list[Path]:
    """The files that a path or a glob names: none for standard input."""
    path = user_path(pattern)
    if str(path) == "-":
        return []
    if path.is_dir():
        raise PokerError(f"{path} is a folder: name a file, or a glob such as '{path / '*.csv'}'")
    # Path.glob takes no absolute pattern.
    found = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
    if files := sorted(each for each in found if not each.is_dir()):
        return files
    raise PokerError(f"there is no file {path}")


def batches(rows: Rows, reading: Reading, vet: Vet) -> Iterator[Batch]:
    """The rows in at least one batch, all with the same columns. A glob makes one table."""
    if not isinstance(rows, os.PathLike):
        yield from numbered([rows.collect() if isinstance(rows, pl.LazyFrame) else rows])
        return
    schema, files, read_file = None, paths(rows), partial(_read_file, reading=reading, vet=vet)
    for path in list[Path | None](files) or [None]:
        for read in read_file(path):
            schema = schema or _with_known_types(read.rows.schema, map(read_file, files[1:]))
            yield replace(read, rows=_like(read.rows, schema, str(path)))


def _by_format(stream: Any, name: str, reading: Reading, vet: Vet) -> Iterator[Batch]:
    """Read a file in the format that its first bytes show, whatever its name."""
    if stream.peek().startswith(b"\x1f\x8b"):
        stream = io.BufferedReader(gzip.GzipFile(fileobj=stream))
    if stream.peek().startswith(b"PAR1"):
        return numbered(_parquet_frames(stream, name))
    if stream.peek().startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        from pokertables.files.formats import workbook

        return workbook.read(stream.read(), name, reading.sheet)
    rest = encoding.decoded(stream, name, reading.encoding)
    vet(name, opening := next(rest))
    if json_rows.is_json(opening):
        return json_rows.read(opening, rest, name)
    return delimited.read(chain([opening], rest), name)


def _read_file(path: Path | None, reading: Reading, vet: Vet) -> Iterator[Batch]:
    name = str(path or "standard input")
    try:
        with ExitStack() as stack:
            raw: Any = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
            size = _size_on_disk(raw)
            task = stack.enter_context(progress.task(f"Reading {name}", size))
            read = _by_format(stream := io.BufferedReader(raw), name, reading, vet)
            # Not from a pipe, where a thread that waits for more would outlast Ctrl-C.
            for batch in _ahead(read, stack) if size else read:
                yield replace(batch, unit=f"{name}, {batch.unit}")
                if size:
                    task.update(os.lseek(stream.fileno(), 0, os.SEEK_CUR))
    except (OSError, EOFError, zlib.error, pl.exceptions.PolarsError) as error:
        if getattr(error, "errno", None) in (errno.ENOSPC, errno.EDQUOT):
            raise PokerError(_NO_ROOM) from error
        cause = getattr(error, "strerror", None) or error
        raise PokerError(f"cannot read {name}: {cause}") from error
    except RecursionError as error:
        raise PokerError(f"{name} is nested too deeply") from error


def _size_on_disk(file: Any) -> int | None:
    return os.fstat(file.fileno()).st_size if file.seekable() else None


def _ahead(read: Iterator[Batch], closing: ExitStack) -> Iterator[Batch]:
    """Read the next batch on another core while this one is scored."""
    batch = next(read, None)  # The first may be a whole workbook, which Ctrl-C must stop.
    reader = closing.enter_context(ThreadPoolExecutor(1))
    while batch is not None:
        following = reader.submit(next, read, None)
        yield batch
        batch = following.result()


def _parquet_frames(stream: Any, name: str) -> Iterator[pl.DataFrame]:
    from pyarrow import ArrowException, parquet

    try:
        with ExitStack() as stack:
            if isinstance(stream.raw, gzip.GzipFile) or not _size_on_disk(stream):
                shutil.copyfileobj(stream, stream := stack.enter_context(tempfile.TemporaryFile()))
            file = parquet.ParquetFile(stream, pre_buffer=False, buffer_size=2**20)
            if not file.metadata.num_rows:
                yield pl.DataFrame(file.schema_arrow.empty_table())
            yield from map(pl.DataFrame, file.iter_batches(ROWS_AT_A_TIME, use_threads=False))
    except ArrowException as error:
        raise PokerError(f"{name} cannot be read as parquet: {error}") from error


def _with_known_types(schema: pl.Schema, later: Iterable[Iterator[Batch]]) -> pl.Schema:
    """Give a column that is all null in the first file of a glob its type in a later one."""
    for file in later:
        if not (untyped := {name for name in schema if "Null" in str(schema[name])}):
            break
        with progress.collected_remarks():  # They are made when its turn comes.
            found = next(file).rows.schema
        schema = pl.Schema(schema | {name: found[name] for name in untyped & found.keys()})
    return schema


def _like(rows: pl.DataFrame, schema: pl.Schema, name: str) -> pl.DataFrame:
    """Put the rows of a later file in the first one's order and types, changing no value."""
    if rows.schema != schema and set(rows.columns) == set(schema):
        untyped = [c.name for c in rows if not c.count() or "Null" in str(c.dtype)]
        blank = pl.Schema({key: schema[key] if key in untyped else pl.Null for key in schema})
        with suppress(pl.exceptions.PolarsError):
            rows = pl.concat([blank.to_frame(), rows], how="diagonal_relaxed")
    if rows.schema != schema:
        raise PokerError(
            f"{name} has the columns {dict(rows.schema)}, unlike the "
            f"first file's {dict(schema)}: read the files one at a time"
        )
    return rows
