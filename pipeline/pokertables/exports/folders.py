"""The parquet and csv exports: a file a table, and the data dictionary."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polars as pl

from pokertables.cards.deck import Deck
from pokertables.exports.bundle import Bundle
from pokertables.progress import say
from pokertables.warehouse import sqlfiles
from pokertables.warehouse.table import Table
from pokertables.writers import xlsx
from pokertables.writers.output import Output

DICTIONARY = "DataDictionary.csv"


def write_plain_parquet(table: Table, batches: Iterable[Any], path: Path, deck: Deck) -> None:
    """Snappy, version 1 encodings and plain strings: what every BI tool reads."""
    import pyarrow as pa
    import pyarrow.parquet as pq

    types = {"INTEGER": "int32", "BIGINT": "int64", "DOUBLE": "float64", "VARCHAR": "string"}
    schema = pa.schema((column.name, types[column.type]) for column in table.columns)
    with (
        path.open("wb") as file,
        pq.ParquetWriter(file, schema, version="1.0", store_schema=False) as writer,
    ):
        for batch in batches:
            writer.write_batch(batch.cast(schema))
        writer.add_key_value_metadata({"deck": deck.name})


def write_parquet_tables(bundle: Bundle, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for table in bundle.each_table():
        path = folder / f"{table.name}.parquet"
        write_plain_parquet(table, bundle.batches(table), path, bundle.folder.deck)
    Output(path=folder / DICTIONARY, excel=True).write(bundle.dictionary)


def write_parquet(bundle: Bundle, folder: Path) -> None:
    write_parquet_tables(bundle, folder)
    deck = bundle.folder.deck
    if not bundle.holds("RankLookup", "FlushLookup"):
        return
    if deck.decks > 1 or deck.has_wilds:
        say(f"The portable query score_hands.sql is left out: it does not support {deck.options}.")
    else:
        query = sqlfiles.read("portable/score_hands.sql")
        (folder / "score_hands.sql").write_text(query, encoding="utf-8")


def write_csv(bundle: Bundle, folder: Path) -> None:
    for table in bundle.each_table():
        if (rows := bundle.folder.row_count(table)) > xlsx.MOST_ROWS:
            say(
                f"{table.name}.csv has all {rows:,} rows, "
                f"but Excel would open only {xlsx.MOST_ROWS:,}."
            )
        batches = map(pl.DataFrame, bundle.batches(table))
        Output(path=folder / f"{table.name}.csv", excel=True).write(batches)
    Output(path=folder / DICTIONARY, excel=True).write(bundle.dictionary)
