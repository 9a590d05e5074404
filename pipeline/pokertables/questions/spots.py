"""Players' cards and ranges, seated for the equity kernels; and what comes back, as figures."""

import os
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from pokertables import progress
from pokertables.cards import hand_text, omaha_ranges, problems, ranges
from pokertables.cards.card import Hand
from pokertables.cards.deck import STANDARD, Deck
from pokertables.cards.games import BOARD_SIZE, GAMES, Game
from pokertables.cards.hand_text import CardText
from pokertables.cards.omaha_ranges import Floats, every_holding
from pokertables.errors import PokerError, option, quoted, user_path
from pokertables.files.encoding import read_text
from pokertables.kernels.boards import Array, live_bits
from pokertables.kernels.equity import Rules, Seat, Spot, Tally
from pokertables.kernels.pots import LOW_PARTS, PARTS, POT, WINS
from pokertables.models import kernel_inputs
from pokertables.questions.made_hands import scorers_of
from pokertables.warehouse.folder import Folder

Given = CardText | os.PathLike[str]
"""Text is never taken for a file's name: only a Path is opened."""

_TEXTS_KEPT = 16
"""The same players are often asked about on board after board, so they are read once."""

_DECKS = STANDARD, Deck(short_deck=True)


def check_supported(question: str, game: Game, deck: Deck) -> None:
    if not game.has_board:
        supported = ", ".join(name for name, other in GAMES.items() if other.has_board)
        raise PokerError(f"{question} is not supported for {game.name}: it takes {supported}")
    if deck not in _DECKS:
        raise PokerError(f"{question} is supported with the standard deck and the short deck only")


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
