"""Small tables that only the report needs: to pick from, and to put labels in order."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import polars as pl

from pokertables.database import labels
from pokertables.exports.bundle import GRID_RANKS, Bundle, columns_of
from pokertables.models import catalog
from pokertables.warehouse.folder import Folder
from pokertables.warehouse.table import Column, Table

SEATS = {"You": "YourHole", "Opponent 1": "Opponent1Hole", "Opponent 2": "Opponent2Hole"}
"""Each player's table of cards. Slicers on one table would filter each other."""
BOARD = "BoardCards"


@dataclass(frozen=True)
class Picker:
    table: Table
    rows: Callable[[Folder], pl.DataFrame]
    needs: tuple[str, ...]
    filters: tuple[tuple[str, str], ...] = ()
    """The tables and columns that refer to it, in place of any other table."""


def _cards(folder: Folder) -> pl.DataFrame:
    return catalog.load(folder, "Cards").select("Card", "CardId").collect()


def _players(_: Folder) -> pl.DataFrame:
    return pl.DataFrame({"Player": list(SEATS)}).with_row_index("PlayerOrder", 1)


def _opponent_classes(folder: Folder) -> pl.DataFrame:
    grid = catalog.load(folder, "HoleCards").select("Class", "GridRow", "GridColumn").collect()
    pairs = grid.filter(GridRow=pl.col("GridColumn"))
    letters = dict(pairs.select("GridRow", pl.col("Class").str.head(1)).iter_rows())
    return grid.with_columns(
        OpponentClass="Class",
        RowRank=pl.col("GridRow").replace_strict(letters),
        ColumnRank=pl.col("GridColumn").replace_strict(letters),
    )


def _labels(kind: str, folder: Folder) -> pl.DataFrame:
    return labels.ordered_labels(folder).filter(Kind=kind)


_PLAYERS = Table(
    "Players",
    "A player of the Hold'em slicer.",
    (
        Column("Player", "VARCHAR", "Whose hole cards join the board."),
        Column("PlayerOrder", "INTEGER", "The player's place in the list."),
    ),
    key=("Player",),
)
_OPPONENT_CLASSES = Table(
    "OpponentClasses",
    "A class of the opponent's hole cards, with its place in the grid.",
    (
        *columns_of(catalog.TABLES["MatchupClasses"], "OpponentClass"),
        *columns_of(catalog.TABLES["HoleCards"], "GridRow", "GridColumn"),
        *GRID_RANKS,
    ),
    key=("OpponentClass",),
)
_CARD_COLUMNS = columns_of(catalog.TABLES["Cards"], "Card", "CardId")
_LABEL_COLUMNS = (
    Column("Label", "VARCHAR", "What the hole cards make of the board."),
    Column("LabelOrder", "INTEGER", "The label's place: 1 is the weakest."),
)

PICKERS = [
    *(
        Picker(
            Table(name, "A card to pick in the Hold'em slicer.", _CARD_COLUMNS, key=("Card",)),
            _cards,
            needs=("Seven", "Cards"),
        )
        for name in (BOARD, *SEATS.values())
    ),
    Picker(_PLAYERS, _players, needs=("Seven", "Cards")),
    Picker(
        _OPPONENT_CLASSES,
        _opponent_classes,
        needs=("MatchupClasses", "HoleCards"),
        filters=(("MatchupClasses", "OpponentClass"),),
    ),
    *(
        Picker(
            Table(f"{kind}Labels", f"A value of {kind}, for sorting.", _LABEL_COLUMNS, ("Label",)),
            partial(_labels, kind),
            needs=("FlopHands",),
            filters=(("FlopHands", kind), ("PlayedStreets", kind)),
        )
        for kind in labels.KINDS
    ),
]


def for_bundle(bundle: Bundle) -> list[Picker]:
    return [picker for picker in PICKERS if bundle.holds(*picker.needs)]
