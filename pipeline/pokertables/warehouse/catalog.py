"""Every table, defined once. The build, the audits, the docs and the exports all read this."""

from collections.abc import Iterable
from math import comb

from pokertables.cards.deck import Deck
from pokertables.errors import PokerError, choose
from pokertables.kernels.scorer import Scorer
from pokertables.models import holdem, real, reduced, unique
from pokertables.warehouse.columns import columns
from pokertables.warehouse.table import Table

MOST_ROWS = 200_000_000

_FEATURES = "MaxRank SpanRank SCards SecondCard RankPattern MaxPair MinPair Max3or4"
_RESULTS = "Hand Strength Score"

_ALL = [
    Table(
        "Five",
        "A reduced five-card hand: its ranks, and whether it is a flush.",
        columns(
            f"FiveIndex FiveCards Type FiveEquiv {_FEATURES} {_RESULTS} "
            "Description Ranks Wilds RankKey"
        ),
        key=("FiveIndex",),
        references={"Hand": "Hands"},
        inputs=("FiveExp", "Hands"),
        sources={
            "reduced_five": lambda deck: reduced.spelled_hands(deck, 5),
            "wild_plays": reduced.wild_plays,
        },
    ),
    Table(
        "FiveExp",
        "A card of a reduced five-card hand.",
        columns("FiveIndex Position Rank Suit"),
        key=("FiveIndex", "Position"),
        references={"FiveIndex": "Five"},
        rows=lambda deck, _: reduced.five_expanded(deck),
        built="with the standard deck",
    ),
    Table(
        "Five_Full",
        "A real five-card hand.",
        columns(f"FiveFullIndex Cards FiveIndex {_RESULTS}"),
        key=("FiveFullIndex",),
        references={"FiveIndex": "Five"},
        inputs=("Five",),
        rows=lambda deck, read: real.real_hands(deck, 5, read("Five")),
        built="with the standard deck",
        size=lambda deck: comb(deck.size, 5),
    ),
    Table(
        "FiveExp_Full",
        "A card of a real five-card hand.",
        columns("FiveFullIndex Position Rank Suit Card"),
        key=("FiveFullIndex", "Position"),
        references={"FiveFullIndex": "Five_Full", "Card": "Cards"},
        rows=lambda deck, _: real.five_expanded(deck),
        built="with the standard deck",
        size=lambda deck: 5 * comb(deck.size, 5),
    ),
    Table(
        "Seven",
        "A reduced seven-card hand, with the results of its best five cards.",
        columns(f"SevenIndex SevenCards Type SevenEquiv {_RESULTS} FiveIndex Description"),
        key=("SevenIndex",),
        references={"Hand": "Hands", "FiveIndex": "Five"},
        inputs=("SevenM", "Five"),
        sources={"reduced_seven": lambda deck: reduced.spelled_hands(deck, 7)},
        decks="no wild cards",
    ),
    Table(
        "SevenM",
        "One of the 21 five-card picks of a reduced seven-card hand.",
        columns(
            f"SevenIndex ScoreIndex Card1 Card2 Card3 Card4 Card5 {_FEATURES} {_RESULTS} FiveIndex"
        ),
        key=("ScoreIndex",),
        references={"SevenIndex": "Seven", "FiveIndex": "Five"},
        inputs=("Five",),
        sources={"distinct_picks": reduced.distinct_picks},
        expand=reduced.seven_picks,
        built="with the standard deck",
        decks="no wild cards",
    ),
    Table(
        "SevenExp",
        "A card of a five-card pick.",
        columns("SevenIndex ScoreIndex Position Rank Suit"),
        key=("ScoreIndex", "Position"),
        references={"ScoreIndex": "SevenM", "SevenIndex": "Seven"},
        rows=lambda deck, _: reduced.seven_expanded(deck),
        built="with the standard deck",
        decks="no wild cards",
    ),
    Table(
        "Cards",
        "A card of the deck, for slicers.",
        columns("Card Rank Suit NCard SCard CardId Copies"),
        key=("Card",),
        rows=lambda deck, _: reduced.cards(deck),
    ),
    Table("Hands", "A category, for sorting.", columns("Hand HandOrder"), key=("Hand",)),
    Table(
        "HandCounts",
        "A category at a hand size: how often it is dealt.",
        columns("Size Hand Count Probability OddsAgainst"),
        key=("Size", "Hand"),
        references={"Hand": "Hands"},
        inputs=("Five", "Seven", "Hands"),
    ),
    Table(
        "RankLookup",
        "A set of five to seven ranks, with its best hand when suits are ignored.",
        columns(f"RankKey CardCount {_RESULTS} Description HandOrder"),
        key=("RankKey",),
        is_lookup=True,
        inputs=("Five", "Hands"),
    ),
    Table(
        "FlushLookup",
        "A set of five to seven cards of one suit, with its best hand.",
        columns(f"FlushKey CardCount {_RESULTS} Description HandOrder"),
        key=("FlushKey",),
        is_lookup=True,
        inputs=("Five", "Hands"),
    ),
    Table(
        "Seven_Full",
        "A real seven-card hand.",
        columns(f"SevenFullIndex Cards SevenIndex {_RESULTS}"),
        key=("SevenFullIndex",),
        references={"SevenIndex": "Seven"},
        inputs=("Seven",),
        rows=lambda deck, read: real.real_hands(deck, 7, read("Seven")),
        built="by name",
        decks="no wild cards",
        size=lambda deck: comb(deck.size, 7),
    ),
    Table(
        "Matchups",
        "A heads-up preflop matchup that differs by more than suit names or seat order.",
        columns(
            "MatchupKey Hole OpponentHole Class OpponentClass Wins Ties Losses Equity MatchupEquiv"
        ),
        key=("MatchupKey",),
        references={"Class": "HoleCards", "OpponentClass": "HoleCards"},
        inputs=Scorer.TABLES,
        rows=lambda deck, read: holdem.matchups(
            Scorer.from_tables(deck, *map(read, Scorer.TABLES))
        ),
        built="on first use",
        decks="standard",
    ),
    Table(
        "MatchupClasses",
        "One class of hole cards against another before the flop, over all their pairings.",
        columns("Class OpponentClass Pairings Wins Ties Losses Equity"),
        key=("Class", "OpponentClass"),
        references={"Class": "HoleCards", "OpponentClass": "HoleCards"},
        inputs=("Matchups",),
        built="on first use",
        decks="standard",
    ),
    Table(
        "HoleCards",
        "A class of hole cards, with the record of one of its holdings against a random hand.",
        columns("Class Combinations GridRow GridColumn Wins Ties Losses Equity"),
        key=("Class",),
        inputs=("MatchupClasses",),
        sources={"hole_classes": lambda _: holdem.hole_classes()},
        built="on first use",
        decks="standard",
    ),
    Table(
        "HoleCardOdds",
        "A class of hole cards and a category: how often five more cards end in it.",
        columns("Class Hand Count Probability"),
        key=("Class", "Hand"),
        references={"Class": "HoleCards", "Hand": "Hands"},
        inputs=Scorer.TABLES,
        rows=lambda deck, read: holdem.hole_card_odds(
            Scorer.from_tables(deck, *map(read, Scorer.TABLES))
        ),
        built="on first use",
        decks="standard",
    ),
    Table(
        "UniqueHands",
        "A five-card deal that differs by more than suit names.",
        columns(f"UniqueIndex CoreType Ranks SuitPattern Example Deals FiveIndex {_RESULTS}"),
        key=("UniqueIndex",),
        references={"FiveIndex": "Five"},
        inputs=("Five",),
        rows=lambda deck, read: unique.unique_hands(deck, read("Five")),
        built="on first use",
    ),
    Table(
        "SuitPatterns",
        "A suit pattern of a core type, with its weight.",
        columns("CoreType SuitPattern Weight RankCombinations Deals"),
        key=("CoreType", "SuitPattern", "Weight"),
        inputs=("UniqueHands",),
        built="on first use",
    ),
    Table(
        "FiveFits",
        "A way that a video poker pay table can read a reduced five-card hand.",
        columns("FiveIndex Hand MainRank Kicker"),
        key=("FiveIndex", "Hand", "MainRank", "Kicker"),
        references={"FiveIndex": "Five", "Hand": "Hands"},
        inputs=("FiveExp", "Five"),
        sources={"wild_plays": reduced.wild_plays},
        built="on first use",
        is_lookup=True,
    ),
]

TABLES = {table.name: table for table in _ALL}


def defaults(deck: Deck) -> list[Table]:
    return [table for table in _ALL if table.is_default_for(deck)]


def tables_of(deck: Deck) -> list[Table]:
    return [table for table in _ALL if table.exists_for(deck)]


def find(name: str, deck: Deck) -> Table:
    """The table of that name, in any letter case, if this deck can have it."""
    table = TABLES[choose(name, TABLES, "table")]
    if not table.exists_for(deck):
        needs = "the standard deck" if table.decks == "standard" else "a deck with no wild cards"
        raise PokerError(f"{table.name} is not supported with {deck.options}: it needs {needs}")
    return table


def find_all(names: str | Iterable[str], deck: Deck) -> list[Table]:
    """The named tables, each once. Any name may be a list with commas."""
    listed = ",".join([names] if isinstance(names, str) else names).split(",")
    return list(dict.fromkeys(find(name, deck) for name in listed if name.strip()))


def check_size(table: Table, deck: Deck) -> None:
    if table.size and (rows := table.size(deck)) > MOST_ROWS:
        raise PokerError(
            f"{table.name} would have {rows:,} rows with {deck.options}, and the limit is "
            f"{MOST_ROWS:,}. Use Five or Seven, whose rows stand for the same hands"
        )
