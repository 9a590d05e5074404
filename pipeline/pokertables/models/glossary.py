"""The columns that several families of tables have. Each is defined once."""

from collections.abc import Callable

from pokertables.warehouse.table import Column

FEATURES = "MaxRank SpanRank SCards SecondCard RankPattern MaxPair MinPair Max3or4"
RESULTS = "Hand Strength Score"
EQUIV_MEANING = "How many real hands the row stands for. Sum this; do not count rows."

_SHARED = [
    Column("FiveIndex", "INTEGER", "A row of Five; for seven cards, that of the best five."),
    Column("Position", "INTEGER", "The card's place in its sorted hand, 1 to 5."),
    Column(
        "RankKey", "BIGINT", "The sum of 8 ** (rank - 2) over the cards; a wild card is rank 15."
    ),
    Column("CardCount", "INTEGER", "How many cards the hand holds: 5, 6 or 7."),
    Column("FiveCards", "VARCHAR", "The reduced cards, sorted: .7N|.7N|.7N|.8N|.8N. **W is wild."),
    Column("Cards", "VARCHAR", "The real cards, sorted: 2c 3d 7h Js As."),
    Column("Card", "VARCHAR", "The card's name, such as Ah, or Jk for a joker."),
    Column("Rank", "INTEGER", "2 to 14, ace high; null for a joker or a reduced wild card."),
    Column(
        "Suit",
        "VARCHAR",
        "Of a real card: c, d, h or s. Of a reduced one: S (the flush suit), N (any other) or "
        "W (wild).",
    ),
    Column("Type", "VARCHAR", "F where five or more cards share a suit, else N."),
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
    Column("Hand", "VARCHAR", "The category, such as Full House."),
    Column("HandOrder", "INTEGER", "The category's place: 1 is High Card, and higher is better."),
    # Polars sums 32-bit integers in 32 bits, so Strength and Score have 64.
    Column(
        "Strength",
        "BIGINT",
        "The full order of hands: higher wins, and equal is a true tie. 1 to 7,462 with 52 cards.",
    ),
    Column(
        "Score",
        "BIGINT",
        "The DAX model's score. It can tie unequal hands: compare by Strength.",
    ),
    Column("Description", "VARCHAR", "The hand as a dealer says it."),
    Column(
        "Ranks",
        "VARCHAR",
        "The five ranks, largest group first and then highest: 77788. * is a joker.",
    ),
    Column("FiveEquiv", "BIGINT", EQUIV_MEANING, "weight"),
    Column("Count", "BIGINT", "How many deals end in the category.", "count"),
    Column("Probability", "DOUBLE", "Count as a share of all those deals, from 0 to 1.", "share"),
    Column("Class", "VARCHAR", "Hole cards without their suits' names: AA, AKs or AKo."),
    Column("Combinations", "BIGINT", "How many real holdings the class has.", "weight"),
    Column("Wins", "BIGINT", "The deals that the player wins outright.", "count"),
    Column("Ties", "BIGINT", "The deals that split the pot.", "count"),
    Column(
        "Equity", "DOUBLE", "The player's share of the pot, from 0 to 1; a tie is half.", "share"
    ),
]


def glossary(*own: Column) -> Callable[[str], tuple[Column, ...]]:
    """What finds a table's columns by their names, among a family's own and the shared ones."""
    known = {column.name: column for column in (*_SHARED, *own)}
    return lambda names: tuple(known[name] for name in names.split())
