"""Reduced hands: each card is in the flush suit (S), in any other (N), or wild (W).

While they are enumerated, a reduced card is the code 2 × rank + 1 if it is S, and a wild one 0.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from math import comb

import numpy as np
import polars as pl

from pokertables.cards.card import ACE, NAMES, RANKS, rank_of
from pokertables.cards.deck import Deck
from pokertables.kernels.keys import WILD_DIGIT
from pokertables.models.combinations import ascending, multisets

WILD = 0
PICKS = np.array(list(combinations(range(7), 5)))
_HANDS_AT_A_TIME = 8_000

_CODES = range(2 * ACE + 2)
_TEXT = pl.Series(["**W" if c == WILD else f"{c // 2:.>2}{'NS'[c % 2]}" for c in _CODES])
_MEANINGS = pl.DataFrame(
    [(None, "W") if code == WILD else (code // 2, "NS"[code % 2]) for code in _CODES],
    {"Rank": pl.Int32, "Suit": pl.String},
    orient="row",
)
_KEY = pl.Series([8 ** (c // 2 - 2 if c // 2 in RANKS else WILD_DIGIT) for c in _CODES])


def _codes(size: int) -> list[pl.Expr]:
    return [pl.col(f"Code{place}") for place in range(1, size + 1)]


def _by_code(values: pl.Series, code: pl.Expr) -> pl.Expr:
    return pl.lit(values).gather(code)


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
        .with_columns(RankKey=pl.sum_horizontal(_by_code(_KEY, c) for c in _codes(len(codes))))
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
        _by_code(_KEY, code) * ((code % 2 == 1) | (code == WILD)) for code in _codes(size)
    )
    return (
        pl.concat(
            [
                plain.with_columns(Type=pl.lit("N"), FlushKey=pl.lit(0, pl.Int64)),
                flushes.with_columns(Type=pl.lit("F"), FlushKey=flush_key),
            ]
        )
        .sort(pl.col("Type") == "F", *_codes(size))
        .with_columns(Index=pl.int_range(1, pl.len() + 1, dtype=pl.Int32))
        .rechunk()
    )


def spelled_hands(deck: Deck, size: int) -> pl.DataFrame:
    """The reduced hands as the SQL models take them."""
    text = pl.concat_str((_by_code(_TEXT, code) for code in _codes(size)), separator="|")
    return reduced_hands(deck, size).select("Index", "Type", "Equiv", "RankKey", Cards=text)


def with_enums(frame: pl.DataFrame) -> pl.DataFrame:
    """For a small frame whose rows are about to be repeated millions of times."""
    texts = frame.select(pl.col(pl.String))
    return frame.cast({text.name: pl.Enum(text.drop_nulls().unique().sort()) for text in texts})


def a_card_a_row(hands: pl.DataFrame, keys: list[str], meanings: pl.DataFrame) -> pl.DataFrame:
    """Expand hands of five codes to five rows each. Row n of `meanings` describes code n."""
    codes = hands.select(_codes(5)).to_numpy(order="c").ravel().astype(np.uint32)
    places = {key: np.repeat(hands[key].to_numpy(), 5) for key in keys}
    places["Position"] = np.tile(np.arange(1, 6, dtype=np.int32), hands.height)
    return pl.DataFrame(places).hstack(with_enums(meanings)[codes])


def five_expanded(deck: Deck) -> Iterator[pl.DataFrame]:
    hands = reduced_hands(deck, 5).rename({"Index": "FiveIndex"})
    yield a_card_a_row(hands, ["FiveIndex"], _MEANINGS)


def _picks(deck: Deck) -> Iterator[pl.DataFrame]:
    """The 21 five-card picks of every reduced seven-card hand, a batch of hands at a time."""
    for hands in reduced_hands(deck, 7).iter_slices(_HANDS_AT_A_TIME):
        codes = hands.select(_codes(7)).to_numpy()
        first = (hands["Index"][0] - 1) * len(PICKS) + 1
        yield pl.DataFrame(
            {
                "SevenIndex": np.repeat(hands["Index"].to_numpy(), len(PICKS)),
                "ScoreIndex": np.arange(first, first + len(PICKS) * hands.height, dtype=np.int32),
            }
            | {f"Code{place}": codes[:, cards].ravel() for place, cards in enumerate(PICKS.T, 1)}
        )


def _pick_key() -> pl.Expr:
    return pl.sum_horizontal(c.cast(pl.Int32) * len(_CODES) ** p for p, c in enumerate(_codes(5)))


def distinct_picks(deck: Deck) -> pl.DataFrame:
    """Each different set of five card columns, for SQL to score once."""
    keys = pl.concat(picks.select(PickKey=_pick_key().unique()) for picks in _picks(deck)).unique()
    codes = (pl.col("PickKey") // len(_CODES) ** place % len(_CODES) for place in range(5))
    return keys.with_columns(_by_code(_TEXT, c).alias(f"Card{p}") for p, c in enumerate(codes, 1))


def seven_picks(deck: Deck, scored: pl.DataFrame) -> Iterator[pl.DataFrame]:
    """Every pick, with the features and results of its five cards."""
    scored = with_enums(scored)
    for picks in _picks(deck):
        yield picks.select("SevenIndex", "ScoreIndex", PickKey=_pick_key()).join(
            scored, on="PickKey", how="left", maintain_order="left"
        )


def seven_expanded(deck: Deck) -> Iterator[pl.DataFrame]:
    for picks in _picks(deck):
        yield a_card_a_row(picks, ["SevenIndex", "ScoreIndex"], _MEANINGS)


def wild_plays(deck: Deck) -> pl.DataFrame:
    """The ranks that a hand's wild cards can take. They fill its first positions."""
    plays = [
        ascending("", wilds, len(RANKS), repeats=True)
        .with_row_index("Play")
        .unpivot(index="Play", variable_name="Position", value_name="Rank")
        .select(
            pl.lit(wilds).alias("Wilds"),
            pl.col("Play", "Position").cast(pl.Int32),
            pl.col("Rank").cast(pl.Int32) + RANKS[0],
        )
        for wilds in range(1, min(deck.wild_count, 5) + 1)
    ]
    no_plays = pl.DataFrame(schema=dict.fromkeys(["Wilds", "Play", "Position", "Rank"], pl.Int32))
    return pl.concat([no_plays, *plays])


def cards(deck: Deck) -> Iterator[pl.DataFrame]:
    rows = []
    for face in sorted(set(deck.cards)):
        name, rank = NAMES[face], rank_of(face)
        plain, suited = (WILD, WILD) if deck.is_wild(face) else (2 * rank, 2 * rank + 1)
        rank_and_suit = (rank, name[1]) if rank in RANKS else (None, None)
        rows.append((name, *rank_and_suit, _TEXT[plain], _TEXT[suited], face, deck.copies[face]))
    schema = ["Card", "Rank", "Suit", "NCard", "SCard", "CardId", "Copies"]
    yield pl.DataFrame(rows, schema=schema, orient="row")
