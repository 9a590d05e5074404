"""What one export holds, as every target is handed it."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import polars as pl

from pokertables import progress
from pokertables.errors import writing_to
from pokertables.warehouse import reference
from pokertables.warehouse.folder import Folder, row_count, scan
from pokertables.warehouse.table import Column, Table

FORMAT_VERSION = 1
SIZE_WORDS = {5: "Five cards", 7: "Seven cards"}
GRID_RANKS = (
    Column("RowRank", "VARCHAR", "The rank that heads the class's row in the grid."),
    Column("ColumnRank", "VARCHAR", "The rank that heads the class's column in the grid."),
)
_ROWS_AT_A_TIME = 250_000


@dataclass(frozen=True)
class Bundle:
    folder: Folder
    files: dict[Table, Path]
    """Each table's rows, as parquet."""
    destination: Path
    """Where the export will lie once it is whole."""
    work: Path
    """A temporary folder with a plain name, which only its owner can read."""
    task: progress.Task
    excel: bool = True
    """Whether CSV files are for Excel, or have the exact text."""

    @property
    def tables(self) -> list[Table]:
        return list(self.files)

    def scan(self, name: str) -> pl.LazyFrame:
        return next(scan(file) for table, file in self.files.items() if table.name == name)

    def each_table(self) -> Iterator[Table]:
        """The tables, with progress by their rows."""
        done = 0
        for table in self.tables:
            self.task.update(done, f"Exporting {table.name}")
            yield table
            done += row_count(self.files[table])

    def batches(self, table: Table) -> Iterator[Any]:
        """The table's rows as Arrow record batches: at least one, though it may be empty."""
        import pyarrow as pa
        import pyarrow.parquet as pq

        with self.files[table].open("rb") as file:
            parquet = pq.ParquetFile(file, pre_buffer=False)
            if not parquet.metadata.num_rows:
                yield pa.RecordBatch.from_pylist([], parquet.schema_arrow)
            for batch in parquet.iter_batches(_ROWS_AT_A_TIME):
                yield batch
                self.task.advance(batch.num_rows)

    def holds(self, *names: str) -> bool:
        return {table.name for table in self.tables} >= set(names)

    @property
    def dictionary(self) -> pl.DataFrame:
        return reference.dictionary(self.tables)

    @property
    def about(self) -> pl.DataFrame:
        """One row that records the deck, for an export that is a single file."""
        deck = self.folder.deck
        return pl.DataFrame(
            {"Deck": deck.name, "DeckOptions": deck.options, "FormatVersion": FORMAT_VERSION}
        )

    @contextmanager
    def under_a_plain_name(self, path: Path) -> Iterator[Path]:
        """A temporary path to write to, which is then copied to `path`.

        For an engine that reads meaning into a path: to DuckDB, ? starts a query and \\ is a slash.
        """
        with writing_to(self.work):
            yield (plain := self.work / "export")
        path.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(plain, path)


def columns_of(table: Table, *names: str) -> tuple[Column, ...]:
    columns = {column.name: column for column in table.columns}
    return tuple(columns[name] for name in names)
