"""Scoring is two lookups, both filled from the scored tables: by ranks, and by the flush suit."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from itertools import combinations, combinations_with_replacement
from typing import ClassVar

import numpy as np
import polars as pl

from pokertables.cards.card import BLANK, JOKER, RANK_LETTERS, HandArray, Ints
from pokertables.cards.deck import Deck
from pokertables.cards.games import HAND_SIZE
from pokertables.cards.numbers import FACES_OF, Notation
from pokertables.kernels import best_hands
from pokertables.kernels.lookup import (
    FIFTH_CARD,
    MOST_CARDS,
    RANK_KEY_MASK,
    SUIT_SHIFT,
    SUIT_START,
    WILD_DIGIT,
    Lookup,
    LookupArrays,
    Strengths,
    card_tallies,
)
from pokertables.loops import compiled_if_worthwhile

_SUIT_BITS = [1 << SUIT_SHIFT + 4 * suit for suit in range(4)]

_LONG_CHUNK = 5_000
"""Shorter buffers are sooner copied into one than taken one at a time."""

_PICKS_A_HAND = 10
"""Trying about this many picks takes as long as scoring one plain hand."""


@dataclass(frozen=True, eq=False)
class Scorer:
    TABLES: ClassVar = ("RankLookup", "FlushLookup", "Five", "Hands")

    deck: Deck
    plain: Lookup
    flush: Lookup
    results: pl.DataFrame
    """Row n is what Strength n means: Hand, HandOrder, Score, Description, Ranks. 0 is null.

    A low has no HandOrder and no Score.
    """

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
        return cls.of(deck, ranks, flushes.rename({"FlushKey": "RankKey"}), results)

    @classmethod
    def of(
        cls, deck: Deck, plain: pl.DataFrame, suited: pl.DataFrame, results: pl.DataFrame
    ) -> "Scorer":
        """From two frames of RankKey and Strength, and the results of each Strength from 1 up."""
        unsuited, by_suit = (Lookup(rows["RankKey"], rows["Strength"]) for rows in (plain, suited))
        return cls(deck, unsuited, by_suit, pl.concat([results.clear(1), results], rechunk=True))

    @cached_property
    def shown(self) -> pl.DataFrame:
        """The results that users see."""
        return self.results.drop("HandOrder", "Ranks", strict=False)

    @cached_property
    def hand_orders(self) -> Ints:
        """HandOrder by Strength."""
        return self.results["HandOrder"].fill_null(0).cast(pl.Int64).to_numpy()

    @cached_property
    def hand_names(self) -> list[str]:
        """The categories, weakest first."""
        return self.results["Hand"].drop_nulls().unique(maintain_order=True).to_list()

    def strengths(self, hands: HandArray) -> Strengths:
        """Of the best five of each hand. Fewer than five cards get 0."""
        strengths = np.empty(hands.shape[1], dtype=np.int16)
        compiled_if_worthwhile(len(strengths), best_hands.score)(
            _padded(hands), *self._lookups, strengths
        )
        return strengths

    def strengths_of_numbers(
        self, columns: Sequence[pl.Series], notation: Notation, held: int
    ) -> Strengths | None:
        """The quick way for up to seven columns of integers, each a card or null.

        A hand with a null among its first `held` places gets 0. If any hand has a repeat or a
        number that is no card of the deck, there is no result.
        """
        if len(columns) > MOST_CARDS or len(set(map(len, columns))) != 1:
            raise ValueError("these are not the columns of one hand a row")
        strengths = left = np.empty(len(columns[0]), dtype=np.int16)
        score = compiled_if_worthwhile(len(strengths), best_hands.score_numbers)
        tables = *_by_number(self.deck, notation), self.plain.arrays, self.flush.arrays
        for chunk in _chunks(columns):
            numbers, missing = _as_arrays(chunk)
            scored, left = left[: len(numbers[0])], left[len(numbers[0]) :]
            if not score(numbers, missing, *tables, scored):
                return None
            if missing is not None:
                scored *= missing & (2**held - 1) == 0
        return strengths

    def best_picks(
        self, holes: HandArray, boards: HandArray, must_play: int
    ) -> tuple[HandArray, Strengths]:
        """Each hand's best five of which exactly `must_play` are hole cards, and its strength."""
        count = holes.shape[1]
        if boards.shape[1] != count:
            raise ValueError("each hand needs a board")
        fives, strengths = np.full((HAND_SIZE, count), BLANK, np.uint8), np.empty(count, np.int16)
        of_hole = _picks(len(holes), must_play)
        of_board = _picks(len(boards), HAND_SIZE - must_play)
        hole_sets, board_sets, by_sets = _by_ranks(self.plain, must_play)
        work = count * len(of_hole) * len(of_board) // _PICKS_A_HAND
        compiled_if_worthwhile(work, best_hands.pick)(
            _checked(holes),
            of_hole,
            _checked(boards),
            of_board,
            card_tallies(self.deck),
            hole_sets.arrays,
            board_sets.arrays,
            by_sets,
            self.flush.arrays,
            fives,
            strengths,
        )
        return fives, strengths

    def on_boards(self, holes: HandArray, boards: HandArray, must_play: int | None) -> Strengths:
        """The strength of each hand's hole cards on its board, where any or so many must play."""
        if must_play:
            return self.best_picks(holes, boards, must_play)[1]
        return self.strengths(np.vstack([holes, boards]))

    def best_five(self, hands: HandArray, strengths: Strengths) -> HandArray:
        """The cards that make each hand, in the order of its Ranks. Blanks for a strength of 0."""
        if len(strengths) != hands.shape[1] or strengths.max(initial=0) >= len(self._ranks):
            raise ValueError("these are not the hands' strengths")
        fives = np.full((HAND_SIZE, len(strengths)), BLANK, dtype=np.uint8)
        compiled_if_worthwhile(len(strengths), best_hands.best_five)(
            _padded(hands), strengths, self._ranks, self._stand_ins, *self._lookups, fives
        )
        return fives

    @cached_property
    def _lookups(self) -> tuple[Ints, LookupArrays, LookupArrays]:
        return card_tallies(self.deck), self.plain.arrays, self.flush.arrays

    @cached_property
    def _ranks(self) -> HandArray:
        """By Strength, its five ranks from 0."""
        letters = self.results["Ranks"].fill_null("22222").str.join().item()
        ranks = letters.encode().translate(bytes.maketrans(RANK_LETTERS.encode(), bytes(range(13))))
        return np.frombuffer(ranks, dtype=np.uint8).reshape(-1, HAND_SIZE)

    @cached_property
    def _stand_ins(self) -> HandArray:
        """By rank from 0, the faces that can play as it: its own four, and then the wild ones."""
        wild = sorted(filter(self.deck.is_wild, set(self.deck.cards)))
        return np.array([[*range(face, face + 4), *wild] for face in range(0, JOKER, 4)], np.uint8)


class OneHandScorer:
    """The two lookups as dicts. For one hand, they answer sooner than an array could be made.

    A card's worth is its tally, and above that a bit of its own, by which a repeat shows.
    """

    def __init__(
        self, deck: Deck, faces: Mapping[str, int], ranks: pl.DataFrame, flushes: pl.DataFrame
    ) -> None:
        """`faces` has the spellings that it is to read."""
        tallies = card_tallies(deck).tolist()
        self._copies = deck.copies
        self._faces: dict[object, int] = {w: face for w, face in faces.items() if deck.copies[face]}
        self._worth = {word: tallies[f] + (1 << 64 + f) for word, f in self._faces.items()}
        self._plain: dict[int, int] = dict(ranks.select("RankKey", "Strength").iter_rows())
        self._flush: dict[int, int] = dict(flushes.select("FlushKey", "Strength").iter_rows())

    def strength(self, words: Sequence[object]) -> int:
        """0 unless the words are five to seven cards that can be dealt together."""
        worth, total = self._worth, SUIT_START
        try:
            for word in words:
                total += worth[word]
            key = total & RANK_KEY_MASK
            strength = self._plain[key]
        except (KeyError, TypeError):
            return 0
        if (total >> 64).bit_count() < len(words) and not self._can_be_dealt(words):
            return 0
        if not total & FIFTH_CARD:
            return strength
        if len(words) == HAND_SIZE:
            return flush if (flush := self._flush.get(key, 0)) > strength else strength
        for suit in _SUIT_BITS:  # Wild cards can make several flushes.
            if total & 8 * suit:
                suited = sum(worth[word] for word in words if worth[word] & suit)
                strength = max(strength, self._flush.get(suited & RANK_KEY_MASK, 0))
        return strength

    def _can_be_dealt(self, words: Sequence[object]) -> bool:
        faces = [self._faces[word] for word in words]
        return len(faces) <= MOST_CARDS and all(faces.count(f) <= self._copies[f] for f in faces)


def _checked(hands: HandArray) -> HandArray:
    """Any byte is a safe face, but more cards than a lookup holds would index past its end."""
    if len(hands) > MOST_CARDS:
        raise ValueError(f"{len(hands)} places are too many to score")
    return np.ascontiguousarray(hands, dtype=np.uint8)


def _padded(hands: HandArray) -> HandArray:
    if len(hands) < MOST_CARDS:
        blanks = np.full((MOST_CARDS - len(hands), hands.shape[1]), BLANK, np.uint8)
        hands = np.concatenate([hands, blanks])
    return _checked(hands)


def _chunks(columns: Sequence[pl.Series]) -> Iterable[Sequence[pl.Series]]:
    """The columns buffer by buffer, if their buffers line up and are too long to copy."""
    lengths, *others = {tuple(column.chunk_lengths()) for column in columns}
    if others or len(lengths) == 1 or sum(lengths) < _LONG_CHUNK * len(lengths):
        return [columns]
    return zip(*(column.get_chunks() for column in columns), strict=True)


def _as_arrays(columns: Sequence[pl.Series]) -> tuple[best_hands.Numbers, HandArray | None]:
    """The columns' own buffers where they can be, and a bit for each null if there are any."""
    arrays, missing = [], None
    for place, column in enumerate(columns):
        if column.has_nulls():
            nulls = column.is_null().to_numpy().view(np.uint8) * np.uint8(1 << place)
            missing = nulls if missing is None else missing | nulls
            column = column.fill_null(0)
        arrays.append(column.to_numpy())
    if len({array.dtype for array in arrays}) > 1:
        arrays = [array.astype(np.int64) for array in arrays]
    for array in arrays:
        array.flags.writeable = False  # To a loop, an array that can be written is another type.
    return tuple(arrays), missing


@cache
def _by_number(deck: Deck, notation: Notation) -> tuple[int, Ints, Ints]:
    """For `score_numbers`: the deck's faces if it can do without the rest; each bit and tally."""
    bits, tallies = np.zeros((2, best_hands.NO_NUMBER + 1), dtype=np.int64)
    bits[: best_hands.NO_NUMBER] = -1
    for number, face in FACES_OF[notation].items():
        if deck.copies[face]:
            bits[number], tallies[number] = 1 << face, card_tallies(deck)[face]
    are_faces = notation == "id" and deck.wild is None
    return int(bits[bits > 0].sum()) if are_faces else 0, bits, tallies


@cache
def _picks(places: int, size: int) -> HandArray:
    """Every way to take that many of the places, one a row."""
    return np.array(list(combinations(range(places), size)), dtype=np.uint8).reshape(-1, size)


@lru_cache(maxsize=8)
def _by_ranks(lookup: Lookup, must_play: int) -> tuple[Lookup, Lookup, Strengths]:
    """A number for each set of ranks, and by two such numbers the strength of board and hole.

    It is the lookup, laid out small enough for the processor's cache. 0 is a short set.
    """
    digits = [8**digit for digit in range(WILD_DIGIT + 1)]
    board, hole = (
        [0, *map(sum, combinations_with_replacement(digits, size))]
        for size in (HAND_SIZE - must_play, must_play)
    )
    of_hole, of_board = (Lookup(pl.Series(s), pl.Series(range(len(s)))) for s in (hole, board))
    return of_hole, of_board, lookup[np.add.outer(board, hole)]
