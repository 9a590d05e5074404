"""Six-card hands, as side bets deal them."""

from functools import partial

from pokertables.models.enumeration import reduced
from pokertables.models.glossary import EQUIV_MEANING, RESULTS, glossary
from pokertables.warehouse.table import Column, Table

columns = glossary(
    Column("SixIndex", "INTEGER", "A row of Six."),
    Column("SixCards", "VARCHAR", "The reduced cards, sorted: .2N|.5S|.7S|.9S|13S|14S."),
    Column("SixEquiv", "BIGINT", EQUIV_MEANING, "weight"),
)
TABLES = [
    Table(
        "ReducedSix",
        "A reduced six-card hand, counted but not yet scored.",
        columns("SixIndex SixCards Type SixEquiv RankKey"),
        rows=partial(reduced.spelled_hands, size=6),
        built="as a step",
        decks="no wild cards",
    ),
    Table(
        "Six",
        "A reduced six-card hand, with the results of its best five cards.",
        columns(f"SixIndex SixCards Type SixEquiv {RESULTS} FiveIndex Description"),
        references={"Hand": "Hands", "FiveIndex": "Five"},
        built="on first use",
        decks="no wild cards",
    ),
]
