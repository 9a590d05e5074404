"""What the cards seen so far can become."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import polars as pl

from pokertables.cards import games, hand_text, problems
from pokertables.cards.card import NAMES, Hand, Ints, as_hands
from pokertables.cards.deck import Deck
from pokertables.cards.games import BOARD_SIZE, GAMES, HAND_SIZE, HOLDEM, Game
from pokertables.cards.hand_text import CardText
from pokertables.errors import PokerError, option
from pokertables.kernels import omaha_boards
from pokertables.kernels.rank_sets import by_category, cards_left, deals_by_strength
from pokertables.kernels.scorer import Scorer
from pokertables.models import kernel_inputs
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

STYLES: Styles = {"Count": "count", "Probability": "percent", "AtLeast": "percent"}
SUPPORTED = [game.name for game in GAMES.values() if game.rankings == ("high",)]
"""The games that the best high hand wins, since its categories are the rows."""

_BY_THE_RIVER = max(HOLDEM.hand_sizes)


@dataclass(frozen=True)
class Outlook:
    odds: pl.DataFrame
    deals: int
    best: str
    """The best hand still possible, as a dealer says it."""
    improving: list[str] | None
    """With one card to come and any five playing, those that raise the category, once a copy."""


def odds(
    cards: CardText = "",
    size: int = 7,
    dead: CardText = "",
    *,
    board: CardText = "",
    game: str = HOLDEM.name,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame:
    """One row a category, best first: the exact chance that the seen `cards` end as that hand.

    With a `board`, and always in Omaha, `cards` are the hole cards. `dead` cards cannot come.
    AtLeast is the chance of that category or a better one. BestScore is the highest Score still
    possible in it; Score ignores kickers, so compare hands by Strength.
    """
    return outlook(cards, size, dead, board=board, game=game, deck=deck, dir=dir).odds


def outlook(
    cards: CardText = "",
    size: int = 7,
    dead: CardText = "",
    *,
    board: CardText = "",
    game: str = HOLDEM.name,
    deck: Deck | None = None,
    dir: Dir = None,
) -> Outlook:
    """`odds`, with the number of deals, the best hand still possible and the cards that improve."""
    folder, rules = Folder.find(dir, deck), games.find(game)
    deck = folder.deck
    _check_rules(rules, deck, size)
    hole, shared, buried = hand_text.parse(cards), hand_text.parse(board), hand_text.parse(dead)
    hand_text.check_dealt_together(deck, hole, shared, buried)
    to_come = _cards_to_come(rules, hole, shared, size)
    seen = hole + shared
    check_enough_left(deck.size - len(seen) - len(buried), to_come)
    scorer = kernel_inputs.scorer(folder)
    if rules.must_play:
        return _summed_up(
            scorer, omaha_boards.deals_by_strength(scorer, hole, shared, buried), None
        )
    counts = deals_by_strength(scorer, seen, cards_left(deck, seen + buried), size)
    return _summed_up(scorer, counts, _improving(scorer, seen, buried) if to_come == 1 else None)


def check_enough_left(left: int, needed: int) -> None:
    if left < needed:
        raise PokerError(f"too few cards are left: {needed} must be dealt from {max(left, 0)}")


def _check_rules(game: Game, deck: Deck, size: int) -> None:
    if game.name not in SUPPORTED:
        takes = " or ".join(option("game", name) for name in SUPPORTED)
        raise PokerError(f"odds is not supported for {game.title}: it takes {takes}")
    if game.must_play and (deck.has_wilds or deck.decks > 1):
        raise PokerError(
            f"{game.title} is not supported with {deck.phrase}: "
            "it takes the standard deck or the short one"
        )
    deck.refuse_wilds("odds")
    deck.check_hand_size(size, HOLDEM.hand_sizes)
    if game.must_play and size != _BY_THE_RIVER:
        raise PokerError(
            f"{option('size', size)} is not supported in {game.title}: odds counts to the river"
        )


def _cards_to_come(game: Game, hole: Hand, board: Hand, size: int) -> int:
    if len(board) > BOARD_SIZE:
        raise PokerError(problems.board_size(len(board)))
    if game.must_play:
        if len(hole) not in game.hole_sizes:
            cure = f". The board's cards go in {option('board')}" * (not board)
            raise PokerError(problems.hole_size(len(hole), game) + cure)
        return BOARD_SIZE - len(board)
    if board and len(hole) > max(game.hole_sizes):
        raise PokerError(problems.hole_size(len(hole), game))
    if (seen := len(hole + board)) > size:
        raise PokerError(f"{seen} seen cards are more than a hand of {size}")
    return size - seen


def _summed_up(scorer: Scorer, by_strength: Ints, improving: list[str] | None) -> Outlook:
    totals = by_category(scorer, by_strength)[::-1]
    deals, possible = int(totals.sum()), np.flatnonzero(by_strength)
    best = np.zeros(len(totals) + 1, dtype=np.int64)
    np.maximum.at(best, scorer.hand_orders[possible], possible)
    frame = pl.DataFrame(
        {
            "Hand": scorer.hand_names[::-1],
            "Count": totals,
            "Probability": totals / deals,
            "AtLeast": totals.cumsum() / deals,
            "BestScore": scorer.results["Score"].gather(best[:0:-1]),
        }
    )
    return Outlook(frame, deals, scorer.results["Description"][int(possible[-1])], improving)


def _improving(scorer: Scorer, seen: Hand, dead: Hand) -> list[str]:
    def orders(*hands: Hand) -> np.ndarray:
        return scorer.hand_orders[scorer.strengths(as_hands(*hands))]

    def cards_after(gone: Hand) -> list[int]:
        return list((Counter(scorer.deck.cards) - Counter(gone)).elements())

    # Four cards are no hand yet: their category is the one that a useless fifth leaves them.
    hands = [seen] if len(seen) >= HAND_SIZE else [(*seen, face) for face in cards_after(seen)]
    live = cards_after(seen + dead)[::-1]
    raises = orders(*((*seen, face) for face in live)) > orders(*hands).min()
    return [NAMES[face] for face, is_raising in zip(live, raises, strict=True) if is_raising]
