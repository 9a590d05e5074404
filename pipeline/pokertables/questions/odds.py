"""What the cards seen so far can become."""

from collections import Counter
from dataclasses import dataclass

import numpy as np
import polars as pl

from pokertables.cards import typed
from pokertables.cards.card import NAMES, Hand, as_hands
from pokertables.cards.deck import Deck
from pokertables.cards.typed import Typed
from pokertables.errors import PokerError
from pokertables.kernels.outcomes import by_category, deals_by_strength
from pokertables.kernels.rank_sets import cards_left
from pokertables.kernels.scorer import Scorer
from pokertables.models import loaded
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

STYLES: Styles = {"Count": "count", "Probability": "percent", "AtLeast": "percent"}


@dataclass(frozen=True)
class Outlook:
    odds: pl.DataFrame
    deals: int
    best: str
    """The best hand still possible, as a dealer says it."""
    outs: list[str] | None
    """With one card to come, the cards that raise the category, once for each copy."""


def odds(
    cards: Typed = "", size: int = 7, dead: Typed = "", *, deck: Deck | None = None, dir: Dir = None
) -> pl.DataFrame:
    """One row a category, best first: the exact chance that the seen `cards` end as that hand.

    `dead` cards cannot come. AtLeast is the chance of that category or a better one. BestScore is
    the highest Score still possible in it; Score ignores kickers, so compare hands by Strength.
    """
    return outlook(cards, size, dead, Folder.find(dir, deck)).odds


def outlook(cards: Typed, size: int, dead: Typed, folder: Folder) -> Outlook:
    deck = folder.deck
    deck.refuse_wilds("odds")
    deck.check_hand_size(size)
    seen, buried = typed.parse(cards), typed.parse(dead)
    typed.check_dealt_together(deck, seen, buried)
    if len(seen) > size:
        raise PokerError(f"{len(seen)} seen cards are more than a hand of {size}")
    check_enough_left(deck.size - len(seen) - len(buried), size - len(seen))
    scorer = loaded.scorer(folder)
    counts = deals_by_strength(scorer, seen, cards_left(deck, seen + buried), size)
    totals = by_category(scorer, counts)[::-1]
    deals, possible = int(totals.sum()), np.flatnonzero(counts)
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
    outs = _outs(scorer, seen, buried) if len(seen) == size - 1 else None
    return Outlook(frame, deals, scorer.results["Description"][int(possible[-1])], outs)


def check_enough_left(left: int, needed: int) -> None:
    if left < needed:
        raise PokerError(f"too few cards are left: {needed} must be dealt from {max(left, 0)}")


def _outs(scorer: Scorer, seen: Hand, dead: Hand) -> list[str]:
    def orders(*hands: Hand) -> np.ndarray:
        return scorer.hand_orders[scorer.strengths(as_hands(*hands))]

    def cards_after(gone: Hand) -> list[int]:
        return list((Counter(scorer.deck.cards) - Counter(gone)).elements())

    # Four cards are no hand yet: their category is the one that a useless fifth leaves them.
    so_far = orders(seen) if len(seen) >= 5 else orders(*((*seen, f) for f in cards_after(seen)))
    live = cards_after(seen + dead)[::-1]
    improves = orders(*((*seen, face) for face in live)) > so_far.min()
    return [NAMES[face] for face, is_out in zip(live, improves, strict=True) if is_out]
