"""Opening a user's files. What a file is comes from its first bytes, not from its name."""

import glob
import gzip
import io
import os
import re
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import chain
from pathlib import Path
from typing import IO, Any

import polars as pl

from pokertables import progress
from pokertables.errors import PokerError, user_path
from pokertables.readers import delimited, json_rows, lines, sheets
from pokertables.readers.source import ROWS_AT_A_TIME, Batch, Source, numbered

STDIN = "-"
_GZIP, _PARQUET, _WORKBOOKS = b"\x1f\x8b", b"PAR1", (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")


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

    def sources(self) -> Iterator[Source]:
        for path in self.paths:
            yield Source.of(str(path), self._read(path, str(path)))
        if str(self.pattern) == STDIN:
            yield Source.of("standard input", self._read(None, "standard input"))

    def _read(self, path: Path | None, name: str) -> Iterator[Batch]:
        try:
            with ExitStack() as stack:
                raw = stack.enter_context(path.open("rb")) if path else sys.stdin.buffer
                size = os.fstat(raw.fileno()).st_size if raw.seekable() else None
                task = stack.enter_context(progress.task(f"Reading {name}", size))
                stream = _peekable(raw)
                if zipped := stream.peek().startswith(_GZIP):
                    stream = _peekable(gzip.GzipFile(fileobj=stream))
                spool = Path(stack.enter_context(tempfile.TemporaryDirectory())) / "input"
                start = stream.peek()
                if start.startswith((_PARQUET, *_WORKBOOKS)):
                    if zipped or not (path and size):
                        with (path := spool).open("wb") as copy:
                            shutil.copyfileobj(stream, copy)
                    if start.startswith(_PARQUET):
                        yield from numbered(_read_parquet(path, name, task))
                    else:
                        yield from sheets.read(path, name, self.sheet)
                    return
                for batch in self._read_text(stream, name, spool):
                    yield batch
                    if size:
                        task.update(raw.tell())
        except (OSError, EOFError, zlib.error) as error:
            raise PokerError(
                f"cannot read {name}: {getattr(error, 'strerror', None) or error}"
            ) from error

    def _read_text(self, stream: IO[bytes], name: str, spool: Path) -> Iterator[Batch]:
        blocks = lines.blocks(stream, name, self.encoding)
        first = next(blocks, "")
        is_list = re.match(r'\s*\[\s*\{\s*"', first)
        if not (is_list or re.match(r'\s*\{\s*"[^"\n]*"\s*:', first)):
            return delimited.read(chain([first], blocks), name)
        with spool.open("w", encoding="utf-8", newline="") as copy:
            copy.writelines(chain([first], blocks))
        return (json_rows.read_list if is_list else json_rows.read_lines)(spool, name)


def _peekable(stream: Any) -> io.BufferedReader:
    return io.BufferedReader(stream)


def _read_parquet(path: Path, name: str, task: progress.Task) -> Iterator[pl.DataFrame]:
    import pyarrow as pa
    import pyarrow.parquet as pq

    try:
        with pq.ParquetFile(path, pre_buffer=False) as file:
            if not file.metadata.num_rows:
                yield pl.DataFrame(file.schema_arrow.empty_table())
            for batch in file.iter_batches(ROWS_AT_A_TIME):
                yield pl.DataFrame(batch)
                task.advance((task.total or 0) * batch.num_rows / file.metadata.num_rows)
    except (pa.ArrowException, pl.exceptions.PolarsError) as error:
        raise PokerError(f"{name} cannot be read as parquet: {error}") from error
