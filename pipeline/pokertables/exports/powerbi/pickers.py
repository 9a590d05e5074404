"""Small tables that only the report needs: to pick from, and to put labels in order."""

from collections.abc import Iterator

import polars as pl

from pokertables.cards.card import RANK_LETTERS
from pokertables.database import labels
from pokertables.exports.bundle import GRID_RANKS, Bundle, columns_of
from pokertables.models import catalog
from pokertables.warehouse.table import Column, Table

SEATS = {"You": "YourHole", "Opponent 1": "Opponent1Hole", "Opponent 2": "Opponent2Hole"}
"""Each player's table of cards. Slicers on one table would filter each other."""
BOARD = "BoardCards"
LABELS = {kind: f"{kind}Labels" for kind in labels.KINDS}
REFERENCES = {
    "MatchupClasses": {"OpponentClass": "OpponentClasses"},
    "FlopHands": LABELS,
    "PlayedStreets": LABELS,
}
"""The columns that refer to a picker, in place of any other table."""

_CARD_COLUMNS = columns_of(catalog.TABLES["Cards"], "Card", "CardId")
_PLAYER_COLUMNS = (
    Column("Player", "VARCHAR", "Whose hole cards join the board."),
    Column("PlayerOrder", "INTEGER", "The player's place in the list."),
)
_OPPONENT_COLUMNS = (
    *columns_of(catalog.TABLES["MatchupClasses"], "OpponentClass"),
    *columns_of(catalog.TABLES["HoleCards"], "GridRow", "GridColumn"),
    *GRID_RANKS,
)
_LABEL_COLUMNS = (
    Column("Label", "VARCHAR", "What the hole cards make of the board."),
    Column("LabelOrder", "INTEGER", "The label's place: 1 is the weakest."),
)


def of(bundle: Bundle) -> Iterator[tuple[Table, pl.DataFrame]]:
    """Those that the bundle's tables can serve, with their rows."""
    if bundle.holds("Seven", "Cards"):
        cards = bundle.scan("Cards").collect()
        for name in (BOARD, *SEATS.values()):
            yield Table(name, "A card to pick in the Hold'em slicer.", _CARD_COLUMNS), cards
        players = pl.DataFrame({"Player": list(SEATS)}).with_row_index("PlayerOrder", 1)
        yield Table("Players", "A player of the Hold'em slicer.", _PLAYER_COLUMNS), players
    if bundle.holds("MatchupClasses", "HoleCards"):
        letters = dict(enumerate(reversed(RANK_LETTERS), 1))
        classes = bundle.scan("HoleCards").with_columns(
            OpponentClass="Class",
            RowRank=pl.col("GridRow").replace_strict(letters),
            ColumnRank=pl.col("GridColumn").replace_strict(letters),
        )
        grain = "A class of the opponent's hole cards, with its place in the grid."
        yield Table("OpponentClasses", grain, _OPPONENT_COLUMNS), classes.collect()
    if bundle.holds("FlopHands"):
        for kind, name in LABELS.items():
            rows = labels.ordered_labels(bundle.folder).filter(Kind=kind)
            yield Table(name, f"A value of {kind}, for sorting.", _LABEL_COLUMNS), rows
