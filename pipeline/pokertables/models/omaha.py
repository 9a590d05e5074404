"""Omaha's four-card starting hands, what they become by the river, and how they rank."""

from functools import partial

import numpy as np
import polars as pl

from pokertables.cards import cells
from pokertables.cards.card import Ints
from pokertables.cards.deck import Deck
from pokertables.cards.games import OMAHA
from pokertables.cards.hand_text import spell_hands
from pokertables.kernels.boards import omaha_deals_by_strength
from pokertables.kernels.equity.omaha_sweep import against_anyone
from pokertables.kernels.rank_sets import by_category
from pokertables.kernels.scorer import Scorer
from pokertables.models.enumeration import real
from pokertables.models.glossary import glossary
from pokertables.models.preflop import category_odds
from pokertables.parallel import in_parts, spans
from pokertables.warehouse.table import Column, Table


def omaha_holdings(deck: Deck) -> pl.DataFrame:
    holes, real_holdings = real.up_to_suit_names(min(OMAHA.hole_sizes))
    spelt = spell_hands(holes).str.replace_all(" ", "")
    holdings = pl.DataFrame({"ExampleHole": spelt, "Combinations": real_holdings})
    return holdings.with_row_index("Place")


def omaha_odds(deck: Deck, classes: pl.DataFrame, *lookups: pl.DataFrame) -> pl.DataFrame:
    scorer = Scorer.from_tables(deck, *lookups)
    [holes] = cells.read([classes["ExampleHole"]], None)

    def count(part: slice) -> list[Ints]:
        some = map(tuple, holes.faces.T[part].tolist())
        return [by_category(scorer, omaha_deals_by_strength(scorer, hole)) for hole in some]

    counts = in_parts(count, spans(classes.height, 100), "Counting each holding's boards")
    return category_odds(scorer, classes["Class"], np.concatenate(counts))


def omaha_ranking(deck: Deck, classes: pl.DataFrame, *lookups: pl.DataFrame) -> pl.DataFrame:
    [holes] = cells.read([classes["ExampleHole"]], None)
    wins, ties, deals = against_anyone(Scorer.from_tables(deck, *lookups), holes.faces.T)
    return (
        classes.select("Class", "Combinations")
        .with_columns(Deals=deals, Wins=wins, Ties=ties, Equity=(wins + ties / 2) / deals)
        .sort("Equity", descending=True, maintain_order=True)
        .with_columns(TopShare=pl.col("Combinations").cum_sum() / pl.sum("Combinations"))
        .with_columns(pl.max("TopShare").over("Equity"))
    )


columns = glossary(
    Column("Place", "INTEGER", "The holding's place, lowest cards first."),
    Column("Class", "VARCHAR", "Four ranks, with those of one suit in brackets: (AK)(AK), (A5)KK."),
    Column("ExampleHole", "VARCHAR", "One of the class's holdings. Find yours by hole_class."),
    Column("Ranks", "VARCHAR", "The four ranks, highest first: AKK5."),
    Column("Suits", "VARCHAR", "Rainbow, Single-Suited, Double-Suited, Three-Flush or Monotone."),
    Column("Pairing", "VARCHAR", "Unpaired, Paired, Double-Paired, Trips or Quads."),
    Column("Deals", "BIGINT", "The boards and opposing hands that one holding meets.", "count"),
    Column("TopShare", "DOUBLE", "The share of all holdings with at least this Equity.", "share"),
)
_table = partial(Table, built="on first use", decks="standard")
TABLES = [
    _table(
        "OmahaHoldings",
        "Four hole cards that differ by more than suit names, not yet labelled.",
        columns("Place ExampleHole Combinations"),
        rows=omaha_holdings,
        built="as a step",
    ),
    _table(
        "OmahaHoleCards",
        "A class of four Omaha hole cards: those that differ only by suit names.",
        columns("Class ExampleHole Combinations Ranks Suits Pairing"),
    ),
    _table(
        "OmahaHoleCardOdds",
        "A class of Omaha hole cards and a category: how often any one of its holdings ends in it.",
        columns("Class Hand Count Probability"),
        key=("Class", "Hand"),
        references={"Class": "OmahaHoleCards", "Hand": "Hands"},
        rows=omaha_odds,
        inputs=("OmahaHoleCards", *Scorer.TABLES),
    ),
    _table(
        "OmahaRanking",
        "A class of Omaha hole cards, with the record of one holding against a random hand.",
        columns("Class Combinations Deals Wins Ties Equity TopShare"),
        references={"Class": "OmahaHoleCards"},
        rows=omaha_ranking,
        inputs=("OmahaHoleCards", *Scorer.TABLES),
    ),
]
