"""Our names live beside the user's: theirs win, ours stay whole, and nothing of theirs changes."""

import os
import subprocess
import sys
from pathlib import Path

import duckdb
import polars as pl
import pytest

import pokertables
from helpers import ROYAL, run

THEIRS = f"""
    create table log as select '{ROYAL}' as cards;
    create view hands as from log;
    create table Five as select 1 as Strength;
    create view names as select cards from hands;
    create macro equity(x) as 'theirs';
    create macro _if(a, b, c) as null;
    create macro _faces(x) as [];
    create schema pokertables_notes;
"""
TEMPORARY = """
    create temp table RankLookup as select 1 as Strength;
    create temp view Cards as select 'temporary';
    create temp macro hand_name(x) as 'temporary';
"""
ANSWERS = {
    "(select count(*) from hands)": 1,
    "(select count(*) from Five)": 1,
    "(from Cards)": "temporary",
    "equity(1)": "theirs",
    "hand_name(1)": "temporary",
    "(select count(*) from Seven)": 190_346,
    "(select is_royal_flush(cards) from log)": True,
    "best_five('7c 7d 7h 8s 8c 2d 3d')": "7c 7d 7h 8c 8s",
    "(select count(*) from odds('Ah'))": 10,
}
BY_FULL_NAME = {
    "(select count(*) from pokertables.Hands)": 10,
    f"pokertables.hand_name('{ROYAL}')": "Royal Flush",
    "pokertables.equity('AhKh', 'QsQd', 'Qh 7h 2c 9s')": 7 / 44,
}


def select(answers):
    return f"with FlushLookup as (select 1) select {', '.join(answers)}"


def database(path, more=""):
    with duckdb.connect(path) as connection:
        connection.execute(THEIRS + more)
    return path


@pytest.fixture(scope="module")
def script():
    return run("sql", "--init").stdout


@pytest.mark.parametrize("options", ["", "(read_only)"])
def test_a_query_in_the_users_database(tmp_path, options):
    before = database(path := tmp_path / "my.duckdb").read_bytes()
    answers = ANSWERS | BY_FULL_NAME
    query = f"attach '{path}' as my {options}; use my; {TEMPORARY} {select(answers)}"
    assert pokertables.sql(query).row(0) == tuple(answers.values())
    assert path.read_bytes() == before


@pytest.mark.parametrize("attach", ["attach", "attach if not exists"])
def test_a_query_attaches_a_database_that_has_our_name(tmp_path, attach):
    database(path := tmp_path / "pokertables.duckdb")
    query = f"{attach} '{path}'; select is_royal_flush(cards) from pokertables.hands"
    assert pokertables.sql(query).rows() == [(True,)]


def test_the_users_stored_view_may_use_our_names(tmp_path):
    attach = f"attach '{tmp_path / 'my.duckdb'}' as my;"
    pokertables.sql(f"{attach} use my; create view v as select hole_class('AhKh'), * from Hands")
    assert pokertables.sql(f"{attach} from my.v").height == 10


@pytest.mark.parametrize(
    ("name", "read_only", "more"),
    [
        ("my", False, ""),
        ("my 'odd', db" if sys.platform == "win32" else 'my "odd", db', True, ""),
        ("my", False, "create schema pokertables"),
        ("pokertables", False, ""),
        ("PokerTables", True, ""),
    ],
)
def test_the_init_script_writes_nothing_even_if_run_twice(tmp_path, script, name, read_only, more):
    before = database(path := tmp_path / f"{name}.duckdb", more).read_bytes()
    answers = ANSWERS if "pokertables" in name.lower() + more else ANSWERS | BY_FULL_NAME
    with duckdb.connect(path, read_only=read_only) as connection:
        connection.execute(TEMPORARY + script + script)
        assert connection.sql(select(answers)).fetchall() == [tuple(answers.values())]
        assert connection.sql("select current_database()").fetchall() == [(name,)]
        commented = "from duckdb_views() where comment is not null and temporary and not internal"
        assert connection.sql(commented).fetchall() == []
    assert path.read_bytes() == before


def test_the_init_script_runs_in_duckdb_1(script):
    if not (older := Path(sys.prefix) / "duckdb1").exists():
        pytest.skip("make test installs DuckDB 1.x")
    program = (
        "import duckdb, sys; print(duckdb.execute(sys.stdin.buffer.read().decode()).fetchone())"
    )
    answers = {"version()[:3]": "v1."} | ANSWERS | BY_FULL_NAME
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        input=(THEIRS + TEMPORARY + script + select(answers)).encode(),
        env=os.environ | {"PYTHONPATH": str(older)},
    )
    assert printed.decode().strip() == str(tuple(answers.values()))


def test_the_shell_keeps_the_users_schema_and_reaches_ours_after_use(tmp_path, script):
    before = database(path := tmp_path / "my.duckdb").read_bytes()
    (init := tmp_path / "init.sql").write_text(f"use pokertables_notes; {script}", "utf-8")
    query = """select current_schema(), count(*) from Seven;
        use my.main; select pokertables.hand_name(cards) from hands"""
    shell = [sys.executable, "-m", "duckdb_cli", "-csv", "-noheader", "-init", init, path, query]
    printed = subprocess.check_output(shell, text=True)
    assert printed.splitlines() == ["pokertables_notes,190346", "Royal Flush"]
    assert path.read_bytes() == before


def test_a_connection_and_its_cursors_share_the_users_names_and_ours():
    connection = pokertables.connect()
    connection.execute(THEIRS)
    answers = ANSWERS | BY_FULL_NAME
    for each in (connection, connection.cursor(), connection.duplicate().cursor()):
        assert isinstance(each, duckdb.DuckDBPyConnection)
        assert each.execute(TEMPORARY + select(answers)).fetchall() == [tuple(answers.values())]
    frame = pl.read_database("from Hands", connection)
    assert connection.sql("from frame").fetchall() == frame.rows() == [(ROYAL,)]


def test_dropping_a_name_first_harms_nothing_of_ours():
    query = "drop table if exists hands; create table hands as select count(*) from odds('');"
    assert pokertables.sql(f"{query} from hands").item() == 10
    connection = pokertables.connect()
    for drop in ("drop view if exists hands", "drop macro if exists hand_name"):
        with pytest.raises(duckdb.Error, match="read-only"):
            connection.execute(drop)
    query = f"select count(*), is_royal_flush('{ROYAL}') from odds(''), pokertables.Hands"
    assert connection.sql(query).fetchall() == [(100, True)]


def test_a_script_leaves_no_table_of_an_earlier_scripts_deck(script):
    connection = duckdb.connect().execute(script + run("sql", "--init", "--short-deck").stdout)
    assert connection.sql("select count(*) from Cards").fetchall() == [(36,)]
    for query in ("from Holdings", "from range_holdings('AA')"):
        with pytest.raises(duckdb.Error, match="is not supported with --short-deck"):
            connection.sql(query)


def test_each_statement_runs_once():
    query = """
        create sequence runs;
        create table log as select nextval('runs') as Run, hole_class('AhKh') as Class;
        insert into log select nextval('runs'), min(Class) from Holdings returning *;
        create table wide as pivot log on Class using max(Run);
        select nextval('runs'), interval 1 day, count(*) from Flops;
        select nextval('runs'), count(*) from log"""
    assert pokertables.sql(query).row(0) == (4, 2)
