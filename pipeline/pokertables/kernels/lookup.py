"""A hand's keys into the two scoring lookups, and a number for each key, found without a search.

A rank key is the sum of 8 ** (rank − 2) over the cards: one octal digit a rank, and a fourteenth
for wild cards. It is unique across hand sizes and decks. A flush key is the same sum over the
cards of the flush suit alone.
"""

from functools import cache

import numpy as np
import numpy.typing as npt
import polars as pl

from pokertables.cards.card import FACES, HandArray, Ints
from pokertables.cards.deck import Deck
from pokertables.loops import inner

Strengths = npt.NDArray[np.int16]
LookupArrays = tuple[npt.NDArray[np.int32], npt.NDArray[np.int32], Strengths]

MOST_CARDS = Deck.most_cards
WILD_DIGIT = 13
RANK_KEY_MASK = (1 << 42) - 1

# Above the rank key, a tally holds four bits a suit. Counting up from three sets the top one
# at the fifth card.
SUIT_SHIFT = 44
SUIT_START = 0x3333 << SUIT_SHIFT
FIFTH_CARD = 0x8888 << SUIT_SHIFT
_WILD_TALLY = 8**WILD_DIGIT + (0x1111 << SUIT_SHIFT)

_HALF = 21  # Bits in seven octal digits.
_LOW_HALF = 2**_HALF - 1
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
    low, high = rank_keys & _LOW_HALF, rank_keys >> _HALF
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

    @property
    def arrays(self) -> LookupArrays:
        """As a loop takes it, for `looked_up`."""
        return (*_slot_tables(), self._values)


@inner
def looked_up(lookup: LookupArrays, key: int) -> int:
    """The key is of seven cards at most."""
    starts, places, values = lookup
    value: int = values[np.uint32(starts[key & _LOW_HALF] + places[key >> _HALF])]
    return value


@inner
def natural_tally(face: int) -> int:
    """One in its rank's octal digit, and one in its suit's count."""
    rank, suit = face >> 2, face & 3
    return (1 << 3 * rank) + (1 << SUIT_SHIFT + 4 * suit)


@cache
def card_tallies(deck: Deck) -> Ints:
    """What each face adds to its hand's tally. A wild card counts in every suit."""
    tallies = np.zeros(256, dtype=np.int64)
    for face in range(FACES):
        tallies[face] = _WILD_TALLY if deck.is_wild(face) else natural_tally(face)
    return tallies


@cache
def _pair_tallies(deck: Deck) -> Ints:
    tallies = card_tallies(deck)[:64]
    return np.add.outer(tallies, tallies).ravel()


def _tally(hands: HandArray, deck: Deck) -> Ints:
    """Each hand's rank key and suit counts in one number. Tallies of parts add up."""
    paired = len(hands) // 2 * 2
    total = np.zeros(hands.shape[1], dtype=np.int64)
    if paired < len(hands):
        card_tallies(deck).take(hands[-1], mode="clip", out=total)
    # Looking up is the slow part, so it is done two cards at a time.
    for pairs in hands[0:paired:2] * np.uint16(64) + hands[1:paired:2]:
        total += _pair_tallies(deck).take(pairs, mode="clip")
    return total


def hand_keys(hands: HandArray, deck: Deck) -> tuple[Ints, npt.NDArray[np.intp], Ints]:
    """Every hand's rank key, then which hands hold a flush, and their flush keys.

    It is NumPy and no loop, so that building the tables does not wait for Numba.
    """
    tallies = _tally(hands, deck)
    fifth_cards = (tallies + SUIT_START) & FIFTH_CARD
    flushes = np.flatnonzero(fifth_cards != 0)
    # Wild cards can make several flushes, and then the last suit is taken.
    suits = np.searchsorted([0x80, 0x800, 0x8000], fifth_cards[flushes] >> SUIT_SHIFT, "right")
    cards = card_tallies(deck).take(hands[:, flushes])
    flush_keys = (cards * (cards >> SUIT_SHIFT + 4 * suits & 1)).sum(axis=0) & RANK_KEY_MASK
    return tallies & RANK_KEY_MASK, flushes, flush_keys
