"""Each kind keeps the default tables that it was released with."""

import pytest

from pokertables import Deck
from pokertables.exports.registry import TARGETS
from pokertables.queries import connections
from pokertables.warehouse import macros
from pokertables.warehouse.folder import Folder

ANY_DECK = {"Five", "Cards", "Hands", "HandCounts", "SuitPatterns"}
LONGER = {"RankLookup", "FlushLookup", "UniqueHands", "FiveFits"}
PREFLOP = {"MatchupClasses", "HoleCards", "HoleCardOdds"}
FULL = {"Five_Full", "FiveExp_Full"}
EXPANDED = FULL | {"FiveExp", "SevenM", "SevenExp"}
COMPACT = ANY_DECK | LONGER | PREFLOP | {"Seven", "Matchups"}
FOR_MACROS = {table.name for table in connections.required_tables(macros.public(), Deck())}
FOR_MACROS |= {"Flops", "Labels"}

STANDARD = {
    "parquet": COMPACT | EXPANDED,
    "duckdb": COMPACT | EXPANDED | FOR_MACROS,
    "superset": COMPACT | FOR_MACROS | {"Flops", "FlopHands"},
    "csv": COMPACT,
    "hyper": COMPACT,
    "xlsx": ANY_DECK | PREFLOP | {"Seven"},
    "powerbi": ANY_DECK | PREFLOP | FULL | {"Seven", "Flops", "FlopHands"},  # For the Flops page.
}


def defaults(kind, deck):
    return {table.name for table in TARGETS[kind].defaults.built(Folder.find(deck=deck))}


@pytest.mark.parametrize("kind", STANDARD)
def test_the_standard_deck(kind):
    assert defaults(kind, Deck()) == STANDARD[kind]


def test_the_macros_bring_no_slow_table():
    quick = {"Holdings", "RangeTerms", "Flops", "Labels", "FiveLows", "LowLookup"}
    assert quick >= FOR_MACROS - COMPACT


@pytest.mark.parametrize("kind", STANDARD)
def test_other_decks(kind):
    longer = set() if kind in ("xlsx", "powerbi") else LONGER
    assert defaults(kind, Deck(wild=2)) == ANY_DECK | longer
    short = {"Seven", "UniqueHands"} | ({"Labels"} & STANDARD[kind])
    assert defaults(kind, Deck(short_deck=True)) == ANY_DECK | longer | short
