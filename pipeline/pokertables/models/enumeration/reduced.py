"""Reduced hands: each card is in the flush suit (S), in any other (N), or wild (W).

While they are enumerated, a reduced card is the code 2 × rank + 1 if it is S, and a wild one 0.
"""

from functools import lru_cache
from math import comb

import numpy as np
import polars as pl

from pokertables.cards.card import ACE, RANKS
from pokertables.cards.deck import Deck
from pokertables.kernels.lookup import WILD_DIGIT

WILD = 0
SIZE_WORDS = {5: "Five", 6: "Six", 7: "Seven"}

CODES = range(2 * ACE + 2)
TEXT = pl.Series(["**W" if c == WILD else f"{c // 2:.>2}{'NS'[c % 2]}" for c in CODES])
MEANINGS = pl.DataFrame(
    [(None, "W") if code == WILD else (code // 2, "NS"[code % 2]) for code in CODES],
    {"Rank": pl.Int32, "Suit": pl.String},
    orient="row",
)
_KEY = pl.Series([8 ** (c // 2 - 2 if c // 2 in RANKS else WILD_DIGIT) for c in CODES])


def code_columns(size: int) -> list[pl.Expr]:
    return [pl.col(f"Code{place}") for place in range(1, size + 1)]


def by_code(values: pl.Series, code: pl.Expr) -> pl.Expr:
    return pl.lit(values).gather(code)


def ascending(prefix: str, size: int, choices: int, *, repeats: bool) -> pl.DataFrame:
    """Every way to pick `size` of `range(choices)`, as the sorted columns `prefix`1, `prefix`2….

    >>> ascending("C", 2, 3, repeats=False).rows()
    [(0, 1), (0, 2), (1, 2)]
    """
    step = 0 if repeats else 1
    rows = pl.LazyFrame({"Start": [0]})
    for place in range(1, size + 1):
        name, stop = f"{prefix}{place}", choices - step * (size - place)
        rows = (
            rows.with_columns(pl.int_ranges("Start", stop, dtype=pl.Int8).alias(name))
            .explode(name)
            .with_columns(Start=pl.col(name) + step)
        )
    return rows.drop("Start").collect(engine="in-memory")


def multisets(prefix: str, size: int, choices: int, copies: int, ways: str) -> pl.DataFrame:
    """The multisets that `copies` of each choice allow, with the number of `ways` to deal each.

    That is the product of C(copies, count) over the choices, taken a card at a time.

    >>> multisets("R", 2, 2, copies=4, ways="Ways").rows()
    [(0, 0, 6), (0, 1, 16), (1, 1, 6)]
    """
    if size == 0:
        return pl.DataFrame({ways: [1]})
    cards = [pl.col(f"{prefix}{place}") for place in range(1, size + 1)]
    ordered_deals, orders = pl.lit(1, pl.Int64), pl.lit(1, pl.Int64)
    for place, this in enumerate(cards):
        taken = pl.sum_horizontal(0, *(this == earlier for earlier in cards[:place])).cast(pl.Int64)
        ordered_deals *= (copies - taken).clip(0)
        orders *= taken + 1
    return (
        ascending(prefix, size, choices, repeats=True)
        .with_columns((ordered_deals // orders).alias(ways))
        .filter(pl.col(ways) > 0)
    )


def _suited_and_others(deck: Deck, suited: int, others: int, wilds: int) -> pl.DataFrame:
    """Hands with that many cards in one suit, outside it, and wild. None suited: suits ignored."""
    choices = len(deck.natural_ranks)
    ranks = pl.lit(pl.Series(deck.natural_ranks, dtype=pl.Int8))
    other_copies = deck.decks * (3 if suited else 4)
    codes = [
        *[pl.repeat(WILD, pl.len(), dtype=pl.Int8)] * wilds,
        *(ranks.gather(pl.col(f"S{place + 1}")) * 2 + 1 for place in range(suited)),
        *(ranks.gather(pl.col(f"N{place + 1}")) * 2 for place in range(others)),
    ]
    choices_of_suit_and_wilds = (4 if suited else 1) * comb(deck.wild_count, wilds)
    return (
        multisets("S", suited, choices, deck.decks, "SuitedWays")
        .join(multisets("N", others, choices, other_copies, "OtherWays"), how="cross")
        .select(
            Codes=pl.concat_arr(codes).arr.sort(),
            Equiv=pl.col("SuitedWays") * pl.col("OtherWays") * choices_of_suit_and_wilds,
        )
        .select(
            *(pl.col("Codes").arr.get(p).alias(f"Code{p + 1}") for p in range(len(codes))), "Equiv"
        )
        .with_columns(RankKey=pl.sum_horizontal(by_code(_KEY, c) for c in code_columns(len(codes))))
    )


@lru_cache(maxsize=2)
def reduced_hands(deck: Deck, size: int) -> pl.DataFrame:
    """Every reduced hand: `Index`, `Type`, its codes and keys, and the `Equiv` real hands."""
    wild_counts = range(min(deck.wild_count, size) + 1)
    flushes = pl.concat(
        _suited_and_others(deck, suited, size - wilds - suited, wilds)
        for wilds in wild_counts
        for suited in range(5 - wilds, size - wilds + 1)
    )
    flush_deals = flushes.group_by("RankKey").agg(Flushes=pl.col("Equiv").sum())
    plain = (
        pl.concat(_suited_and_others(deck, 0, size - wilds, wilds) for wilds in wild_counts)
        .join(flush_deals, on="RankKey", how="left")
        .with_columns(pl.col("Equiv") - pl.col("Flushes").fill_null(0))
        .filter(pl.col("Equiv") > 0)
        .drop("Flushes")
    )
    flush_key = pl.sum_horizontal(
        by_code(_KEY, code) * ((code % 2 == 1) | (code == WILD)) for code in code_columns(size)
    )
    return (
        pl.concat(
            [
                plain.with_columns(Type=pl.lit("N"), FlushKey=pl.lit(0, pl.Int64)),
                flushes.with_columns(Type=pl.lit("F"), FlushKey=flush_key),
            ]
        )
        .sort(pl.col("Type") == "F", *code_columns(size))
        .with_columns(Index=pl.int_range(1, pl.len() + 1, dtype=pl.Int32))
        .rechunk()
    )


def spelled_hands(deck: Deck, size: int) -> pl.DataFrame:
    """The reduced hands as the SQL models take them."""
    text = pl.concat_str((by_code(TEXT, code) for code in code_columns(size)), separator="|")
    hands = reduced_hands(deck, size).with_columns(
        Cards=text, Wilds=pl.col("RankKey") // _KEY[WILD]
    )
    return hands.rename({name: SIZE_WORDS[size] + name for name in ("Index", "Cards", "Equiv")})


def with_enums(frame: pl.DataFrame) -> pl.DataFrame:
    """For a small frame whose rows are about to be repeated millions of times."""
    texts = frame.select(pl.col(pl.String))
    return frame.cast({text.name: pl.Enum(text.drop_nulls().unique().sort()) for text in texts})


def a_card_a_row(hands: pl.DataFrame, keys: list[str], meanings: pl.DataFrame) -> pl.DataFrame:
    """Expand hands of five codes to five rows each. Row n of `meanings` describes code n."""
    codes = hands.select(code_columns(5)).to_numpy(order="c").ravel().astype(np.uint32)
    places = {key: np.repeat(hands[key].to_numpy(), 5) for key in keys}
    places["Position"] = np.tile(np.arange(1, 6, dtype=np.int32), hands.height)
    return pl.DataFrame(places).hstack(with_enums(meanings)[codes])
