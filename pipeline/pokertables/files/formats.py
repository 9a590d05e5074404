"""Opening a user's files. What a file is comes from its first bytes, not from its name."""

import glob
import gzip
import io
import os
import sys
import zlib
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Protocol

import polars as pl

from pokertables import progress
from pokertables.errors import PokerError, user_path
from pokertables.files.source import Batch, Source

STDIN = "-"
_GZIP = b"\x1f\x8b"


class Format(Protocol):
    """A module with these two functions."""

    def recognises(self, source: Source) -> bool: ...

    def read(self, source: Source) -> Iterator[Batch]:
        """At least one batch, even if it is empty, and all with the same columns."""


def formats() -> list[Format]:
    """The first that recognises a file reads it. Typed hands do not wait for these imports."""
    from pokertables.files import delimited, json_rows, parquet, workbook

    return [parquet, workbook, json_rows, delimited]


@dataclass(frozen=True)
class Files:
    """A file, a glob or `-`, with how to read it."""

    pattern: str | os.PathLike[str]
    sheet: str | None = None
    encoding: str | None = None

    @property
    def paths(self) -> list[Path]:
        path = user_path(self.pattern)
        if str(self.pattern) == STDIN:
            return []
        if path.is_dir():
            raise PokerError(
                f"{path} is a folder: name a file, or a glob such as '{path / '*.csv'}'"
            )
        # Path.glob takes no absolute pattern.
        found = [path] if path.exists() else map(Path, glob.glob(str(path), recursive=True))  # noqa: PTH207
        if paths := sorted(each for each in found if not each.is_dir()):
            return paths
        raise PokerError(f"there is no file {path}")

    def batches(self) -> Iterator[Batch]:
        """The files of a glob make one table."""
        schema, paths = None, list[Path | None](self.paths)
        for path in paths or [None]:
            name = str(path or "standard input")
            for batch in self._read(path, name):
                schema = batch.rows.schema if schema is None else schema
                yield replace(batch, rows=_like(batch.rows, schema, name), file=name)

    def _read(self, path: Path | None, name: str) -> Iterator[Batch]:
        try:
            with ExitStack() as stack:
                raw = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
                size = os.fstat(raw.fileno()).st_size if raw.seekable() else None
                task = stack.enter_context(progress.task(f"Reading {name}", size))
                stream = _peekable(raw)
                if zipped := stream.peek().startswith(_GZIP):
                    stream = _peekable(gzip.GzipFile(fileobj=stream))
                is_on_disk = bool(path and size and not zipped)
                source = Source(
                    name, stream, stream.peek(), is_on_disk, self.sheet, self.encoding, stack
                )
                batches = next(kind for kind in formats() if kind.recognises(source)).read(source)
                # Not from a pipe, where a thread that waits for more would outlast Ctrl-C.
                for batch in _ahead(batches, stack) if size else batches:
                    yield batch
                    if size:
                        task.update(os.lseek(raw.fileno(), 0, os.SEEK_CUR))
        except (OSError, EOFError, zlib.error) as error:
            raise PokerError(
                f"cannot read {name}: {getattr(error, 'strerror', None) or error}"
            ) from error


def _ahead(batches: Iterator[Batch], closing: ExitStack) -> Iterator[Batch]:
    """The next batch is read on another core while this one is scored."""
    batch = next(batches, None)  # The first may be a whole workbook, which Ctrl-C must stop.
    reader = closing.enter_context(ThreadPoolExecutor(1))
    while batch is not None:
        following = reader.submit(next, batches, None)
        yield batch
        batch = following.result()


def _peekable(stream: Any) -> io.BufferedReader:
    return io.BufferedReader(stream)


def _like(rows: pl.DataFrame, schema: pl.Schema, name: str) -> pl.DataFrame:
    if rows.schema == schema:
        return rows
    if set(rows.columns) == set(schema):
        rows = rows.select(rows[column] for column in schema)
        rows = rows.cast({c.name: schema[c.name] for c in rows if c.null_count() == len(c)})
    if rows.schema != schema:
        raise PokerError(
            f"{name} has the columns {dict(rows.schema)}, unlike the "
            f"first file's {dict(schema)}: read the files one at a time"
        )
    return rows
