"""Real hands: every deal of a deck's own cards, in lexicographic order, a batch at a time."""

from collections.abc import Iterator
from itertools import combinations
from math import comb

import numpy as np
import polars as pl

from pokertables.cards import suits
from pokertables.cards.card import JOKER, NAMES, HandArray, rank_of
from pokertables.cards.deck import Deck
from pokertables.cards.hand_text import spell_hands
from pokertables.kernels.lookup import Lookup, hand_keys
from pokertables.models.enumeration.reduced import SIZE_WORDS, ascending, reduced_hands, with_enums

_MOST_TAILS = 5_000_000
_ROWS_AT_A_TIME = 125_000

MEANINGS = pl.DataFrame(
    [*((rank_of(face), NAMES[face][1], NAMES[face]) for face in range(JOKER)), (None, None, "Jk")],
    {"Rank": pl.Int32, "Suit": pl.String, "Card": pl.String},
    orient="row",
)


def deals(deck: Deck, size: int) -> Iterator[tuple[pl.Series, HandArray]]:
    """Batches of numbered deals. Each choice of first cards takes the tails that follow it."""
    faces = np.array(deck.cards, dtype=np.uint8)
    tail_size = max(n for n in range(1, size + 1) if comb(deck.size, n) <= _MOST_TAILS)
    tails = faces[ascending("C", tail_size, deck.size, repeats=False).to_numpy().T]
    dealt = 0
    for head in combinations(range(deck.size - tail_size), size - tail_size):
        following = comb(deck.size - max(head, default=-1) - 1, tail_size)
        for start in range(tails.shape[1] - following, tails.shape[1], _ROWS_AT_A_TIME):
            tail = tails[:, start : start + _ROWS_AT_A_TIME]
            count = tail.shape[1]
            hands = np.vstack([np.repeat(faces[list(head), None], count, axis=1), tail])
            yield pl.int_range(dealt + 1, dealt + count + 1, dtype=pl.Int32, eager=True), hands
            dealt += count


def up_to_suit_names(size: int) -> tuple[HandArray, np.ndarray]:
    """One deal of the standard deck for all that are alike, and how many each stands for.

    A deal's cards fall, and the deals rise by their ranks.
    """
    hands = ascending("C", size, JOKER, repeats=False).to_numpy().T[::-1].astype(np.uint8)
    hands = hands[:, np.lexsort([*hands[::-1], *hands[::-1] // 4])]
    alike = suits.stands_for(suits.renamed_masks(hands))
    return hands[:, alike > 0], alike[alike > 0]


class ReducedRows:
    """Finds the row of Five or Seven, from 0, that stands for each real hand."""

    def __init__(self, deck: Deck, size: int) -> None:
        self._deck, reduced = deck, reduced_hands(deck, size).with_row_index("Row")
        plain = reduced.filter(Type="N")
        self._plain = Lookup(plain["RankKey"], plain["Row"], np.uint32)
        self._flushes = reduced.filter(Type="F").select("RankKey", "FlushKey", "Row")

    def of(self, hands: HandArray) -> np.ndarray:
        rank_keys, flushes, flush_keys = hand_keys(hands, self._deck)
        rows = self._plain[rank_keys]
        keys = pl.DataFrame({"RankKey": rank_keys[flushes], "FlushKey": flush_keys})
        rows[flushes] = keys.join(self._flushes, keys.columns, "left", maintain_order="left")["Row"]
        return rows


def real_hands(deck: Deck, scored: pl.DataFrame, size: int) -> Iterator[pl.DataFrame]:
    """Each deal with the row and results of its reduced hand in `scored`: Five or Seven."""
    word = SIZE_WORDS[size]
    results = with_enums(scored.select(f"{word}Index", "Hand", "Strength", "Score").rechunk())
    rows = ReducedRows(deck, size)
    for numbers, hands in deals(deck, size):
        yield results[rows.of(hands)].hstack(
            [numbers.alias(f"{word}FullIndex"), spell_hands(hands).alias("Cards")]
        )
