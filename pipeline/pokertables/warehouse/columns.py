"""Every column, defined once: its type and its meaning."""

from dataclasses import dataclass
from typing import Literal

import polars as pl

from pokertables.styles import Style

_STYLES: dict[str, Style] = {
    "weight": "count",
    "count": "count",
    "share": "percent",
    "odds": "rounded",
}

SqlType = Literal["INTEGER", "BIGINT", "DOUBLE", "VARCHAR"]
_POLARS_TYPES: dict[SqlType, pl.DataType] = {
    "INTEGER": pl.Int32(),
    "BIGINT": pl.Int64(),
    "DOUBLE": pl.Float64(),
    "VARCHAR": pl.String(),
}


@dataclass(frozen=True)
class Column:
    name: str
    type: SqlType
    meaning: str
    role: Literal["label", "weight", "count", "share", "odds"] = "label"
    """A weight alone may be summed over its whole table. A share runs from 0 to 1."""

    @property
    def style(self) -> Style | None:
        return _STYLES.get(self.role)

    @property
    def dtype(self) -> pl.DataType:
        return _POLARS_TYPES[self.type]


_ALL = [
    # Keys
    Column("FiveIndex", "INTEGER", "A row of Five; for seven cards, that of the best five."),
    Column("FiveFullIndex", "INTEGER", "A row of Five_Full."),
    Column("SevenIndex", "INTEGER", "A row of Seven."),
    Column("SevenFullIndex", "INTEGER", "A row of Seven_Full."),
    Column("ScoreIndex", "INTEGER", "A row of SevenM: one five-card pick."),
    Column("Position", "INTEGER", "The card's place in its sorted hand, 1 to 5."),
    Column(
        "RankKey", "BIGINT", "The sum of 8 ** (rank - 2) over the cards; a wild card is rank 15."
    ),
    Column("FlushKey", "BIGINT", "The sum of 8 ** (rank - 2) over the cards of the flush suit."),
    # Cards
    Column("FiveCards", "VARCHAR", "The reduced cards, sorted: .7N|.7N|.7N|.8N|.8N. **W is wild."),
    Column("SevenCards", "VARCHAR", "The reduced cards, sorted: .2N|.5S|.7S|.9S|11N|13S|14S."),
    Column("Cards", "VARCHAR", "The real cards, sorted: 2c 3d 7h Js As."),
    *(
        Column(f"Card{place}", "VARCHAR", f"The pick's {word} reduced card, such as .7N.")
        for place, word in enumerate(["lowest", "second", "third", "fourth", "highest"], 1)
    ),
    Column("Card", "VARCHAR", "The card's name, such as Ah, or Jk for a joker."),
    Column("CardId", "INTEGER", "4 * (rank - 2) + suit, with c d h s as 0 to 3; a joker is 52."),
    Column("Rank", "INTEGER", "2 to 14, ace high; null for a joker or a reduced wild card."),
    Column(
        "Suit",
        "VARCHAR",
        "Of a real card: c, d, h or s. Of a reduced one: S (the flush suit), N (any other) or "
        "W (wild).",
    ),
    Column("NCard", "VARCHAR", "The card in a reduced hand, when outside the flush suit."),
    Column("SCard", "VARCHAR", "The card in a reduced hand, when in the flush suit."),
    Column("Copies", "INTEGER", "How many of this card the deck holds.", "weight"),
    Column("Type", "VARCHAR", "F where five or more cards share a suit, else N."),
    Column("Wilds", "INTEGER", "How many of the cards are wild."),
    Column("CardCount", "INTEGER", "How many cards the hand holds: 5, 6 or 7."),
    # Features
    Column("MaxRank", "INTEGER", "The highest rank."),
    Column("SpanRank", "INTEGER", "The highest rank minus the lowest."),
    Column("SCards", "INTEGER", "How many cards are in the flush suit."),
    Column("SecondCard", "INTEGER", "The second-highest card's rank; MaxRank when that is paired."),
    Column(
        "RankPattern", "INTEGER", "The sum, over the distinct ranks, of 10 ** that rank's count."
    ),
    Column("MaxPair", "INTEGER", "The highest rank held exactly twice, else null."),
    Column("MinPair", "INTEGER", "The lowest rank held exactly twice, else null."),
    Column("Max3or4", "INTEGER", "The rank held more than twice, else null."),
    # Results. Polars sums 32-bit integers in 32 bits, so Strength and Score have 64.
    Column("Hand", "VARCHAR", "The category, such as Full House."),
    Column("HandOrder", "INTEGER", "The category's place: 1 is High Card, and higher is better."),
    Column(
        "Strength",
        "BIGINT",
        "The full order of hands: higher wins, and equal is a true tie. 1 to 7,462 with 52 cards.",
    ),
    Column(
        "Score",
        "BIGINT",
        "The DAX model's score. It ignores kickers: compare hands by Strength instead.",
    ),
    Column("Description", "VARCHAR", "The hand as a dealer says it."),
    Column(
        "Ranks",
        "VARCHAR",
        "The five ranks, largest group first and then highest: 77788. * is a joker.",
    ),
    # Counts
    Column(
        "FiveEquiv",
        "BIGINT",
        "How many real hands the row stands for. Sum this; do not count rows.",
        "weight",
    ),
    Column(
        "SevenEquiv",
        "BIGINT",
        "How many real hands the row stands for. Sum this; do not count rows.",
        "weight",
    ),
    Column("Size", "INTEGER", "How many cards are dealt: 5 or 7. Choose one before adding up."),
    Column("Count", "BIGINT", "How many deals end in the category.", "count"),
    Column("Probability", "DOUBLE", "Count as a share of all those deals, from 0 to 1.", "share"),
    Column("OddsAgainst", "DOUBLE", "(1 - Probability) / Probability: the n of 'n to 1'.", "odds"),
    # Hold'em
    Column("MatchupKey", "INTEGER", "The four CardIds as one number in base 52."),
    Column("Hole", "VARCHAR", "The player's two cards, such as AcKc."),
    Column("OpponentHole", "VARCHAR", "The opponent's two cards."),
    Column("Class", "VARCHAR", "Hole cards without their suits' names: AA, AKs or AKo."),
    Column("OpponentClass", "VARCHAR", "The opponent's class."),
    Column("Combinations", "BIGINT", "How many real holdings the class has.", "weight"),
    Column("GridRow", "INTEGER", "1 to 13, aces first; suited classes lie above the diagonal."),
    Column("GridColumn", "INTEGER", "1 to 13, aces first."),
    Column("MatchupEquiv", "BIGINT", "How many real matchups the row stands for.", "weight"),
    Column("Pairings", "BIGINT", "How many ways the two classes can be dealt together.", "weight"),
    Column("Wins", "BIGINT", "The deals that the player wins outright.", "count"),
    Column("Ties", "BIGINT", "The deals that split the pot.", "count"),
    Column("Losses", "BIGINT", "The deals that the opponent wins outright.", "count"),
    Column(
        "Equity", "DOUBLE", "The player's share of the pot, from 0 to 1; a tie is half.", "share"
    ),
    # Unique hands and pay tables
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
]

COLUMNS = {column.name: column for column in _ALL}


def columns(names: str) -> tuple[Column, ...]:
    return tuple(COLUMNS[name] for name in names.split())
