"""Unique hands: each combination of ranks with each suit pattern of its shape. Nothing is dealt."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from itertools import combinations_with_replacement, product
from math import comb, prod

import numpy as np
import polars as pl

from pokertables.cards import patterns
from pokertables.cards.card import JOKER
from pokertables.cards.deck import Deck
from pokertables.cards.text import spell_hands
from pokertables.models.real import ReducedRows

Shape = tuple[tuple[int, bool], ...]
"""The size of each rank group, and whether it is wild."""


def _suit_patterns(shape: Shape, copies: int) -> Counter[str]:
    """Each pattern, with the ways to give the natural cards their suits."""
    choices = [
        [((4,) * size, 1)]
        if is_wild
        else [
            (suits, ways)
            for suits in combinations_with_replacement(range(4), size)
            if (ways := prod(comb(copies, count) for count in Counter(suits).values()))
        ]
        for size, is_wild in shape
    ]
    weights: Counter[str] = Counter()
    for chosen in product(*choices):
        weights[patterns.suit_pattern([suits for suits, _ in chosen])] += prod(w for _, w in chosen)
    return weights


def _rank_combinations(deck: Deck) -> dict[Shape, list[tuple[str, list[int], int]]]:
    """By shape: the ranks as text, their first faces, and the ways to choose the wild cards."""
    held = Counter(face // 4 for face in deck.cards)
    by_shape = defaultdict(list)
    for ranks in combinations_with_replacement(sorted(held, reverse=True), 5):
        groups = patterns.rank_groups(ranks)
        if any(count > held[rank] for rank, count in groups):
            continue
        wild = {rank for rank, _ in groups if deck.is_wild(4 * rank)}
        faces = [min(4 * r + n * (r in wild), JOKER) for r, count in groups for n in range(count)]
        ways = prod(comb(held[rank], count) for rank, count in groups if rank in wild)
        shape = tuple((count, rank in wild) for rank, count in groups)
        by_shape[shape].append((patterns.ranks_text(groups), faces, ways))
    return by_shape


def unique_hands(deck: Deck, five: pl.DataFrame) -> Iterator[pl.DataFrame]:
    parts = []
    for shape, combinations in sorted(_rank_combinations(deck).items(), reverse=True):
        ranks = pl.DataFrame(combinations, ["Ranks", "Faces", "WildWays"], orient="row")
        suits = [
            (pattern, ["ABCDW".index(suit) % 4 for suit in pattern], weight)
            for pattern, weight in sorted(_suit_patterns(shape, deck.decks).items())
        ]
        suited = pl.DataFrame(suits, ["SuitPattern", "Suits", "Weight"], orient="row")
        parts.append(
            ranks.join(suited, how="cross", maintain_order="left_right").select(
                "Ranks",
                "SuitPattern",
                CoreType=pl.lit(patterns.CORE_TYPES[tuple(size for size, _ in shape)]),
                Faces=pl.col("Faces").list.to_array(5) + pl.col("Suits").list.to_array(5),
                Deals=pl.col("WildWays") * pl.col("Weight"),
            )
        )
    order = pl.col("CoreType").cast(pl.Enum(patterns.CORE_TYPES.values()))
    rows = pl.concat(parts).sort(order, maintain_order=True).with_row_index("UniqueIndex", 1)
    hands = np.ascontiguousarray(rows["Faces"].to_numpy().T, dtype=np.uint8)
    results = five.select("FiveIndex", "Hand", "Strength", "Score")[ReducedRows(deck, 5).of(hands)]
    yield rows.hstack(results).with_columns(Example=spell_hands(hands))
