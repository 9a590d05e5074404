"""Players as they were written, seated for the equity kernels; and what comes back, as figures."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pokertables import progress
from pokertables.cards import hand_text, problems, ranges
from pokertables.cards.card import Hand
from pokertables.cards.deck import STANDARD, Deck
from pokertables.cards.games import BOARD_SIZE, GAMES, Game
from pokertables.errors import MOST_SEED, PokerError, option, quoted, whole_number
from pokertables.kernels.boards import Array
from pokertables.kernels.equity import Rules, Seat, Spot, Tally
from pokertables.kernels.pots import LOW_PARTS, PARTS, POT, WINS
from pokertables.questions.made_hands import scorers_of
from pokertables.questions.player_range import read_range
from pokertables.warehouse.folder import Folder

_DECKS = STANDARD, Deck(short_deck=True)
_TEXTS_KEPT = 64
"""The same players are often asked about on board after board, so they are read once."""


def check_supported(game: Game, deck: Deck, seed: int) -> None:
    whole_number(seed, option("seed"), 0, MOST_SEED)
    if not game.has_board:
        supported = ", ".join(name for name, other in GAMES.items() if other.has_board)
        raise PokerError(f"equity is not supported for {game.name}: it takes {supported}")
    if deck not in _DECKS:
        raise PokerError("equity is supported with the standard deck and the short deck only")


def rules_of(game: Game, folder: Folder) -> Rules:
    return Rules(game, tuple(scorers_of(game, folder)))


@lru_cache(maxsize=_TEXTS_KEPT)
def known_hole(text: str, game: Game) -> Hand | None:
    """The hole cards that the text spells, highest first; None if it stands for several."""
    if not game.must_play:
        return ranges.exact_holding(text)
    if text.strip().lower() in ranges.ANY_CARDS:
        return None
    try:
        hole = hand_text.parse(text)
    except PokerError as error:
        raise PokerError(f"{error}. In {game.title} a player is cards or random") from None
    if len(hole) not in game.hole_sizes:
        raise PokerError(f"{quoted(text)} is {problems.hole_size(len(hole), game)}")
    return tuple(sorted(hole, reverse=True))


def seated(texts: Sequence[str], board: Hand, dead: Hand, game: Game, folder: Folder) -> Spot:
    if len(board) > BOARD_SIZE:
        raise PokerError(problems.board_size(len(board)))
    holes = [known_hole(text, game) for text in texts]
    size, *others = sorted({len(hole) for hole in holes if hole}) or game.hole_sizes[:1]
    if others:
        raise PokerError(problems.unequal_holes(others[-1]))
    gone = sum(filter(None, holes), board + dead)
    hand_text.check_dealt_together(folder.deck, gone)
    seats = [
        _hole_seat(hole, size) if hole or game.must_play else _range_seat(text, folder, gone)
        for text, hole in zip(texts, holes, strict=True)
    ]
    left = folder.deck.size - len(board) - len(dead)
    hand_text.check_enough_left(left, size * len(seats) + BOARD_SIZE - len(board))
    return Spot(rules_of(game, folder), seats, board, dead)


def _hole_seat(hole: Hand | None, size: int) -> Seat:
    holes = np.array(hole or (), dtype=np.int64).reshape(-1, size)
    return Seat(holes, np.ones(len(holes)))


def _range_seat(text: str, folder: Folder, gone: Hand) -> Seat:
    seat = _whole_range(text, folder).without(gone)
    if not len(seat.holes):
        read_range(text, folder, gone)  # It refuses, and says why.
    return seat


@lru_cache(maxsize=_TEXTS_KEPT)
def _whole_range(text: str, folder: Folder) -> Seat:
    weights = read_range(text, folder)
    return Seat(np.array(list(weights), dtype=np.int64), np.array(list(weights.values())))


def remark_on(found: Tally, texts: Sequence[str], seed: int) -> None:
    """Refuse a tally of no deals, and say so of one that was sampled."""
    if not found.deals.any():
        raise PokerError(f"the ranges {_listed(texts)} cannot all be dealt at once")
    if found.standard_errors is not None:
        progress.say(
            f"{_listed(texts)} would take too long to count exactly: sampled "
            f"{found.deals.sum() / len(texts):,.0f} deals with {option('seed', seed)}. "
            f"Equity has a standard error of up to {np.nanmax(found.standard_errors):.2%}."
        )


def _listed(texts: Sequence[str]) -> str:
    return ", ".join(quoted(text.strip()) for text in texts)


def equities(records: Array, deals: Array, game: Game) -> dict[str, Array]:
    """Shares of the pot, by column name. With weights, sums round: a sure win is still just 1."""
    with np.errstate(invalid="ignore", divide="ignore"):
        whole, low = (records[..., figure] / (POT * deals) for figure in (PARTS, LOW_PARTS))
    whole = np.where(records[..., WINS] == deals, 1, whole.clip(0, 1))
    return {"Equity": whole} | (
        {"HighEquity": whole - low, "LowEquity": low} if game.is_split else {}
    )
