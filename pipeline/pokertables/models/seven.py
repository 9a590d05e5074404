"""Seven-card hands, each scored as the best of its 21 picks of five."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations
from math import comb

import numpy as np
import polars as pl

from pokertables.cards.deck import Deck
from pokertables.models.enumeration import real, reduced
from pokertables.models.enumeration.reduced import CODES, TEXT, by_code, code_columns
from pokertables.models.glossary import EQUIV_MEANING, FEATURES, RESULTS, glossary
from pokertables.warehouse.table import Column, Table

_PICKS = np.array(list(combinations(range(7), 5)))
_HANDS_AT_A_TIME = 8_000


def _picks(deck: Deck) -> Iterator[pl.DataFrame]:
    """The 21 five-card picks of every reduced seven-card hand, a batch of hands at a time."""
    for hands in reduced.reduced_hands(deck, 7).iter_slices(_HANDS_AT_A_TIME):
        codes = hands.select(code_columns(7)).to_numpy()
        first = (hands["Index"][0] - 1) * len(_PICKS) + 1
        yield pl.DataFrame(
            {
                "SevenIndex": np.repeat(hands["Index"].to_numpy(), len(_PICKS)),
                "ScoreIndex": np.arange(first, first + len(_PICKS) * hands.height, dtype=np.int32),
            }
            | {f"Code{place}": codes[:, cards].ravel() for place, cards in enumerate(_PICKS.T, 1)}
        )


def _pick_key() -> pl.Expr:
    return pl.sum_horizontal(
        c.cast(pl.Int32) * len(CODES) ** p for p, c in enumerate(code_columns(5))
    )


def distinct_picks(deck: Deck) -> pl.DataFrame:
    keys = pl.concat(picks.select(PickKey=_pick_key().unique()) for picks in _picks(deck)).unique()
    codes = (pl.col("PickKey") // len(CODES) ** place % len(CODES) for place in range(5))
    return keys.with_columns(by_code(TEXT, c).alias(f"Card{p}") for p, c in enumerate(codes, 1))


def seven_picks(deck: Deck, scored: pl.DataFrame) -> Iterator[pl.DataFrame]:
    scored = reduced.with_enums(scored)
    for picks in _picks(deck):
        yield picks.select("SevenIndex", "ScoreIndex", PickKey=_pick_key()).join(
            scored, on="PickKey", how="left", maintain_order="left"
        )


def seven_expanded(deck: Deck) -> Iterator[pl.DataFrame]:
    for picks in _picks(deck):
        yield reduced.a_card_a_row(picks, ["SevenIndex", "ScoreIndex"], reduced.MEANINGS)


columns = glossary(
    Column("SevenIndex", "INTEGER", "A row of Seven."),
    Column("SevenFullIndex", "INTEGER", "A row of Seven_Full."),
    Column("ScoreIndex", "INTEGER", "A row of SevenM: one five-card pick."),
    Column("SevenCards", "VARCHAR", "The reduced cards, sorted: .2N|.5S|.7S|.9S|11N|13S|14S."),
    Column("SevenEquiv", "BIGINT", EQUIV_MEANING, "weight"),
    Column("PickKey", "INTEGER", "The pick's five reduced cards as one number."),
    *(
        Column(f"Card{place}", "VARCHAR", f"The pick's {word} reduced card, such as .7N.")
        for place, word in enumerate(["lowest", "second", "third", "fourth", "highest"], 1)
    ),
)
_CARDS = "Card1 Card2 Card3 Card4 Card5"
_table = partial(Table, decks="no wild cards")
TABLES = [
    _table(
        "ReducedSeven",
        "A reduced seven-card hand, counted but not yet scored.",
        columns("SevenIndex SevenCards Type SevenEquiv"),
        rows=partial(reduced.spelled_hands, size=7),
        built="as a step",
    ),
    _table(
        "DistinctPicks",
        "Five reduced cards that some seven-card hand holds.",
        columns(f"PickKey {_CARDS}"),
        rows=distinct_picks,
        built="as a step",
    ),
    _table(
        "ScoredPicks",
        "A distinct pick, with its features and results.",
        columns(f"PickKey {_CARDS} {FEATURES} {RESULTS} FiveIndex"),
        built="as a step",
    ),
    _table(
        "Seven",
        "A reduced seven-card hand, with the results of its best five cards.",
        columns(f"SevenIndex SevenCards Type SevenEquiv {RESULTS} FiveIndex Description"),
        references={"Hand": "Hands", "FiveIndex": "Five"},
    ),
    _table(
        "SevenM",
        "One of the 21 five-card picks of a reduced seven-card hand.",
        columns(f"SevenIndex ScoreIndex {_CARDS} {FEATURES} {RESULTS} FiveIndex"),
        key=("ScoreIndex",),
        references={"SevenIndex": "Seven", "FiveIndex": "Five"},
        rows=seven_picks,
        inputs=("ScoredPicks",),
        built="with the standard deck",
    ),
    _table(
        "SevenExp",
        "A card of a five-card pick.",
        columns("SevenIndex ScoreIndex Position Rank Suit"),
        key=("ScoreIndex", "Position"),
        references={"ScoreIndex": "SevenM", "SevenIndex": "Seven"},
        rows=seven_expanded,
        built="with the standard deck",
    ),
    _table(
        "Seven_Full",
        "A real seven-card hand.",
        columns(f"SevenFullIndex Cards SevenIndex {RESULTS}"),
        references={"SevenIndex": "Seven"},
        rows=partial(real.real_hands, size=7),
        inputs=("Seven",),
        built="by name",
        size=lambda deck: comb(deck.size, 7),
    ),
]
