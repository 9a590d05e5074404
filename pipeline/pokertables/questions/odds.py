"""What the cards seen so far can become."""

import re
from collections import Counter
from dataclasses import dataclass

import numpy as np
import polars as pl

from pokertables.cards import games, hand_text, problems, ranges, spellings
from pokertables.cards.card import NAMES, Hand, Ints, as_hands
from pokertables.cards.deck import Deck
from pokertables.cards.games import BOARD_SIZE, GAMES, HAND_SIZE, HOLDEM, Game
from pokertables.cards.hand_text import CardText
from pokertables.cards.holdings import class_name
from pokertables.errors import PokerError, option, quoted
from pokertables.kernels.boards import omaha_deals_by_strength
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

    With a `board`, and always in Omaha, `cards` are the hole cards. In Hold'em they may be a
    class, such as "AKs". `dead` cards cannot come. AtLeast is the chance of that category or a
    better one, and BestScore the highest Score still possible in it.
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
    name, named = _leading_class(hand_text.as_text(cards))
    own, shared, buried = hand_text.parse(named), hand_text.parse(board), hand_text.parse(dead)
    hand_text.check_dealt_together(deck, own, shared, buried)
    holdings = _holdings(name, rules, deck, own + shared + buried) if name else [()]
    hole = holdings[0] + own
    to_come = _cards_to_come(rules, hole, shared, size)
    hand_text.check_enough_left(deck.size - len(hole + shared + buried), to_come)
    scorer = kernel_inputs.scorer(folder)
    if rules.must_play:
        by_strength = omaha_deals_by_strength(scorer, hole, shared, buried)
        return _summed_up(scorer, by_strength, None)
    hands = [holding + own + shared for holding in holdings]
    counts = [deals_by_strength(scorer, h, cards_left(deck, h + buried), size) for h in hands]
    improving = _improving(scorer, hands[0], buried) if to_come == len(hands) == 1 else None
    return _summed_up(scorer, np.sum(counts, axis=0), improving)


def _leading_class(text: str) -> tuple[str, str]:
    """
    >>> _leading_class("AKs Qh 7h"), _leading_class("As Ks")
    (('AKs', ' Qh 7h'), ('', 'As Ks'))
    """
    found = re.match(r"\s*([^\s,|]+)", text)
    if found and re.match(spellings.CLASS, found[1]) and not found[1].endswith("+"):
        return found[1], text[found.end() :]
    return "", text


def _holdings(name: str, game: Game, deck: Deck, gone: Hand) -> list[Hand]:
    """Those of a class that can be dealt, or one of them if they all fare alike."""
    if game.must_play:
        raise PokerError(problems.TEMPLATES["class"].format(quoted(name)))
    if deck.decks > 1:
        raise PokerError(problems.TEMPLATES["one_deck"].format("a class", deck.phrase))
    left = set(deck.cards) - set(gone)
    live = [hole for hole in ranges.parse_range(name) if left.issuperset(hole)]
    if not live:
        raise PokerError(f"no holding of {quoted(name)} can be dealt")
    are_alike = not gone and len(set(map(class_name, live))) == 1
    return live[:1] if are_alike else live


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
