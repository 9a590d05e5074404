"""Who takes each half of one pot, and with what."""

import polars as pl

from pokertables.cards import hand_text
from pokertables.cards.deck import STANDARD
from pokertables.kernels import pots
from pokertables.questions.score import score
from pokertables.warehouse.folder import Dir


def winners(
    players: list[str], board: str, dead: str = "", *, game: str, dir: Dir = None
) -> pl.DataFrame:
    """Each Player's hand on a full board, as `score` gives it, and their Share of the pot.

    Wins says who takes the pot or its high half, and in a split game LowWins who takes the low.
    """
    hand_text.check_dealt_together(STANDARD, *map(hand_text.parse, [*players, board, dead]))
    hands = score(players, board=board, game=game, dir=dir).with_row_index("Player", 1)
    strengths = hands.select(r"^(Low)?Strength$").fill_null(0).to_numpy()[..., None]
    halves = dict(zip(("Wins", "LowWins"), pots.parts_won(strengths)[..., 0] > 0, strict=False))
    return hands.with_columns(**halves, Share=pots.shares(strengths)[:, 0])
