"""Every audit is shown rows that must trip it."""

from pathlib import Path

import duckdb
import pytest

import pokertables
from pokertables import Deck, PokerError
from pokertables.models import catalog
from pokertables.warehouse import audits, engine, sqlfiles
from pokertables.warehouse.folder import Folder

SHORT = Deck(short_deck=True)

# The table, the audit, and a damaged copy of `good`.
CASES = [
    ("Hands", "has_rows", "from good where false"),
    ("Hands", "unique_key", "from good union all (from good limit 1)"),
    (
        "Five",
        "key_numbers_the_rows",
        "select * replace (greatest(FiveIndex, 2) as FiveIndex) from good",
    ),
    (
        "FiveExp",
        "key_numbers_the_rows",
        "select * replace (least(Position, 4) as Position) from good",
    ),
    ("Five", "no_orphans", "select * replace (replace(Hand, 'Pair', 'Pear') as Hand) from good"),
    ("Seven", "no_orphan_numbers", "select * replace (FiveIndex + 9999 as FiveIndex) from good"),
    (
        "Five",
        "total_is_the_binomial",
        "select * replace (FiveEquiv + (FiveIndex = 9)::int as FiveEquiv) from good",
    ),
    ("Seven", "total_is_the_binomial", "select * replace (SevenEquiv * 2 as SevenEquiv) from good"),
    (
        "Five",
        "score_never_falls",
        "select * replace (if(Strength = 50, 1, Score) as Score) from good",
    ),
    ("Seven", "score_never_falls", "select * replace (-Score as Score) from good"),
    ("Five_Full", "regroups_to_five", "from good where FiveFullIndex < 376992"),
    (
        "Five_Full",
        "regroups_to_five",
        "select * replace (Score + (FiveFullIndex = 9)::int as Score) from good",
    ),
    ("Seven_Full", "regroups_to_seven", "from good limit 1000"),
    ("FiveExp", "five_cards_a_hand", "from good limit 10"),
    ("FiveExp_Full", "five_cards_a_hand", "from good limit 10"),
    ("SevenExp", "five_cards_a_pick", "from good limit 10"),
    ("SevenM", "twenty_one_picks_a_hand", "from good limit 21"),
    ("Cards", "is_the_deck", "from good where Card != 'As'"),
    ("HandCounts", "totals_are_the_binomials", "from good offset 1"),
    ("RankLookup", "agrees_with_five", "select * replace (Strength + 1 as Strength) from good"),
    ("FlushLookup", "agrees_with_five", "from good offset 1"),
    ("Matchups", "regroups_to_hole_cards", "from good where Class <= OpponentClass"),
    ("Matchups", "regroups_to_hole_cards", "select * replace (1 - Equity as Equity) from good"),
    ("Matchups", "boards_add_up", "select * replace (Ties + 1 as Ties) from good"),
    (
        "MatchupClasses",
        "mirrors_itself",
        "select * replace (Wins + 1 as Wins, Ties - 1 as Ties) from good",
    ),
    ("HoleCards", "totals_are_the_binomials", "from good offset 1"),
    ("HoleCardOdds", "regroups_to_hand_counts", "select * replace (Count + 1 as Count) from good"),
    ("UniqueHands", "regroups_to_five", "from good limit 19997"),
    ("SuitPatterns", "weights_are_all_deals", "from good offset 1"),
    ("FiveFits", "holds_the_best_hand", "from good where Hand != 'Royal Flush'"),
    ("Six", "total_is_the_binomial", "select * replace (SixEquiv + 1 as SixEquiv) from good"),
    ("Six", "agrees_with_the_lookups", "select * replace (Strength - 1 as Strength) from good"),
    ("RangeTerms", "classes_name_themselves", "from good where Term != 'aks'"),
    ("FiveLows", "mirrors_five", "from good limit 7461"),
    (
        "FiveLows",
        "ties_only_equal_hands",
        "select * replace (DeuceToSevenStrength as AceToFiveStrength) from good",
    ),
    ("LowLookup", "agrees_with_five_lows", "select * replace (Strength + 1 as Strength) from good"),
    ("LowLookup", "has_every_set_of_ranks", "from good where CardCount != 6"),
    ("Holdings", "fills_each_class", "select * replace (CardMask // 2 as CardMask) from good"),
    ("Flops", "total_is_the_binomial", "from good limit 1754"),
    ("FlopHands", "covers_each_flop", "from good limit 1000"),
    ("FlopHands", "equity_is_that_of_hole_cards", "select * replace (Ahead as Equity) from good"),
    ("FlopHands", "half_are_ahead", "select * replace (Ahead * Ahead as Ahead) from good"),
    ("FlopHands", "labels_are_known", "select * replace (Hand as Made) from good"),
    ("FlopHands", "regroups_to_five", "select * replace (Strength + 1 as Strength) from good"),
    ("OmahaHoleCards", "total_is_the_binomial", "from good offset 1"),
    ("OmahaRanking", "mean_is_a_half", "select * replace (Ties + 1 as Ties) from good"),
    ("OmahaRanking", "has_all_its_deals", "from good offset 1"),
    ("OmahaHoleCardOdds", "boards_add_up", "from good where Hand != 'Flush'"),
    (
        "OmahaHoleCardOdds",
        "royals_are_two_and_three",
        "select * replace (if(Hand = 'Royal Flush', 1712304, 0)::bigint as Count) from good",
    ),
]


@pytest.mark.parametrize(("name", "audit", "damaged"), CASES)
def test_an_audit_trips(tmp_path, name, audit, damaged):
    table = catalog.TABLES[name]
    folder = Folder.find(deck=SHORT if table.exists_for(SHORT) else None)
    read = audits.tables_read(table, folder.deck)
    read += [catalog.TABLES[parent] for parent in table.references.values()]
    pokertables.build([name, *(other.name for other in read)], deck=folder.deck)
    connection, path = duckdb.connect(), tmp_path / "damaged.parquet"
    files = {other: folder.file(other) for other in read} | {table: path}
    for each in read:
        engine.create_view(connection, each.name, folder.file(each))
    engine.create_view(connection, "good", folder.file(table))
    connection.sql(damaged).to_parquet(str(path))
    engine.create_view(connection, name, path)
    with pytest.raises(PokerError, match=f"{name} failed the audit {audit},"):
        audits.check(connection, table, files, folder.deck)


def test_every_audit_has_a_case():
    tripped = {stem for name, audit, _ in CASES for stem in (audit, f"{name}.audit.{audit}")}
    models = {f"{name}.sql" for name in catalog.WITH_STEPS}
    files = map(Path, sqlfiles.listing("audits") + sqlfiles.listing("models"))
    files = (file for file in files if "played" not in file.parts)  # tests/played trips those.
    assert {file.stem for file in files if file.name not in models} - tripped == set()


def test_columns_must_be_the_catalogs(tmp_path):
    hands, path = catalog.TABLES["Hands"], tmp_path / "Hands.parquet"
    duckdb.sql("select 'Pair' as Hand, 2.0::double as HandOrder").to_parquet(str(path))
    with pytest.raises(PokerError, match="not the catalog's"):
        audits.check(duckdb.connect(), hands, {hands: path}, Deck())
