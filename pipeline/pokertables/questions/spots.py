"""Players as they were written, seated for the equity kernels; and what comes back, as figures."""

from collections.abc import Sequence

import numpy as np

from pokertables import progress
from pokertables.cards import hand_text, problems, ranges
from pokertables.cards.card import Hand
from pokertables.cards.deck import STANDARD, Deck
from pokertables.cards.games import BOARD_SIZE, GAMES, Game
from pokertables.errors import PokerError, option, quoted
from pokertables.kernels.boards import Array
from pokertables.kernels.equity import Rules, Seat, Spot, Tally
from pokertables.kernels.pots import LOW_PARTS, PARTS, POT, WINS
from pokertables.models import kernel_inputs
from pokertables.questions.made_hands import scorers_of
from pokertables.questions.player_range import known_hole, range_seat
from pokertables.warehouse.folder import Folder

_DECKS = STANDARD, Deck(short_deck=True)


def check_supported(question: str, game: Game, deck: Deck) -> None:
    if not game.has_board:
        supported = ", ".join(name for name, other in GAMES.items() if other.has_board)
        raise PokerError(f"{question} is not supported for {game.name}: it takes {supported}")
    if deck not in _DECKS:
        raise PokerError(f"{question} is supported with the standard deck and the short deck only")


def rules_of(game: Game, folder: Folder) -> Rules:
    def against_random(holes: Array) -> Array:
        rows = kernel_inputs.omaha_rows(folder, "OmahaRanking", holes.T)
        wins, ties, deals = rows.select("Wins", "Ties", "Deals").to_numpy().T
        return np.array([wins, ties, deals - wins - ties])

    return Rules(game, tuple(scorers_of(game, folder)), against_random)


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
        Seat(np.array([hole]), np.ones(1)) if hole else _seat(text, size, game, folder, gone)
        for text, hole in zip(texts, holes, strict=True)
    ]
    left = folder.deck.size - len(board) - len(dead)
    hand_text.check_enough_left(left, size * len(seats) + BOARD_SIZE - len(board))
    return Spot(rules_of(game, folder), seats, board, dead)


def _seat(text: str, size: int, game: Game, folder: Folder, gone: Hand) -> Seat:
    """A random Omaha hand is not listed: it may have five or six cards, and is quicker to deal."""
    if game.must_play and text.strip().lower() in (*ranges.ANY_CARDS, "*", "****", "100%"):
        return Seat(np.empty((0, size), dtype=np.int64), np.empty(0))
    seat = range_seat(text, game, folder, gone)
    if seat.holes.shape[1] != size:
        raise PokerError(
            f"{quoted(text.strip())} is a range of four-card hands, and another player has {size} "
            "cards: give cards or random"
        )
    return seat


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
