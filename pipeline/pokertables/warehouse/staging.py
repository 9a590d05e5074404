"""Writing one table's rows to parquet, by Polars or by its SQL model."""

import io
from collections.abc import Callable, Iterator, Mapping
from itertools import chain
from math import inf
from pathlib import Path

import polars as pl
from polars.io.plugins import register_io_source

from pokertables.cards.deck import Deck
from pokertables.warehouse import engine, macros
from pokertables.warehouse.catalog import TABLES
from pokertables.warehouse.fingerprint import model_of
from pokertables.warehouse.folder import MARK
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
        batches = table.rows(deck, lambda name: scan_parquet(files[TABLES[name]]).collect())
    elif table.expand:
        batches = table.expand(deck, connection.sql(_prepared_model(connection, table, deck)).pl())
    else:
        connection.execute(
            f"copy ({_prepared_model(connection, table, deck)}) to {macros.literal(files[table])} "
            f"(format parquet, compression snappy, kv_metadata {{{MARK}: '{table.name}'}})"
        )
        return

    _write_batches(
        iter(batches), table, files[table], table.size(deck) if table.size else inf, advance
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

    register_io_source(conformed, schema=schema).sink_parquet(
        path, compression="snappy", metadata=declared | {MARK: table.name}
    )


def _prepared_model(connection: engine.Connection, table: Table, deck: Deck) -> str:
    """The model's SQL, once the connection has its macros and frames."""
    frames = {name: source(deck) for name, source in table.sources.items()}
    for name in table.inputs:
        if not TABLES[name].exists_for(deck):
            frames[name] = TABLES[name].schema.to_frame()
    for name, frame in frames.items():
        connection.register(name, frame.to_arrow())
    model = model_of(table)
    engine.run(connection, engine.macro_statements(macros.needed_by(model, deck)))
    return model


def scan_parquet(path: Path) -> pl.LazyFrame:
    return pl.scan_parquet(path, glob=False, hive_partitioning=False)
