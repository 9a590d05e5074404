"""Hole cards, flops, and what each makes of the other."""

from functools import partial

import numpy as np
import polars as pl

from pokertables.cards import suits
from pokertables.cards.card import NAMES, as_hands
from pokertables.cards.deck import Deck
from pokertables.cards.hand_text import spell_hands
from pokertables.cards.holdings import HOLDINGS, class_name
from pokertables.kernels.equity import against_random
from pokertables.kernels.scorer import Scorer
from pokertables.models.enumeration import real
from pokertables.models.glossary import EQUIV_MEANING, glossary
from pokertables.warehouse.columns import Column
from pokertables.warehouse.table import Table

_BOARD = ["Board1", "Board2", "Board3"]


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
    return pl.DataFrame(
        {
            "FlopIndex": flops["FlopIndex"].gather(found.flops),
            "Hole1": found.holes[:, 0],
            "Hole2": found.holes[:, 1],
            "FlopHandEquiv": flops["FlopEquiv"].gather(found.flops) * found.alike,
            "Ahead": found.ahead,
            "Equity": found.equity,
        }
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
        columns("FlopIndex Hole1 Hole2 FlopHandEquiv Ahead Equity"),
        key=("FlopIndex", "Hole1", "Hole2"),
        rows=flop_deals,
        inputs=("DistinctFlops", *Scorer.TABLES),
        built="as a step",
    ),
    _table(
        "FlopHands",
        "Hole cards on a row of Flops, where the deal differs by more than suit names.",
        columns(
            "FlopHandIndex FlopIndex ExampleHole Class FlopHandEquiv Hand Strength "
            "Made FlushDraw StraightDraw Overcards BetterKickers BetterFlushDraws HoleCardsUsed "
            "Ahead Equity"
        ),
        key=("FlopIndex", "ExampleHole"),
        references={"FlopIndex": "Flops", "Class": "HoleCards", "Hand": "Hands"},
    ),
    Table(
        "Labels",
        "A label of hole cards on a board, for sorting.",
        columns("Label LabelOrder IsMade IsFlushDraw IsStraightDraw"),
        decks="no wild cards",
    ),
]
