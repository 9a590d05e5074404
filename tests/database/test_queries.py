"""The sql command, and the macros where there is no Python."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import duckdb
import pytest

import pokertables
from helpers import ROYAL, process, refusal, run
from pokertables import Deck, PokerError
from pokertables.warehouse.folder import Folder

ANSWERS = {
    "hand_name(best_five(Hero, Board))": "Pair",
    "hand_description(Hero || ', 10♠ Js Qs')": "Straight, ace high",
    "made_hand(Hero, Board) || flush_draw(Hero, Board) || straight_draw(Hero, Board)": (
        "Top PairFlush DrawNo Draw"
    ),
    "equity(Hero, 'QsQd', 'Qh 7h 2c 9s')": 7 / 44,
    "round(equity(Hero, 'QsQd'), 4)": 0.4621,
    "round(equity_vs_random('Jc As', 'Ac 3c 6c'), 6)": 0.870577,
    "flop_index(Board) = flop_index('Ks 7c 2c')": True,
    "labels(Hero, Board)['BetterFlushDraws']": 0,
    "hole_class(Hero) || hole_class(Hero || 'As2c')": "AKs(AK)A2",
    "(select sum(Weight) from range_holdings('0.1%,AKs:0.5,7c2d', dead := Hero))": 5.5,
    "omaha_name(Hero || '3h4h', Board || ' 9h')": "Flush",
    "ace_to_five_strength('Ah 2h 3h 4h 5h Kd')": 6175,
    "deuce_to_seven_strength('7h 2h 3h 4h 5d')": 7462,
    "(select min(Count) from odds('', size := 6))": 188,
    "(select sum(o.Count) from odds('AKs ' || Board) as o)": 3 * 1081,
    "(select range_text(r.Hole, r.Weight) from range_on_board('KK', 'Kd Ks 2h') as r)": "KhKc",
    "hand_problem(Hero, 'Steve')[:7]": "'Steve'",
}
PROGRAM = """
import duckdb, json, pathlib, sys
exported = pathlib.Path("poker.duckdb").exists()
db = duckdb.connect("poker.duckdb", read_only=True) if exported else duckdb.connect()
db.execute("set enable_progress_bar = false")
db.execute(sys.stdin.buffer.read().decode())
print(json.dumps([duckdb.__version__, db.fetchone()]))
"""


def answers_in(version, folder, script=""):
    older = Path(sys.prefix) / "duckdb1"
    if version == "1." and not older.exists():
        pytest.skip("make test installs DuckDB 1.x")
    script += f"select {', '.join(ANSWERS)} from (values ('AhKh', 'Kd 7h 2h')) as v (Hero, Board)"
    environment = os.environ | {"PYTHONPATH": str(older) if version == "1." else ""}
    printed = subprocess.check_output(
        [sys.executable, "-c", PROGRAM], input=script.encode(), cwd=folder, env=environment
    )
    found, row = json.loads(printed)
    assert found.startswith(version)
    return dict(zip(ANSWERS, row, strict=True))


def test_the_init_script_runs_in_a_plain_duckdb_in_another_folder(tmp_path):
    pokertables.build("Matchups,HoleCards,FlopHands")
    assert answers_in("2.", tmp_path, run("sql", "--init").stdout) == ANSWERS
    assert "give no query" in refusal("sql", "--init", "from Five")


def test_exported_macros_run_in_duckdb_1(tmp_path):
    tables = "Five Hands RankLookup FlushLookup FiveLows LowLookup Holdings RangeTerms Flops"
    tables += " Matchups HoleCards FlopHands"
    pokertables.export("duckdb", tmp_path / "poker.duckdb", tables.split())
    assert answers_in("1.", tmp_path) == ANSWERS


@pytest.fixture
def without_slow_tables(db, tmp_path):
    """A copy of the tables folder, as if they had never been built."""
    slow = ["Matchup*", "HoleCard*", "FlopHands*", "Omaha*", "Seven_Full*"]
    unbuilt = shutil.ignore_patterns(*slow, "Holdings*", "Six*", "*Low*")
    folder = Folder.find()
    shutil.copytree(folder.path, tmp_path / "tables", ignore=unbuilt)
    manifest = tmp_path / "tables" / "pokertables.manifest.json"
    listed = json.loads(manifest.read_text())
    kept = {
        n: t for n, t in listed["tables"].items() if (manifest.parent / f"{n}.parquet").exists()
    }
    manifest.write_text(json.dumps(listed | {"tables": kept}))
    return manifest.parent


def test_only_the_rows_that_need_a_slow_table_ask_for_it(without_slow_tables):
    db = pokertables.connect(dir=without_slow_tables)
    quick = "select equity('AhKh', 'QsQd', 'Qh 7h 2c 9s'), count(*) from range_holdings('AK')"
    assert db.sql(quick).fetchall() == [(7 / 44, 16)]
    for query, table in [
        ("select equity('AhKh', 'QsQd')", "Matchups"),
        ("select equity_vs_random('AhKh', 'Qh 7h 2c')", "FlopHands"),
        ("from range_holdings('AA,15%')", "HoleCards"),
    ]:
        with pytest.raises(duckdb.Error, match=f"pokertables build {table}"):
            db.sql(query).fetchall()

    assert not (without_slow_tables / "Matchups.parquet").exists()


@pytest.mark.parametrize(
    ("query", "built"),
    [
        ('select Class as Equity from "holdings" -- Not Six', ["Holdings"]),
        ("select 'Zoë', 'Holdings', count(*) from pokertables.Six", ["Six"]),
        ("from query('select * from query_table(''Six'')')", ["Six"]),
        (
            "create macro f(x) as x.ace_to_five_strength(); select f('Ah 2h 3h 4h 5h')",
            ["FiveLows", "LowLookup"],
        ),
    ],
)
def test_a_query_first_builds_the_tables_that_it_names(without_slow_tables, query, built):
    before = set(without_slow_tables.glob("*.parquet"))
    assert pokertables.sql(query, dir=without_slow_tables).height
    after = set(without_slow_tables.glob("*.parquet"))
    assert sorted(path.stem for path in after - before) == built


@pytest.mark.parametrize("call", ["equity('AhKh', 'QsQd')", "flop_index('Ah Kh Qh')"])
def test_a_macro_says_when_the_deck_has_no_such_table(call):
    with pytest.raises(PokerError, match=r"needs? the standard deck"):
        pokertables.sql(f"select {call}", deck=Deck(short_deck=True))


def test_a_script_may_name_its_own_table_as_one_of_ours_that_it_does_not_use(db):
    assert pokertables.sql("create table flops as select 7; from flops").item() == 7
    assert pokertables.sql("begin; select count(*) from Flops; commit").item() == 1755


def test_numbers_print_as_they_are():
    query = "select round(100 * Probability, 3) as Probability, Count from HandCounts"
    printed = run("sql", f"{query} where Size = 5 and Hand = 'Flush'").stdout
    assert printed.split()[-2:] == ["0.197", "5108"]


@pytest.fixture
def hands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for home in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(home, str(tmp_path))
    (tmp_path / "logs").mkdir()
    for name in ("monday", "tuesday"):
        (tmp_path / f"logs/{name}.csv").write_text("Cards,Pot\nAhKh,7\n")
    return tmp_path / "logs/monday.csv"


@pytest.mark.parametrize(
    "query",
    [
        "select Pot from 'logs/*.csv'",
        "select Pot from read_csv(['logs/tuesday.csv', 'logs/mon' || 'day.csv'])",
        "select Pot from '~/logs/../logs/m?nday.csv'",
        "set file_search_path = 'logs'; select Pot from 'm*.csv'",
        "create view logs as from '**/*.csv'; select Pot from logs",
        "create table logs as from 'logs/*.csv'; select Pot from logs",
        "select content from read_text('logs/*')",
    ],
)
def test_the_output_never_replaces_a_file_that_the_query_reads(hands, query):
    assert "names the input file" in refusal("sql", query, "-o", hands)
    assert hands.read_text() == "Cards,Pot\nAhKh,7\n"


@pytest.mark.parametrize("source", ["'logs/m*.csv'", "read_csv(['x.csv', '~/logs/monday.csv'])"])
def test_an_input_as_the_output_is_refused_before_anything_runs(hands, source):
    query = f"copy (select 1) to 'x.csv'; select Pot from {source}"
    assert "names the input file" in refusal("sql", query, "-o", hands)
    assert not Path("x.csv").exists()


@pytest.mark.parametrize(
    "query", ["create table x as select 1", "use memory", "copy (select 1) to 'x.csv'"]
)
def test_sql_with_no_result_keeps_the_output_file(hands, query):
    assert "no rows to write" in refusal("sql", query, "-o", hands)
    assert hands.read_text() == "Cards,Pot\nAhKh,7\n"


@pytest.mark.parametrize(
    "command", [["sql", "select 1"], ["build"], ["tables"], ["odds", "Ah"], ["score", ROYAL]]
)
@pytest.mark.parametrize("name", ["Five.parquet", "short-deck/mine.csv"])
def test_the_output_never_lands_among_the_tables(tmp_path, command, name):
    way = tmp_path / "TABLES"  # Windows makes no links unasked, and ignores case.
    if sys.platform != "win32":
        (way := tmp_path / "link").symlink_to(tmp_path / "tables")
    given = ["--dir", tmp_path / "tables", "-o", way / name]
    assert "is in a tables folder" in refusal(*command, *given)
    assert not (tmp_path / "tables").exists()


def test_the_output_never_lands_among_the_tables_of_a_folder_not_in_use(db, tmp_path):
    given = ["--dir", tmp_path, "-o", Folder.find().path / "Five.parquet"]
    assert "is in a tables folder" in refusal("tables", *given)


@pytest.mark.skipif(sys.platform == "win32", reason="it needs /dev/stdin")
def test_sql_reads_piped_rows_and_never_replaces_their_source(hands):
    query, piped = "select sum(Pot) as Pots from read_csv('/dev/stdin');", hands.read_bytes()
    assert process("sql", query, "--format", "csv", input=piped).stdout == b"Pots\n7\n"
    assert b"piped input" in process("sql", query, "-o", hands, input=piped).stderr
    assert hands.read_bytes() == piped


def test_the_output_never_replaces_the_query_on_stdin(hands):
    hands.write_text("select 1")
    with hands.open() as query:
        assert b"input" in process("sql", "-o", hands, stdin=query).stderr
    assert hands.read_text() == "select 1"


def test_the_output_replaces_a_file_that_the_query_only_mentions(hands):
    run("sql", "select Pot, 'monday.csv' as Day from 'logs/t*.csv'", "-o", hands)
    assert hands.read_text() == "Pot,Day\n7,monday.csv\n"
