"""The notation of ranges as a table, so that SQL needs no grammar of its own."""

import polars as pl

from pokertables.cards import ranges
from pokertables.cards.deck import Deck
from pokertables.models.glossary import glossary
from pokertables.warehouse.table import Column, Table


def range_terms(_: Deck) -> pl.DataFrame:
    terms = ranges.terms()
    others = pl.Series(map(ranges.other_reading, terms), dtype=pl.String)
    named = pl.DataFrame(
        {"Term": list(terms), "Class": list(terms.values()), "OtherReading": others}
    )
    return named.explode("Class").sort("Term", "Class")


columns = glossary(
    Column("Term", "VARCHAR", "A term of a range, in lower case with t for ten, such as ats+."),
    Column("OtherReading", "VARCHAR", "What some tools mean by it: 76s-AKs for 76s+. Else null."),
)
TABLES = [
    Table(
        "RangeTerms",
        "A term of the range notation, and a class of hole cards that it names.",
        columns("Term Class OtherReading"),
        key=("Term", "Class"),
        rows=range_terms,
        built="on first use",
        decks="standard",
    ),
]
