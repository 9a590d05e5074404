"""Five-card hands, reduced and real, and the lookups that every fast path scores by."""

from collections.abc import Iterator
from functools import partial
from math import comb

import polars as pl

from pokertables.cards.card import RANKS
from pokertables.cards.deck import Deck
from pokertables.models.enumeration import real, reduced
from pokertables.models.glossary import FEATURES, RESULTS, glossary
from pokertables.warehouse.table import Column, Table


def five_expanded(deck: Deck) -> pl.DataFrame:
    hands = reduced.reduced_hands(deck, 5).rename({"Index": "FiveIndex"})
    return reduced.a_card_a_row(hands, ["FiveIndex"], reduced.MEANINGS)


def wild_plays(deck: Deck) -> pl.DataFrame:
    """Wild cards fill a hand's first positions. The others have no rank here."""
    plays = (
        reduced.ascending("", wilds, len(RANKS), repeats=True).with_columns(Wilds=wilds)
        for wilds in range(1, min(deck.wild_count, 5) + 1)
    )
    no_wilds = pl.DataFrame({"Wilds": 0} | dict.fromkeys("12345"))
    return (
        pl.concat([no_wilds, *plays], how="diagonal_relaxed")
        .with_row_index("Play")
        .unpivot(index=["Play", "Wilds"], variable_name="Position", value_name="Rank")
        .with_columns(pl.col("Rank") + RANKS[0])
    )


def real_five_expanded(deck: Deck) -> Iterator[pl.DataFrame]:
    for numbers, hands in real.deals(deck, 5):
        codes = pl.DataFrame({f"Code{place}": faces for place, faces in enumerate(hands, 1)})
        codes = codes.with_columns(FiveFullIndex=numbers)
        yield reduced.a_card_a_row(codes, ["FiveFullIndex"], real.MEANINGS)


columns = glossary(
    Column("FiveFullIndex", "INTEGER", "A row of Five_Full."),
    Column("Wilds", "INTEGER", "How many of the cards are wild."),
    Column("FlushKey", "BIGINT", "The sum of 8 ** (rank - 2) over the cards of the flush suit."),
    Column("Play", "INTEGER", "One choice of ranks for a hand's wild cards."),
)
TABLES = [
    Table(
        "ReducedFive",
        "A reduced five-card hand, counted but not yet scored.",
        columns("FiveIndex FiveCards Type FiveEquiv Wilds RankKey"),
        rows=partial(reduced.spelled_hands, size=5),
        built="as a step",
    ),
    Table(
        "WildPlays",
        "A position in a hand, with the rank that one play gives a wild card there.",
        columns("Play Position Wilds Rank"),
        key=("Play", "Position"),
        rows=wild_plays,
        built="as a step",
    ),
    Table(
        "Five",
        "A reduced five-card hand: its ranks, and whether it is a flush.",
        columns(
            f"FiveIndex FiveCards Type FiveEquiv {FEATURES} {RESULTS} "
            "Description Ranks Wilds RankKey"
        ),
        references={"Hand": "Hands"},
    ),
    Table(
        "FiveExp",
        "A card of a reduced five-card hand.",
        columns("FiveIndex Position Rank Suit"),
        key=("FiveIndex", "Position"),
        references={"FiveIndex": "Five"},
        rows=five_expanded,
        built="with the standard deck",
    ),
    Table(
        "Five_Full",
        "A real five-card hand.",
        columns(f"FiveFullIndex Cards FiveIndex {RESULTS}"),
        references={"FiveIndex": "Five"},
        rows=partial(real.real_hands, size=5),
        inputs=("Five",),
        built="with the standard deck",
        size=lambda deck: comb(deck.size, 5),
    ),
    Table(
        "FiveExp_Full",
        "A card of a real five-card hand.",
        columns("FiveFullIndex Position Rank Suit Card"),
        key=("FiveFullIndex", "Position"),
        references={"FiveFullIndex": "Five_Full", "Card": "Cards"},
        rows=real_five_expanded,
        built="with the standard deck",
        size=lambda deck: 5 * comb(deck.size, 5),
    ),
    Table(
        "RankLookup",
        "A set of five to seven ranks, with its best hand when suits are ignored.",
        columns(f"RankKey CardCount {RESULTS} Description HandOrder"),
    ),
    Table(
        "FlushLookup",
        "A set of five to seven cards of one suit, with its best hand.",
        columns(f"FlushKey CardCount {RESULTS} Description HandOrder"),
    ),
]
