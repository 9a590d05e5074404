"""Hole cards, flops, and what each makes of the other."""

from functools import partial

import numpy as np
import polars as pl

from pokertables.cards import suits
from pokertables.cards.card import JOKER, NAMES, RANKS, HandArray, as_hands
from pokertables.cards.deck import Deck
from pokertables.cards.games import FLOP_SIZE, HAND_SIZE
from pokertables.cards.hand_text import spell_hands
from pokertables.cards.holdings import HOLDINGS, class_name
from pokertables.kernels.equity import against_random
from pokertables.kernels.scorer import Scorer
from pokertables.models.enumeration import real
from pokertables.models.enumeration.reduced import with_enums
from pokertables.models.glossary import EQUIV_MEANING, glossary
from pokertables.warehouse.table import Column, Table

_BOARD = ["Board1", "Board2", "Board3"]
_LABELLED = (
    "Hand Strength Made FlushDraw StraightDraw "
    "Overcards BetterKickers BetterFlushDraws HoleCardsUsed"
)


def holdings(deck: Deck) -> pl.DataFrame:
    high, low = holes = as_hands(*HOLDINGS)
    return pl.DataFrame(
        {
            "Class": map(class_name, HOLDINGS),
            "Card1": pl.Series(NAMES)[high],
            "Card2": pl.Series(NAMES)[low],
            "CardId1": high,
            "CardId2": low,
            "CardMask": suits.renamed_masks(holes)[0],
        }
    ).with_columns(Hole=pl.col("Card1") + pl.col("Card2"))


def distinct_flops(deck: Deck) -> pl.DataFrame:
    flops, real_flops = real.up_to_suit_names(3)
    return (
        pl.DataFrame(dict(zip(_BOARD, flops, strict=True)))
        .with_columns(ExampleFlop=spell_hands(flops), FlopEquiv=real_flops)
        .with_row_index("FlopIndex", 1)
    )


def flop_deals(deck: Deck, flops: pl.DataFrame, *lookups: pl.DataFrame) -> pl.DataFrame:
    boards = flops.select(_BOARD).to_numpy().astype(np.uint8).T
    found = against_random(Scorer.from_tables(deck, *lookups), boards)
    deals = np.vstack([boards[:, found.flops], found.holes.T.astype(np.uint8)])
    return pl.DataFrame(
        {
            "FlopHandIndex": np.ravel_multi_index(tuple(deals), (JOKER,) * HAND_SIZE),
            "FlopIndex": flops["FlopIndex"].gather(found.flops),
            "Hole1": found.holes[:, 0],
            "Hole2": found.holes[:, 1],
            "SpotKey": _spot_keys(deals),
            "FlopHandEquiv": flops["FlopEquiv"].gather(found.flops) * found.alike,
            "Ahead": found.ahead,
            "Equity": found.equity,
        }
    ).sort("FlopIndex", "FlopHandIndex")


def _spot_keys(deals: HandArray) -> np.ndarray:
    """A number for all that the labels see of a flop and then its hole cards.

    That is the ranks, which cards are four or five of a suit, and whether a hole card is one of
    three. So most deals need no labelling of their own.
    """
    ranks, marks = np.divmod(deals, 4)
    of_its_suit = np.array([(marks == mark).sum(axis=0, dtype=np.uint8) for mark in marks])
    is_one_of_three = (of_its_suit[FLOP_SIZE:] == 3).any(axis=0)
    digits = (*ranks, *(of_its_suit > 3), is_one_of_three)
    bases = (len(RANKS),) * HAND_SIZE + (2,) * (HAND_SIZE + 1)
    return np.asarray(np.ravel_multi_index(digits, bases))


def flop_hands(
    deck: Deck, deals: pl.DataFrame, spots: pl.DataFrame, holes: pl.DataFrame
) -> pl.DataFrame:
    named = holes.select("Class", ExampleHole="Hole", Hole1="CardId1", Hole2="CardId2")
    return (
        deals.lazy()
        .join(with_enums(named).lazy(), on=["Hole1", "Hole2"], how="left", maintain_order="left")
        .join(with_enums(spots).lazy(), on="SpotKey", how="left", maintain_order="left")
        .collect()
    )


columns = glossary(
    Column("Hole", "VARCHAR", "The two cards, such as AcKc."),
    Column("Card1", "VARCHAR", "The higher card."),
    Column("Card2", "VARCHAR", "The lower card."),
    Column("CardId1", "INTEGER", "The higher card's CardId."),
    Column("CardId2", "INTEGER", "The lower card's CardId."),
    Column("CardMask", "BIGINT", "A bit a CardId: a.CardMask & b.CardMask = 0 if none is shared."),
    *(Column(name, "INTEGER", "A CardId.") for name in ["Hole1", "Hole2", *_BOARD]),
    Column("FlopIndex", "INTEGER", "A row of Flops."),
    Column("ExampleFlop", "VARCHAR", "One of the row's flops. Find a real flop by flop_index."),
    Column("FlopEquiv", "BIGINT", EQUIV_MEANING.replace("hands", "flops"), "weight"),
    Column("Suits", "VARCHAR", "Rainbow, Two-Tone or Monotone."),
    Column("Pairing", "VARCHAR", "Unpaired, Paired or Trips."),
    Column("HighRank", "INTEGER", "The highest card's rank: 2 to 14, ace high."),
    Column("MiddleRank", "INTEGER", "The second card's rank."),
    Column("LowRank", "INTEGER", "The lowest card's rank."),
    Column("StraightPossible", "BOOLEAN", "Whether some two hole cards make a straight now."),
    Column("FlopHandIndex", "INTEGER", "The row's own number, from flop_hand_index. It has gaps."),
    Column(
        "ExampleHole",
        "VARCHAR",
        "One of the row's holdings, on the ExampleFlop only. Find real cards by flop_hand_index.",
    ),
    Column("SpotKey", "INTEGER", "The same for deals that differ in nothing that a label sees."),
    Column("FlopHandEquiv", "BIGINT", EQUIV_MEANING.replace("hands", "deals"), "weight"),
    Column("Made", "VARCHAR", "What the hole cards make of the board, such as Top Pair or Set."),
    Column("FlushDraw", "VARCHAR", "Flush Draw, Backdoor or No Draw."),
    Column("StraightDraw", "VARCHAR", "Open-Ended, Double Gutshot, Gutshot or No Draw."),
    Column("Overcards", "INTEGER", "How many hole cards rank above every board card."),
    Column(
        "BetterKickers",
        "INTEGER",
        "For trips or one pair made with the board: the ranks above the other hole card that are "
        "not on the board. 0 is top kicker. Otherwise null.",
    ),
    Column(
        "BetterFlushDraws",
        "INTEGER",
        "For a Flush Draw: the cards of its suit above the player's best that are not on the "
        "board. 0 is the nut draw. Otherwise null.",
    ),
    Column("HoleCardsUsed", "INTEGER", "The fewest hole cards that give the hand its Strength."),
    Column("Label", "VARCHAR", "A value of Made, FlushDraw or StraightDraw."),
    Column("LabelOrder", "INTEGER", "The label's place within its kind: 1 is the weakest."),
    *(
        Column(f"Is{kind}", "BOOLEAN", f"Whether it is a value of {kind}.")
        for kind in ("Made", "FlushDraw", "StraightDraw")
    ),
    Column("Ahead", "DOUBLE", "The share of holdings that it beats now; a tie is half.", "share"),
    Column("Equity", "DOUBLE", "Its share of the pot against one random hand.", "share"),
)
_table = partial(Table, built="on first use", decks="standard")
TABLES = [
    _table(
        "Holdings",
        "Two real hole cards.",
        columns("Hole Class Card1 Card2 CardId1 CardId2 CardMask"),
        references={"Class": "HoleCards"},
        rows=holdings,
    ),
    _table(
        "DistinctFlops",
        "A flop that differs by more than suit names, not yet labelled.",
        columns("FlopIndex ExampleFlop FlopEquiv Board1 Board2 Board3"),
        rows=distinct_flops,
        built="as a step",
    ),
    _table(
        "Flops",
        "A flop that differs by more than suit names.",
        columns(
            "FlopIndex ExampleFlop FlopEquiv Suits Pairing "
            "HighRank MiddleRank LowRank StraightPossible"
        ),
        built="with the standard deck",
    ),
    _table(
        "FlopDeals",
        "Hole cards on a flop, with their equity but not yet labelled.",
        columns("FlopHandIndex FlopIndex Hole1 Hole2 SpotKey FlopHandEquiv Ahead Equity"),
        key_has_gaps=True,
        rows=flop_deals,
        inputs=("DistinctFlops", *Scorer.TABLES),
        built="as a step",
    ),
    _table(
        "FlopSpots",
        "The deals of hole cards and a flop that are labelled alike.",
        columns(f"SpotKey {_LABELLED}"),
        built="as a step",
    ),
    _table(
        "FlopHands",
        "Hole cards on a row of Flops, where the deal differs by more than suit names.",
        columns(
            f"FlopHandIndex FlopIndex ExampleHole Class FlopHandEquiv {_LABELLED} Ahead Equity"
        ),
        key_has_gaps=True,
        references={"FlopIndex": "Flops", "Class": "HoleCards", "Hand": "Hands"},
        rows=flop_hands,
        inputs=("FlopDeals", "FlopSpots", "Holdings"),
    ),
    Table(
        "Labels",
        "A label of hole cards on a board, for sorting.",
        columns("Label LabelOrder IsMade IsFlushDraw IsStraightDraw"),
        decks="no wild cards",
    ),
]
