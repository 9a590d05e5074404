"""The preflop tables, counted by the kernels that answer single questions too."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from pokertables.cards import ranges
from pokertables.cards.card import ACE, JOKER, as_hands, rank_of
from pokertables.cards.text import spell_hands
from pokertables.kernels import heads_up
from pokertables.kernels.equity import boards_left
from pokertables.kernels.outcomes import by_category, deals_by_strength
from pokertables.kernels.rank_sets import cards_left
from pokertables.kernels.scorer import Scorer


def matchups(scorer: Scorer) -> Iterator[pl.DataFrame]:
    holes = as_hands(*ranges.HOLDINGS)
    wins, ties = heads_up.record(scorer, holes, holes, (), cards_left(scorer.deck, ())).astype(
        np.int64
    )
    one, other = np.nonzero(np.triu(heads_up.compatible(holes, holes)))
    either_seat = [
        heads_up.matchup_keys(holes[:, a], holes[:, b]) for a, b in [(one, other), (other, one)]
    ]
    keys, real_matchups = np.unique(np.maximum(*either_seat), return_counts=True)
    # A key's four digits are the cards of the matchup that stands for the rest.
    numbers = np.zeros(JOKER**2, dtype=np.intp)
    numbers[holes[0].astype(np.intp) * JOKER + holes[1]] = range(holes.shape[1])
    one, other = numbers[keys // JOKER**2], numbers[keys % JOKER**2]
    names = spell_hands(holes).str.replace(" ", "")
    classes = pl.Series(map(ranges.class_name, ranges.HOLDINGS))
    boards = boards_left(4, 0)
    yield pl.DataFrame(
        {
            "MatchupKey": keys,
            "Hole": names[one],
            "OpponentHole": names[other],
            "Class": classes[one],
            "OpponentClass": classes[other],
            "Wins": wins[one, other],
            "Ties": ties[one, other],
            "Losses": wins[other, one],
            "MatchupEquiv": real_matchups,
        }
    ).with_columns(Equity=(pl.col("Wins") + pl.col("Ties") / 2) / boards)


def hole_classes() -> pl.DataFrame:
    """The usual grid: aces first, suited hands above the diagonal of pairs."""
    rows = []
    for name, members in ranges.classes().items():
        high, low = (ACE + 1 - rank_of(face) for face in members[0])
        rows.append((name, len(members), *((low, high) if name.endswith("o") else (high, low))))
    types = {
        "Class": pl.String,
        "Combinations": pl.Int64,
        "GridRow": pl.Int32,
        "GridColumn": pl.Int32,
    }
    return pl.DataFrame(rows, types, orient="row")


def hole_card_odds(scorer: Scorer) -> Iterator[pl.DataFrame]:
    frames = []
    for name in hole_classes().sort("GridRow", "GridColumn")["Class"]:
        hole = ranges.classes()[name][0]
        counts = by_category(
            scorer, deals_by_strength(scorer, hole, cards_left(scorer.deck, hole), 7)
        )
        odds = {
            "Class": name,
            "Hand": scorer.hand_names,
            "Count": counts,
            "Probability": counts / counts.sum(),
        }
        frames.append(pl.DataFrame(odds).reverse())
    yield pl.concat(frames)
