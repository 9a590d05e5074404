"""Writing one table's rows to parquet, by Polars or by its SQL model."""

import io
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from math import inf
from pathlib import Path

import polars as pl
from polars.io.plugins import register_io_source

from pokertables.cards.deck import Deck
from pokertables.errors import as_os_error
from pokertables.warehouse import engine, macros
from pokertables.warehouse.folder import MARK, scan
from pokertables.warehouse.table import Table


def write(
    connection: engine.Connection,
    table: Table,
    deck: Deck,
    files: Mapping[Table, Path],
    advance: Callable[[float], None],
) -> None:
    """Write the table to its place in `files`. The connection knows its inputs as views."""
    if table.rows:
        rows = table.rows(deck, *(scan(files[read]).collect() for read in table.reads(deck)))
        batches = iter([rows] if isinstance(rows, pl.DataFrame) else rows)
        _write_batches(
            batches, table, files[table], table.size(deck) if table.size else inf, advance
        )
        return
    for lacking in (read for read in table.reads(deck) if not read.exists_for(deck)):
        connection.register(lacking.name, lacking.schema.to_frame().to_arrow())
    engine.run(connection, engine.macro_statements(macros.needed_by(table.model, deck)))
    connection.execute(
        f"copy ({table.model}) to {macros.literal(files[table])} "
        f"(format parquet, compression snappy, kv_metadata {{{MARK}: '{table.name}'}})"
    )


def _write_batches(
    batches: Iterator[pl.DataFrame],
    table: Table,
    path: Path,
    rows: float,
    advance: Callable[[float], None],
) -> None:
    """Text that comes as an Enum is written much faster. Readers are told that it is plain text."""
    first = next(batches)
    enums = {name: t for name, t in first.schema.items() if t == pl.Enum and name in table.schema}
    schema = pl.Schema(dict(table.schema) | enums)
    table.schema.to_frame().write_parquet(empty := io.BytesIO())
    declared = pl.read_parquet_metadata(empty.getvalue())

    def conformed(*_hints: object) -> Iterator[pl.DataFrame]:
        for batch in chain([first], batches):
            yield batch.select(schema.names()).cast(schema)
            advance(batch.height / rows)

    with as_os_error(pl.exceptions.ComputeError):
        register_io_source(conformed, schema=schema).sink_parquet(
            path, compression="snappy", metadata=declared | {MARK: table.name}
        )
