"""Label hole cards on a board from Python. The rules are in sql/macros/boards.sql."""

from functools import lru_cache

import numpy as np
import polars as pl

from pokertables.cards.card import JOKER, HandArray
from pokertables.cards.games import BOARD_SIZE
from pokertables.cards.problems import TEMPLATES
from pokertables.database import attached
from pokertables.errors import PokerError
from pokertables.models import kernel_inputs
from pokertables.warehouse import engine
from pokertables.warehouse.folder import Folder

KINDS = ("Made", "FlushDraw", "StraightDraw")
COLUMNS = (*KINDS, "Overcards", "BetterKickers", "BetterFlushDraws", "HoleCardsUsed")

_LABELLED = f"select {', '.join(COLUMNS)} from {attached.PARTS}.main.labelled('spots') order by Row"


def labels(holes: HandArray, boards: HandArray, folder: Folder) -> pl.DataFrame:
    """The labels and their details for each hand, in order. The cards are checked already.

    `boards` may be one board for all. The labels are null before the flop, or if a hole card is
    not known.
    """
    count = holes.shape[1]
    board = np.full((max(BOARD_SIZE, len(boards)), count), JOKER, np.uint8)
    board[: len(boards)] = boards
    board.sort(axis=0)  # The dealt cards first.
    places = {f"Hole{n}": faces for n, faces in enumerate(holes, 1)}
    places |= {f"Board{n}": faces for n, faces in enumerate(board, 1)}
    spots = pl.DataFrame(places).select(pl.when(pl.all() < JOKER).then(pl.all().cast(pl.Int32)))
    with _connection(folder).cursor() as cursor:
        cursor.register("spots", spots.with_row_index("Row").to_arrow())
        return pl.DataFrame(cursor.sql(_LABELLED).to_arrow_table())


def ordered_labels(folder: Folder) -> pl.DataFrame:
    """List each kind's labels, best first: Kind, Label and LabelOrder (1 is the weakest)."""
    listed = kernel_inputs.table(folder, "Labels")
    return pl.concat(
        listed.filter(f"Is{kind}").select(pl.lit(kind).alias("Kind"), "Label", "LabelOrder")
        for kind in KINDS
    )


@lru_cache(maxsize=4)
def _connection(folder: Folder) -> engine.Connection:
    if folder.deck.has_wilds or folder.deck.decks > 1:
        raise PokerError(TEMPLATES["one_deck"].format("labelling", folder.deck.phrase))
    catalog = attached.Catalog(folder)
    catalog.open(catalog.reads["labels"])
    return catalog.connection
