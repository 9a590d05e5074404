"""Every hold of every five-card deal, by inclusion-exclusion over unique hands.

Sum a value over all deals into each of their subsets. A hold's total over its draws is then a
signed sum over the subsets of the dealt hand that contain it, which leaves out the draws that
would bring a discard back. Subsets that differ only by suit names share one sum.

A hold is a five-bit mask over a hand's cards in rising order. All arithmetic is in integers.
"""

from functools import cache
from math import comb, lcm

import numpy as np
import numpy.typing as npt
import polars as pl

from pokertables.cards.card import FACES, JOKER, Hand, HandArray, Ints, as_hands, spell
from pokertables.cards.deck import Deck
from pokertables.kernels.rank_sets import multisets

ALL = 31
HOLDS = np.arange(ALL + 1)
HELD = np.bitwise_count(HOLDS).astype(np.intp)
PREFERRED = np.lexsort((HOLDS, HELD))[::-1]
"""The rule for tied holds: the one that keeps more cards, and then the one with higher cards."""

Classes = npt.NDArray[np.int32]


@cache
def _classes_by_size() -> list[Classes]:
    """For each multiset of up to four faces, in colex order, its class under suit renaming."""
    tables: list[Classes] = []
    first = 0
    for size in range(5):
        picks = multisets(size, FACES).astype(np.uint16)
        # Each suit's ranks as one number in base 14; wild cards are in no suit.
        suits = np.zeros((4, picks.shape[1]), dtype=np.uint16)
        for faces in picks:
            in_suit = (faces % 4 == np.arange(4, dtype=np.uint16)[:, None]) & (faces < JOKER)
            suits += in_suit * (suits * 13 + faces // 4 + 1)
        for low, high in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)]:  # A sorting network.
            suits[low], suits[high] = (
                np.minimum(suits[low], suits[high]),
                np.maximum(suits[low], suits[high]),
            )
        unnamed = pl.Series(np.stack(list(suits), axis=1).view(np.uint64).ravel())
        classes = unnamed.unique().sort()
        numbers = pl.int_range(first, first + len(classes), dtype=pl.Int32, eager=True)
        tables.append(unnamed.replace_strict(classes, numbers).to_numpy())
        first += len(classes)
    return tables


def _subset_classes(hands: HandArray) -> Classes:
    """By hold, short of all five. The hands are sorted, with every wild card as a joker."""
    steps = np.array([[comb(face + n, n + 1) for face in range(FACES)] for n in range(4)], np.int32)
    step_of = [steps.take(faces, axis=1) for faces in hands]
    colex = np.zeros((ALL, hands.shape[1]), dtype=np.int32)
    for hold in range(1, ALL):
        top = hold.bit_length() - 1
        np.add(colex[hold ^ 1 << top], step_of[top][HELD[hold] - 1], out=colex[hold])
    for hold, places in enumerate(colex):
        places[:] = _classes_by_size()[HELD[hold]].take(places, mode="clip")
    return colex


class Draws:
    def __init__(self, deck: Deck, hands: HandArray, deals: Ints) -> None:
        """`hands` are the deck's unique hands, which stand for that many `deals` each."""
        self.deck, self.deals = deck, deals
        self.hands = self.in_order(hands)
        self.draws = np.array([comb(deck.size - 5, 5 - held) for held in HELD])
        """By hold, the number of ways to draw to it."""
        self.denominator = lcm(*self.draws.tolist())
        self.scale = self.denominator // self.draws
        self._classes = _subset_classes(self._wilds_as_jokers(self.hands))
        ends = [int(table.max()) + 1 for table in _classes_by_size()]
        self._class_count = ends[-1]
        completions = np.repeat([comb(deck.size - n, 5 - n) for n in range(5)], np.diff([0, *ends]))
        self._class_sizes = np.maximum(self._summed(deals) // completions, 1)

    def _wilds_as_jokers(self, hands: HandArray) -> HandArray:
        faces = [JOKER if self.deck.is_wild(face) else face for face in range(FACES)]
        return np.array(faces, dtype=np.uint8).take(hands)

    def in_order(self, hands: HandArray) -> HandArray:
        """The order that holds refer to: rising, with wild cards on top."""
        ordered = np.sort(self._wilds_as_jokers(hands).astype(np.uint16) * 64 + hands, axis=0)
        return (ordered % 64).astype(np.uint8)

    def _summed(self, amounts: Ints, offsets: Ints | int = 0, copies: int = 1) -> Ints:
        sums = np.zeros(copies * self._class_count, dtype=np.int64)
        for classes in self._classes:
            np.add.at(sums, classes + offsets, amounts)
        return sums

    def subset_sums(self, values: Ints) -> Ints:
        """For a subset of each class, the sum of the values of the deals that hold it."""
        sums: Ints = self._summed(self.deals * values) // self._class_sizes
        return sums

    def subset_counts(self, groups: Ints) -> Ints:
        """For a subset of each class, how many of the deals that hold it are in each group."""
        count = int(groups.max()) + 1
        sums = self._summed(self.deals, groups * self._class_count, count)
        counts: Ints = sums.reshape(count, -1) // self._class_sizes
        return counts.T

    def totals(self, values: Ints) -> Ints:
        """By hold and unique hand: the sum over the draws of the final hand's value."""
        sums, totals = self.subset_sums(values), np.empty((ALL + 1, len(values)), dtype=np.int64)
        for hold, classes in enumerate(self._classes):
            sums.take(classes, out=totals[hold], mode="clip")
        totals[ALL] = values
        return _without_discards(totals)

    def totals_of(self, hand: Hand, own: Ints | int, by_subset: Ints) -> Ints:
        """By hold of one hand `in_order`: from subset sums or counts, and the hand's `own`."""
        classes = _subset_classes(self._wilds_as_jokers(as_hands(hand)))[:, 0]
        return _without_discards(np.concatenate([by_subset[classes], [own]]))

    def describe(self, hand: Hand, holds: npt.NDArray[np.intp]) -> dict[str, object]:
        """The columns that open every list of one hand's holds."""
        return {
            "Hold": [spell(_kept(hand, hold)) for hold in holds],
            "Discard": [spell(_kept(hand, ALL - hold)) for hold in holds],
            "Draws": self.draws[holds],
        }

    def best_holds(self, totals: Ints, allowed: npt.NDArray[np.bool_] | None = None) -> Ints:
        """For each hand, the hold with the highest mean value, among any that are `allowed`."""
        best, highest = np.zeros(totals.shape[1], dtype=np.int64), np.full(totals.shape[1], -1)
        for hold in PREFERRED:
            scaled = totals[hold] * self.scale[hold]
            better = scaled > highest if allowed is None else (scaled > highest) & allowed[hold]
            np.putmask(best, better, hold)
            np.copyto(highest, scaled, where=better)
        return best

    def final_ways(self, holds: Ints) -> Ints:
        """How often each unique hand is the final one, in `denominator` draws to every deal."""
        fits = self.denominator * int(self.deals.sum()) < 2**57
        exact = np.int64 if fits else object  # Several decks need more than 64 bits.
        signed = self.deals.astype(exact) * (self.scale * (-1) ** HELD).astype(exact)[holds]
        spread = np.zeros(self._class_count, dtype=exact)
        for subset, classes in enumerate(self._classes):
            within = np.flatnonzero(holds & ~subset == 0)
            np.add.at(spread, classes[within], signed[within] * (-1) ** int(HELD[subset]))
        # A class's amount is shared among its subsets. What is left over adds up to whole ways.
        whole = spread // self._class_sizes
        part = (spread % self._class_sizes).astype(np.float64) / self._class_sizes
        ways: Ints = sum(whole.take(classes) for classes in self._classes) * self.deals - signed
        if part.any():
            ways += np.rint(sum(part.take(c) for c in self._classes) * self.deals).astype(np.int64)
        return ways


def _without_discards(sums: Ints) -> Ints:
    """From sums over the deals that hold each subset, to those that hold no other dealt card."""
    for bit in range(5):
        halves = sums.reshape(-1, 2, 2**bit, *sums.shape[1:])
        halves[:, 0] -= halves[:, 1]
    return sums


def _kept(hand: Hand, hold: int) -> Hand:
    return tuple(sorted(face for place, face in enumerate(hand) if hold >> place & 1))
