"""The preflop tables, counted by the kernels that answer single questions too."""

from functools import partial

import numpy as np
import polars as pl

from pokertables.cards import holdings, suits
from pokertables.cards.card import ACE, JOKER, HandArray, Ints, as_hands, rank_of, spell
from pokertables.cards.deck import Deck
from pokertables.cards.games import HOLDEM
from pokertables.cards.hand_text import spell_hands
from pokertables.kernels.equity import Rules, of_known_deals
from pokertables.kernels.pots import TIES, WINS
from pokertables.kernels.rank_sets import by_category, cards_left, deals_by_strength
from pokertables.kernels.scorer import Scorer
from pokertables.models.glossary import glossary
from pokertables.warehouse.table import Column, Table


def _matchup_keys(holes: HandArray, one: np.ndarray, other: np.ndarray) -> np.ndarray:
    """The lowest number that two holdings' cards make in base 52, under any renaming of suits."""
    lowest = np.full(len(one), JOKER**4)
    for renamed in suits.RENAMED[:, holes]:
        numbers = renamed.max(axis=0) * JOKER + renamed.min(axis=0)
        np.minimum(lowest, numbers[one] * JOKER**2 + numbers[other], out=lowest)
    return lowest


def matchups(deck: Deck, *lookups: pl.DataFrame) -> pl.DataFrame:
    holes = as_hands(*holdings.HOLDINGS)
    masks = suits.renamed_masks(holes)
    alike = suits.stands_for(masks)  # One holding of each class meets every other.
    one, other = np.nonzero((np.bitwise_and.outer(masks[0], masks[0]) == 0) & (alike > 0)[:, None])
    keys, rows = np.unique(_matchup_keys(holes, one, other), return_inverse=True)
    # A key's four digits are the cards of the matchup that stands for the rest.
    seats = np.array(np.unravel_index(keys, (JOKER,) * 4), dtype=np.uint8).reshape(2, 2, -1)
    rules, no_board = Rules(HOLDEM, (Scorer.from_tables(deck, *lookups),)), seats[0, :0]
    found = of_known_deals(rules, seats, no_board, np.ones((2, len(keys)), dtype=np.bool_))
    own, opposing = found.records.round().astype(np.int64)
    names = [spell_hands(hole).str.replace(" ", "") for hole in seats]
    class_of = {spell(hole, ""): holdings.class_name(hole) for hole in holdings.HOLDINGS}
    return pl.DataFrame(
        {
            "MatchupKey": keys,
            "ExampleHole": names[0],
            "ExampleOpponentHole": names[1],
            "Class": names[0].replace_strict(class_of),
            "OpponentClass": names[1].replace_strict(class_of),
            "Wins": own[:, WINS],
            "Ties": own[:, TIES],
            "Losses": opposing[:, WINS],
            "Equity": (own[:, WINS] + own[:, TIES] / 2) / found.deals[0],
            "MatchupEquiv": np.bincount(rows, alike[one]).astype(np.int64),
        }
    )


def hole_classes(deck: Deck) -> pl.DataFrame:
    """The usual grid: aces first, suited hands above the diagonal of pairs."""
    rows = []
    for name, members in holdings.classes().items():
        high, low = (ACE + 1 - rank_of(face) for face in members[0])
        rows.append((name, len(members), *((low, high) if name.endswith("o") else (high, low))))
    return pl.DataFrame(rows, ["Class", "Combinations", "GridRow", "GridColumn"], orient="row")


def hole_card_odds(deck: Deck, *lookups: pl.DataFrame) -> pl.DataFrame:
    scorer = Scorer.from_tables(deck, *lookups)
    classes = hole_classes(deck).sort("GridRow", "GridColumn")["Class"]
    holes = (holdings.classes()[name][0] for name in classes)
    deals = (deals_by_strength(scorer, hole, cards_left(deck, hole), 7) for hole in holes)
    return category_odds(scorer, classes, np.array([by_category(scorer, each) for each in deals]))


def category_odds(scorer: Scorer, classes: pl.Series, counts: Ints) -> pl.DataFrame:
    """A row for each class and category, best first, from `counts` that have the weakest first."""
    best_first = pl.DataFrame({"Hand": scorer.hand_names[::-1]})
    return (
        classes.to_frame()
        .join(best_first, how="cross", maintain_order="left_right")
        .with_columns(Count=counts[:, ::-1].ravel())
        .with_columns(Probability=pl.col("Count") / pl.sum("Count").over("Class"))
    )


columns = glossary(
    Column("MatchupKey", "INTEGER", "A row of Matchups. Find that of real cards by matchup_key."),
    Column("ExampleHole", "VARCHAR", "The player's cards in one of the row's matchups."),
    Column("ExampleOpponentHole", "VARCHAR", "The opponent's cards in the same one."),
    Column("OpponentClass", "VARCHAR", "The opponent's class."),
    Column("GridRow", "INTEGER", "1 to 13, aces first; suited classes lie above the diagonal."),
    Column("GridColumn", "INTEGER", "1 to 13, aces first."),
    Column("MatchupEquiv", "BIGINT", "How many real matchups the row stands for.", "weight"),
    Column("Pairings", "BIGINT", "How many ways the two classes can be dealt together.", "weight"),
    Column("Losses", "BIGINT", "The deals that the opponent wins outright.", "count"),
)
_table = partial(Table, built="on first use", decks="standard")
TABLES = [
    _table(
        "Matchups",
        "A player's hole cards against an opponent's, where they differ by more than suit names.",
        columns(
            "MatchupKey ExampleHole ExampleOpponentHole Class OpponentClass "
            "Wins Ties Losses Equity MatchupEquiv"
        ),
        references={"Class": "HoleCards", "OpponentClass": "HoleCards"},
        rows=matchups,
        inputs=Scorer.TABLES,
    ),
    _table(
        "MatchupClasses",
        "One class of hole cards against another before the flop, over all their pairings.",
        columns("Class OpponentClass Pairings Wins Ties Losses Equity"),
        key=("Class", "OpponentClass"),
        references={"Class": "HoleCards", "OpponentClass": "HoleCards"},
    ),
    _table(
        "HoleClasses",
        "A class of hole cards, with its place in the grid.",
        columns("Class Combinations GridRow GridColumn"),
        rows=hole_classes,
        built="as a step",
    ),
    _table(
        "HoleCards",
        "A class of hole cards, with the record of one of its holdings against a random hand.",
        columns("Class Combinations GridRow GridColumn Wins Ties Losses Equity"),
    ),
    _table(
        "HoleCardOdds",
        "A class of hole cards and a category: how often any one of its holdings ends in it.",
        columns("Class Hand Count Probability"),
        key=("Class", "Hand"),
        references={"Class": "HoleCards", "Hand": "Hands"},
        rows=hole_card_odds,
        inputs=Scorer.TABLES,
    ),
]
