"""What cards make in a game: a best hand for each half of the pot, and its result columns."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt
import polars as pl

from pokertables.cards.card import HandArray
from pokertables.cards.deals import Mask, known_first
from pokertables.cards.deck import STANDARD
from pokertables.cards.games import BOARD_SIZE, GAMES, HOLDEM, Game
from pokertables.cards.hand_text import spell_hands
from pokertables.errors import PokerError
from pokertables.kernels.lookup import Strengths
from pokertables.kernels.scorer import Scorer
from pokertables.models import kernel_inputs
from pokertables.warehouse.folder import Folder

LOW = "Low"
"""Begins the names of the columns of a split pot's second half."""
_OF_THE_LOW = ("Strength", "BestFive", "Description")


@dataclass(frozen=True)
class BestHands:
    scorer: Scorer
    cards: HandArray
    """Those from which the five are taken."""
    strengths: Strengths
    """0 for no hand."""

    def columns(self) -> pl.DataFrame:
        """All null where there is no hand. A low has no Score."""
        rows = pl.Series(self.strengths.astype(np.uint32))
        # A column at a time: a whole frame would wake Polars' threads, which is slow for one hand.
        *results, description = (column[rows] for column in self.scorer.shown)
        five = spell_hands(self.scorer.best_five(self.cards, self.strengths)).alias("BestFive")
        return pl.DataFrame([*results, five, description])


def result_columns(halves: list[BestHands]) -> pl.DataFrame:
    columns, *lows = (half.columns() for half in halves)
    for low in lows:
        columns = columns.hstack([low[name].alias(LOW + name) for name in _OF_THE_LOW])
    return columns


def zero_as_null(name: str, numbers: npt.NDArray[np.integer[Any]]) -> pl.Series:
    column = pl.Series(name, numbers)
    return column if numbers.min(initial=1) else column.set(column == 0, None)


def scorers_of(game: Game, folder: Folder) -> list[Scorer]:
    if game.rankings != HOLDEM.rankings and folder.deck != STANDARD:
        others = " and ".join(g.title for g in GAMES.values() if g.rankings == HOLDEM.rankings)
        raise PokerError(
            f"{game.title} is not supported with {folder.deck.phrase}: lows are ranked in the "
            f"standard deck alone. {others} are scored in any deck"
        )
    return [kernel_inputs.scorer(folder, ranking) for ranking in game.rankings]


def best_hands(
    scorers: list[Scorer], game: Game, hole: HandArray, board: HandArray, playable: Mask
) -> list[BestHands]:
    """One for each of the game's scorers. Rows that are not `playable` get no hand."""
    if game.must_play:
        hole, board = _at_most(hole, max(game.hole_sizes)), _at_most(board, BOARD_SIZE)
        found = [scorer.best_picks(hole, board, game.must_play) for scorer in scorers]
    else:
        cards = _at_most(np.vstack([hole, board]) if len(board) else hole, max(game.hand_sizes))
        found = [(cards, scorer.strengths(cards)) for scorer in scorers]
    return [
        BestHands(scorer, cards, strengths if playable.all() else strengths * playable)
        for scorer, (cards, strengths) in zip(scorers, found, strict=True)
    ]


def _at_most(faces: HandArray, places: int) -> HandArray:
    return known_first(faces, places) if len(faces) > places else faces
