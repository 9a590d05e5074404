"""A player's range, typed or kept in a file, as the holdings that can be dealt."""

import os
from functools import lru_cache

import numpy as np

from pokertables.cards import hand_text, omaha_ranges, problems, ranges
from pokertables.cards.card import Hand
from pokertables.cards.deck import STANDARD
from pokertables.cards.games import Game
from pokertables.cards.hand_text import CardText
from pokertables.cards.omaha_patterns import every_holding
from pokertables.cards.omaha_ranges import Floats
from pokertables.errors import PokerError, quoted, user_path
from pokertables.files.encoding import read_text
from pokertables.kernels.boards import live_bits
from pokertables.kernels.equity import Seat
from pokertables.models import kernel_inputs
from pokertables.warehouse.folder import Folder

Given = CardText | os.PathLike[str]
"""Text is never taken for a file's name: only a Path is opened."""

_TEXTS_KEPT = 16
"""The same players are often asked about on board after board, so they are read once."""


def range_text(given: Given) -> str:
    if isinstance(given, os.PathLike):
        return read_text(user_path(given))
    return given if isinstance(given, str) else hand_text.as_text(given)


@lru_cache(maxsize=_TEXTS_KEPT)
def known_hole(text: str, game: Game) -> Hand | None:
    """The hole cards that the text spells, highest first; None if it stands for several."""
    if not game.must_play:
        return ranges.exact_holding(text)
    if (hole := omaha_ranges.exact_holding(text)) and len(hole) not in game.hole_sizes:
        raise PokerError(f"{quoted(text)} is {problems.hole_size(len(hole), game)}")
    return hole


def range_seat(text: str, game: Game, folder: Folder, gone: Hand = ()) -> Seat:
    """The holdings that the deck can deal once the cards `gone` are out of it: at least one."""
    if hole := known_hole(text, game):
        hand_text.check_dealt_together(folder.deck, hole, gone)
        return Seat(np.array([hole]), np.ones(1))
    whole, live = _whole_range(text, game, folder), live_bits(folder.deck, gone)
    if len((seat := whole.within(live)).holes):
        return seat
    if not len(whole.holes):
        cause = "its weights are all 0" + (
            ", or its terms rule out every hand" if game.must_play else ""
        )
    elif len(whole.within(live_bits(folder.deck, ())).holes):
        cause = "the known cards leave it empty"
    else:
        cause = "its cards are not in this deck"
    raise PokerError(f"the range {quoted(text.strip())} has no hand: {cause}")


@lru_cache(maxsize=_TEXTS_KEPT)
def _whole_range(text: str, game: Game, folder: Folder) -> Seat:
    if game.must_play:
        weights = omaha_ranges.parse_range(text, lambda: _percent_above(folder))
        return Seat(every_holding().T[weights > 0].astype(np.int64), weights[weights > 0])
    named = ranges.parse_range(text, lambda: best_first(folder))
    return Seat(np.array(list(named), np.int64).reshape(-1, 2), np.array(list(named.values())))


def _check_ranked(folder: Folder) -> None:
    if folder.deck != STANDARD:
        raise PokerError(
            "a range such as 15% is supported with the standard deck only: name the classes"
        )


def best_first(folder: Folder) -> list[str]:
    _check_ranked(folder)
    return (
        kernel_inputs.table(folder, "HoleCards").sort("Equity", descending=True)["Class"].to_list()
    )


@lru_cache(maxsize=1)
def _percent_above(folder: Folder) -> Floats:
    """For each Omaha holding, the percentage of all holdings that have more equity."""
    _check_ranked(folder)
    equity = kernel_inputs.omaha_rows(folder, "OmahaRanking", every_holding())["Equity"]
    return (100.0 * (equity.rank("min", descending=True) - 1) / len(equity)).to_numpy()
