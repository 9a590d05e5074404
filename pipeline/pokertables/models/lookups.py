"""The best hand in a set of ranks. Every fast path, in Python or SQL, scores by these."""

from pokertables.models.glossary import RESULTS, glossary
from pokertables.warehouse.columns import Column
from pokertables.warehouse.table import Table

columns = glossary(
    Column("FlushKey", "BIGINT", "The sum of 8 ** (rank - 2) over the cards of the flush suit."),
)
TABLES = [
    Table(
        "RankLookup",
        "A set of five to seven ranks, with its best hand when suits are ignored.",
        columns(f"RankKey CardCount {RESULTS} Description HandOrder"),
    ),
    Table(
        "FlushLookup",
        "A set of five to seven cards of one suit, with its best hand.",
        columns(f"FlushKey CardCount {RESULTS} Description HandOrder"),
    ),
]
