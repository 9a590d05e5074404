"""The parquet export: a file a table, the data dictionary, and the portable query."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import polars as pl

from pokertables.cards.deck import Deck
from pokertables.exports import csv
from pokertables.exports.bundle import Bundle
from pokertables.exports.target import COMPACT, EXPANDED, Target
from pokertables.progress import say
from pokertables.warehouse import sqlfiles
from pokertables.warehouse.table import Table


def write_plain(table: Table, batches: Iterable[Any], path: Path, deck: Deck) -> None:
    """Snappy, version 1 encodings and plain strings: what every BI tool reads."""
    import pyarrow.parquet as pq

    schema = table.schema.to_frame().to_arrow(compat_level=pl.CompatLevel.oldest()).schema
    with (
        path.open("wb") as file,
        pq.ParquetWriter(file, schema, version="1.0", store_schema=False) as writer,
    ):
        for batch in batches:
            writer.write_batch(batch.cast(schema))
        writer.add_key_value_metadata({"deck": deck.name})


def write_tables(bundle: Bundle, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for table in bundle.each_table():
        path = folder / f"{table.name}.parquet"
        write_plain(table, bundle.batches(table), path, bundle.folder.deck)
    csv.write_dictionary(bundle, folder)


def write(bundle: Bundle, folder: Path) -> None:
    write_tables(bundle, folder)
    deck = bundle.folder.deck
    if not bundle.holds("RankLookup", "FlushLookup"):
        return
    if deck.decks > 1 or deck.has_wilds:
        say(f"The portable query score_hands.sql is left out: it does not support {deck.phrase}.")
    else:
        query = sqlfiles.read("portable/score_hands.sql")
        (folder / "score_hands.sql").write_text(query, encoding="utf-8")


TARGET = Target(write, COMPACT, if_standard_deck=EXPANDED)
