"""Scoring is two lookups, both filled from the scored tables: by ranks, and by the flush suit."""

from dataclasses import dataclass
from functools import cache, cached_property
from typing import ClassVar

import numpy as np
import numpy.typing as npt
import polars as pl

from pokertables.cards.card import BLANK, FACES, RANK_LETTERS, Hands
from pokertables.cards.deck import Deck
from pokertables.kernels import keys
from pokertables.kernels.keys import Ints

Strengths = npt.NDArray[np.int16]

_HALF = 21  # Bits in seven octal digits.
_SLOTS = 116_280  # Multisets of up to seven cards over fourteen digits: C(21, 7).


@cache
def _slot_tables() -> tuple[npt.NDArray[np.int32], npt.NDArray[np.int32]]:
    """A perfect hash of rank keys: the low half picks a run of slots, the high half one of them."""
    halves, cards = np.zeros(1, dtype=np.int64), np.zeros(1, dtype=np.int64)
    for digit in range(7):
        halves = (halves[:, None] + np.arange(8) * 8**digit).ravel()
        cards = (cards[:, None] + np.arange(8)).ravel()
        halves, cards = halves[cards <= 7], cards[cards <= 7]
    order = np.argsort(cards, kind="stable")
    halves, cards = halves[order], cards[order]
    runs = np.searchsorted(cards, 7 - cards, side="right")  # The high halves that still fit.
    starts, places = np.zeros((2, 2**_HALF), dtype=np.int32)
    starts[halves], places[halves] = runs.cumsum() - runs, np.arange(len(halves))
    return starts, places


def _slots(rank_keys: Ints) -> npt.NDArray[np.int32]:
    starts, places = _slot_tables()
    low, high = rank_keys & (2**_HALF - 1), rank_keys >> _HALF
    slots: npt.NDArray[np.int32] = starts.take(low, mode="clip")
    slots += places.take(high, mode="clip")
    return slots


class Lookup:
    """A number by key, and 0 for any other: as a strength, that is no hand."""

    def __init__(self, rank_keys: pl.Series, values: pl.Series, dtype: type = np.int16) -> None:
        self._values: Strengths = np.zeros(_SLOTS, dtype=dtype)
        self._values[_slots(rank_keys.to_numpy())] = values.to_numpy()

    def __getitem__(self, rank_keys: Ints) -> Strengths:
        return self._values.take(_slots(rank_keys), mode="clip")


@dataclass(frozen=True, eq=False)
class Scorer:
    TABLES: ClassVar = ("RankLookup", "FlushLookup", "Five", "Hands")

    deck: Deck
    plain: Lookup
    flush: Lookup
    results: pl.DataFrame
    """Row n is what Strength n means: Hand, HandOrder, Score, Description, Ranks. 0 is null."""

    @classmethod
    def from_tables(
        cls,
        deck: Deck,
        ranks: pl.DataFrame,
        flushes: pl.DataFrame,
        five: pl.DataFrame,
        hands: pl.DataFrame,
    ) -> "Scorer":
        results = (
            five.select("Hand", "Strength", "Score", "Description", "Ranks")
            .unique("Strength")
            .join(hands, on="Hand")
            .sort("Strength")
        )
        return cls(
            deck,
            Lookup(ranks["RankKey"], ranks["Strength"]),
            Lookup(flushes["FlushKey"], flushes["Strength"]),
            pl.concat([results.clear(1), results], rechunk=True),
        )

    @cached_property
    def hand_orders(self) -> Ints:
        """HandOrder by Strength."""
        return self.results["HandOrder"].fill_null(0).cast(pl.Int64).to_numpy()

    @cached_property
    def hand_names(self) -> list[str]:
        """The categories, weakest first."""
        return self.results["Hand"].drop_nulls().unique(maintain_order=True).to_list()

    def strengths(self, hands: Hands) -> Strengths:
        """The caller has checked the cards; a hand of fewer than five gets 0."""
        rank_keys, flushes, flush_keys = keys.hand_keys(hands, self.deck)
        strengths = self.plain[rank_keys]
        strengths[flushes] = np.maximum(strengths[flushes], self.flush[flush_keys])
        return strengths

    def best_five(self, hands: Hands, strengths: Strengths) -> Hands:
        """The cards that make each hand, in the order of its Ranks."""
        wanted_ranks, is_suited = self._wanted
        suited = is_suited.take(strengths)
        off_suit = suited & (hands % 4 != keys.flush_suits(keys.tally(hands, self.deck)))
        is_wild = np.array([face < FACES and self.deck.is_wild(face) for face in range(256)])
        wild = is_wild.take(hands)
        # Of the cards that fit, the lowest ticket is taken: a natural card before a wild one.
        places = np.arange(len(hands), dtype=np.uint16)[:, None]
        tickets = hands.astype(np.uint16) * 8 + places + wild * np.uint16(512)
        ranks = np.where(off_suit | (hands >= BLANK), np.uint8(99), hands // 4)
        best = np.empty((5, hands.shape[1]), dtype=np.uint8)
        for place, rank in enumerate(wanted_ranks.take(strengths, axis=1)):
            chosen = (tickets + ~((ranks == rank) | wild) * np.uint16(1024)).min(axis=0)
            tickets += (tickets == chosen) * np.uint16(2048)
            best[place] = chosen % 512 // 8
        return best

    @cached_property
    def _wanted(self) -> tuple[Hands, npt.NDArray[np.bool_]]:
        """By Strength: its five ranks from 0, and whether they must share a suit."""
        letters = self.results["Ranks"].fill_null("22222").str.join().item()
        ranks = letters.encode().translate(bytes.maketrans(RANK_LETTERS.encode(), bytes(range(13))))
        suited = self.results["Hand"].str.ends_with("Flush").fill_null(False)
        return np.frombuffer(ranks, dtype=np.uint8).reshape(-1, 5).T.copy(), suited.to_numpy()
