"""Draw poker. A unique hand is a combination of ranks with a suit pattern: nothing is dealt."""

from collections import Counter, defaultdict
from itertools import combinations_with_replacement, product
from math import comb, prod

import numpy as np
import polars as pl

from pokertables.cards.card import JOKER
from pokertables.cards.deck import Deck
from pokertables.cards.hand_text import spell_hands
from pokertables.cards.suits import CORE_TYPES, rank_groups, ranks_text, suit_pattern
from pokertables.models.enumeration.real import ReducedRows
from pokertables.models.glossary import RESULTS, glossary
from pokertables.warehouse.table import Column, Table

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
        weights[suit_pattern([suits for suits, _ in chosen])] += prod(w for _, w in chosen)
    return weights


def _rank_combinations(deck: Deck) -> dict[Shape, list[tuple[str, list[int], int]]]:
    """By shape: the ranks as text, their first faces, and the ways to choose the wild cards."""
    held = Counter(face // 4 for face in deck.cards)
    by_shape = defaultdict(list)
    for ranks in combinations_with_replacement(sorted(held, reverse=True), 5):
        groups = rank_groups(ranks)
        if any(count > held[rank] for rank, count in groups):
            continue
        wild = {rank for rank, _ in groups if deck.is_wild(4 * rank)}
        faces = [min(4 * r + n * (r in wild), JOKER) for r, count in groups for n in range(count)]
        ways = prod(comb(held[rank], count) for rank, count in groups if rank in wild)
        shape = tuple((count, rank in wild) for rank, count in groups)
        by_shape[shape].append((ranks_text(groups), faces, ways))
    return by_shape


def unique_hands(deck: Deck, five: pl.DataFrame) -> pl.DataFrame:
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
                CoreType=pl.lit(CORE_TYPES[tuple(size for size, _ in shape)]),
                Faces=pl.col("Faces").list.to_array(5) + pl.col("Suits").list.to_array(5),
                Deals=pl.col("WildWays") * pl.col("Weight"),
            )
        )
    order = pl.col("CoreType").cast(pl.Enum(CORE_TYPES.values()))
    rows = pl.concat(parts).sort(order, maintain_order=True).with_row_index("UniqueIndex", 1)
    hands = np.ascontiguousarray(rows["Faces"].to_numpy().T, dtype=np.uint8)
    results = five.select("FiveIndex", "Hand", "Strength", "Score")[ReducedRows(deck, 5).of(hands)]
    return rows.hstack(results).with_columns(Example=spell_hands(hands))


columns = glossary(
    Column("UniqueIndex", "INTEGER", "A row of UniqueHands."),
    Column("CoreType", "VARCHAR", "How the dealt ranks group, from No Pair to Five of a Kind."),
    Column(
        "SuitPattern",
        "VARCHAR",
        "The suits in the order of Ranks: A is the first to appear, B the second. W is wild.",
    ),
    Column("Example", "VARCHAR", "One of the deals."),
    Column("Deals", "BIGINT", "How many real deals the row stands for.", "weight"),
    Column("Weight", "BIGINT", "How many deals have the pattern, for one set of ranks.", "count"),
    Column("RankCombinations", "BIGINT", "How many sets of ranks take the pattern.", "count"),
    Column("MainRank", "INTEGER", "The rank of the largest group, or else of the top card."),
    Column("Kicker", "INTEGER", "The highest unmatched rank, or a full house's pair; else null."),
)
TABLES = [
    Table(
        "UniqueHands",
        "A five-card deal that differs by more than suit names.",
        columns(f"UniqueIndex CoreType Ranks SuitPattern Example Deals FiveIndex {RESULTS}"),
        references={"FiveIndex": "Five"},
        rows=unique_hands,
        inputs=("Five",),
        built="on first use",
    ),
    Table(
        "SuitPatterns",
        "A suit pattern of a core type, with its weight.",
        columns("CoreType SuitPattern Weight RankCombinations Deals"),
        key=("CoreType", "SuitPattern", "Weight"),
        built="on first use",
    ),
    Table(
        "FiveFits",
        "A way that a video poker pay table can read a reduced five-card hand.",
        columns("FiveIndex Hand MainRank Kicker"),
        key=("FiveIndex", "Hand", "MainRank", "Kicker"),
        references={"FiveIndex": "Five", "Hand": "Hands"},
        built="on first use",
    ),
]
