"""Each kind keeps the default tables that it was released with."""

import pytest

from pokertables import Deck
from pokertables.database import definitions
from pokertables.exports.export import TARGETS
from pokertables.warehouse import macros, runner
from pokertables.warehouse.folder import Folder

ANY_DECK = {"Five", "Cards", "Hands", "HandCounts", "SuitPatterns", "UniqueHands"}
LOOKUPS = {"RankLookup", "FlushLookup", "FiveFits"}
PREFLOP = {"MatchupClasses", "HoleCards", "HoleCardOdds"}
FULL = {"Five_Full", "FiveExp_Full"}
EXPANDED = FULL | {"FiveExp", "SevenM", "SevenExp"}
COMPACT = ANY_DECK | LOOKUPS | PREFLOP | {"Seven", "Matchups"}
FOR_MACROS = {table.name for table in definitions.required_tables(macros.public(), Deck())}
FOR_MACROS |= {"Flops", "Labels"}

STANDARD = {
    "parquet": COMPACT | EXPANDED,
    "duckdb": COMPACT | EXPANDED | FOR_MACROS,
    "superset": COMPACT | FOR_MACROS | {"Flops", "FlopHands"},
    "csv": COMPACT,
    "hyper": COMPACT,
    "xlsx": COMPACT - LOOKUPS,
    "powerbi": COMPACT - LOOKUPS | FULL | {"Flops", "FlopHands"},  # For the Flops page.
}


def defaults(kind, deck):
    return {table.name for table in TARGETS[kind].candidates(deck)}


@pytest.mark.parametrize("kind", STANDARD)
def test_the_standard_deck(kind):
    assert defaults(kind, Deck()) == STANDARD[kind]


def test_the_macros_bring_no_slow_table():
    quick = {"Holdings", "RangeTerms", "Flops", "Labels", "FiveLows", "LowLookup"}
    assert quick >= FOR_MACROS - COMPACT


@pytest.mark.parametrize("kind", STANDARD)
def test_other_decks(kind):
    wanted = ANY_DECK | (LOOKUPS & STANDARD[kind])
    assert defaults(kind, Deck(wild=2)) == wanted
    short = {"Seven"} | ({"Labels"} & STANDARD[kind])
    assert defaults(kind, Deck(short_deck=True)) == wanted | short


@pytest.mark.parametrize("kind", ["xlsx", "powerbi"])
def test_a_workbook_or_report_leaves_out_a_long_table_that_it_can_spare(kind, monkeypatch):
    rows = {"Seven": 190_346, "UniqueHands": 134_459, "Matchups": 93_769}
    monkeypatch.setattr(runner, "ensure", lambda folder, tables: [])
    monkeypatch.setattr(Folder, "row_count", lambda folder, table: rows.get(table.name, 28_561))
    held = {table.name for table in TARGETS[kind].defaults(Folder.find())}
    assert STANDARD[kind] - held == {"UniqueHands", "Matchups"}
