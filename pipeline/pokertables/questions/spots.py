"""Players as they were written, seated for the equity kernels; and what comes back, as figures."""

from collections.abc import Sequence
from itertools import chain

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
from pokertables.questions.odds import check_enough_left
from pokertables.questions.player_range import read_range
from pokertables.warehouse.folder import Folder


def check_supported(game: Game, deck: Deck, seed: int) -> None:
    whole_number(seed, option("seed"), 0, MOST_SEED)
    if not game.has_board:
        supported = ", ".join(name for name, other in GAMES.items() if other.has_board)
        raise PokerError(f"equity is not supported for {game.name}: it takes {supported}")
    if deck not in (STANDARD, Deck(short_deck=True)):
        raise PokerError("equity is supported with the standard deck and the short deck only")


def rules_of(game: Game, folder: Folder) -> Rules:
    return Rules(game, tuple(scorers_of(game, folder)))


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
    seats = []
    for text, hole in zip(texts, holes, strict=True):
        weights = {hole: 1.0} if hole else {} if game.must_play else read_range(text, folder, gone)
        cards = np.fromiter(chain.from_iterable(weights), np.int64).reshape(-1, size)
        seats.append(Seat(cards, np.fromiter(weights.values(), np.float64)))
    left = folder.deck.size - len(board) - len(dead)
    check_enough_left(left, size * len(seats) + BOARD_SIZE - len(board))
    return Spot(rules_of(game, folder), seats, board, dead)


def remark_on(found: Tally, texts: Sequence[str], seed: int) -> None:
    """Refuse a tally of no deals, and say so of one that was sampled."""
    players = ", ".join(quoted(text.strip()) for text in texts)
    if not found.deals.any():
        raise PokerError(f"the ranges {players} cannot all be dealt at once")
    if found.standard_errors is not None:
        progress.say(
            f"{players} would take too long to count exactly: sampled "
            f"{found.deals.sum() / len(texts):,.0f} deals with {option('seed', seed)}. "
            f"Equity has a standard error of up to {np.nanmax(found.standard_errors):.2%}."
        )


def equities(records: Array, deals: Array, game: Game) -> dict[str, Array]:
    """Shares of the pot, by column name. With weights, sums round: a sure win is still just 1."""
    with np.errstate(invalid="ignore", divide="ignore"):
        whole, low = (records[..., figure] / (POT * deals) for figure in (PARTS, LOW_PARTS))
    whole = np.where(records[..., WINS] == deals, 1, whole.clip(0, 1))
    return {"Equity": whole} | (
        {"HighEquity": whole - low, "LowEquity": low} if game.is_split else {}
    )
