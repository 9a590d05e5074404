"""Each kind of export opens in the program that it is for."""

import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from pathlib import Path

import duckdb
import openpyxl
import polars as pl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

import pokertables
from helpers import refusal, snapshot
from pokertables import Deck
from pokertables.database import definitions
from pokertables.exports import overwrite
from pokertables.warehouse import macros

SHORT = Deck(short_deck=True)
CORE = {"Five", "Seven", "HandCounts"}


@contextmanager
def opened_in_hyper(path):
    import tableauhyperapi as hyper

    telemetry = hyper.Telemetry.DO_NOT_SEND_USAGE_DATA_TO_TABLEAU
    with (
        hyper.HyperProcess(telemetry, parameters={"log_config": ""}) as process,
        hyper.Connection(process.endpoint, path) as connection,
    ):
        yield connection


def hands_in_hyper(path):
    with opened_in_hyper(path) as connection:
        return connection.execute_list_query('select * from "Extract"."Hands"')


READ_HANDS = {
    "parquet": lambda path: pl.read_parquet(path / "Hands.parquet"),
    "csv": lambda path: pl.read_csv(path / "Hands.csv"),
    "xlsx": lambda path: pl.read_excel(path, sheet_name="Hands"),
    "duckdb": lambda path: duckdb.connect(path, read_only=True).table("Hands").pl(),
    "powerbi": lambda path: pl.read_parquet(path / "data/Hands.parquet"),
    "superset": lambda path: READ_HANDS["duckdb"](path / "poker.duckdb"),
    "hyper": hands_in_hyper,
}


def test_parquet(tmp_path):
    listed = pokertables.export("parquet", tmp_path / "out", deck=SHORT)
    assert set(listed["TableName"]) >= CORE and "Seven_Full" not in listed["TableName"]
    for name, count in listed.rows():
        file = pq.ParquetFile(tmp_path / "out" / f"{name}.parquet")
        assert file.metadata.num_rows == count
        assert set(file.schema_arrow.types) <= {pa.int32(), pa.int64(), pa.float64(), pa.string()}
        chunk = file.metadata.row_group(0).column(0)
        assert chunk.compression == "SNAPPY" and set(chunk.encodings) <= {
            "PLAIN",
            "PLAIN_DICTIONARY",
            "RLE",
        }
    assert sum(pq.read_table(tmp_path / "out/Seven.parquet")["SevenEquiv"].to_pylist()) == 8_347_680
    dictionary = pl.read_csv(tmp_path / "out/DataDictionary.csv")
    assert set(dictionary["TableName"]) == set(listed["TableName"])
    assert (
        json.loads((tmp_path / "out" / overwrite.RECORD).read_text())["deck"]["short_deck"] is True
    )


def test_csv(tmp_path):
    listed = pokertables.export("csv", tmp_path)
    assert set(listed["TableName"]) >= CORE and listed["RowCount"].max() < 1_000_000
    for name in CORE:
        table = pokertables.scan(name).collect()
        assert (tmp_path / f"{name}.csv").read_bytes().startswith(b"\xef\xbb\xbf")
        assert pl.read_csv(tmp_path / f"{name}.csv", schema=table.schema).equals(table)


def test_csv_with_the_exact_text(tmp_path):
    pokertables.export("csv", tmp_path, "Hands", excel=False)
    assert (tmp_path / "Hands.csv").read_bytes().startswith(b"Hand")


def test_xlsx(tmp_path):
    listed = pokertables.export("xlsx", path := tmp_path / "poker.xlsx", deck=Deck(wild=2))
    book = openpyxl.load_workbook(path)
    assert book.sheetnames == ["Summary", *listed["TableName"], "Dictionary"]
    assert "wild-2" in book["Summary"]["A2"].value
    royal = next(row for row in book["Summary"].rows if row[0].value == "Royal Flush")
    assert (royal[1].value, royal[2].number_format) == (484, "0.000000%")
    for name, count in listed.rows():
        sheet = book[name]
        assert (sheet.max_row, sheet.freeze_panes) == (count + 1, "A2") and sheet.auto_filter.ref
    assert book["HandCounts"]["D2"].number_format == "0.000000%"
    assert "xl/charts/chart1.xml" in zipfile.ZipFile(path).namelist()
    assert [each.name for each in tmp_path.iterdir()] == ["poker.xlsx"]


@pytest.mark.parametrize("table", ["Five_Full", "SevenM", "Seven_Full"])
def test_too_long_for_excel(tmp_path, table):
    assert "parquet, duckdb or powerbi" in refusal(
        "export", "xlsx", tmp_path / "x.xlsx", "--tables", table
    )
    assert not list(tmp_path.iterdir())


@pytest.fixture(scope="module")
def database(tmp_path_factory):
    folder = tmp_path_factory.mktemp("database")
    required = [table.name for table in definitions.required_tables(macros.public(), Deck())]
    pokertables.export("duckdb", folder / "made.duckdb", [*required, "Matchups"])
    return shutil.move(folder / "made.duckdb", tmp_path_factory.mktemp("moved") / "poker.duckdb")


@pytest.mark.parametrize("version", ["2.", "1."])
def test_duckdb_opens_without_our_package(database, version):
    older = Path(sys.prefix) / "duckdb1"
    if version == "1." and not older.exists():
        pytest.skip("make test installs DuckDB 1.x")
    query = """select
        (select sum(FiveEquiv) from Five), hand_name('ace of hearts Kh Qh Jh 10h'),
        is_pair('2c 2d 5h 7s 9c'),
        (select Count from odds('7c 8d', 5) where Hand = 'Pair'), preflop_equity('AdAh', 'AcAs'),
        search_pattern('Ah', 'h'), card_suits('Ah'), hand_problem('Ah Kh'),
        (select Deck from About.Export),
        (select count(*) from duckdb_columns()
        where schema_name = 'main' and not internal and comment is null)"""
    program = (
        "import duckdb, json, sys; connection = duckdb.connect('poker.duckdb', read_only=True); "
        "print(json.dumps([duckdb.__version__, connection.execute(sys.argv[1]).fetchall()[0]]))"
    )
    environment = os.environ | {"PYTHONPATH": str(older) if version == "1." else ""}
    printed = subprocess.check_output(
        [sys.executable, "-c", program, query], cwd=database.parent, env=environment
    )
    found, row = json.loads(printed)
    assert found.startswith(version)
    assert row == [2_598_960, "Royal Flush", True, 7920, 0.5, "%14S%", ["h"], None, "standard", 0]


def test_the_duckdb_shell_has_no_warning_for_our_macros(database):
    query = "select hand_name('Ah Kh Qh Jh Th'), made_hand('7c7d', '7h Ks 2c'), hole_class('AhKh')"
    shell = [sys.executable, "-m", "duckdb_cli", "-readonly", "-csv", "-noheader"]
    done = subprocess.run([*shell, database, query], capture_output=True, text=True)
    assert (done.stdout.strip(), done.stderr) == ("Royal Flush,Set,AKs", "")


def test_duckdb_has_every_macro_whose_tables_it_holds(database, tmp_path):
    def described(path):
        with duckdb.connect(path, read_only=True) as connection:
            return {
                n
                for (n,) in connection.sql(
                    "select function_name from duckdb_functions() where comment is not null"
                ).fetchall()
            }

    assert described(database) == set(macros.public())
    pokertables.export("duckdb", tmp_path / "few.duckdb", "Hands")
    assert described(tmp_path / "few.duckdb") == {
        "per_100",
        "card_ranks",
        "card_suits",
        "hand_problem",
        "hole_class",
        "search_pattern",
        "flop_index",
        "flop_hand_index",
        "matchup_key",
        "range_text",
        "equity_vs_random",
        "preflop_equity",
    }
    with duckdb.connect(database, True) as opened, pytest.raises(duckdb.Error, match="FlopHands"):
        opened.execute("select equity_vs_random('AhKh', 'Qh 7h 2c')")


@pytest.mark.tableau
def test_hyper(tmp_path, monkeypatch):
    monkeypatch.setattr("pokertables.exports.bundle._ROWS_AT_A_TIME", 50_000)
    monkeypatch.setattr("pokertables.exports.hyper._BATCHES_A_PART", 2)  # Seven takes two parts.

    path = tmp_path / "Zoë's extract" / "poker.hyper"
    assert set(pokertables.export("hyper", path)["TableName"]) >= CORE
    with opened_in_hyper(path) as connection:
        assert (
            connection.execute_scalar_query('select sum("SevenEquiv") from "Extract"."Seven"')
            == 133_784_560
        )
        assert connection.execute_scalar_query('select "Deck" from "About"."Export"') == "standard"
    assert list(path.parent.iterdir()) == [path]


def test_hyper_names_its_extra(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "tableauhyperapi", None)
    assert "extra tableau" in refusal("export", "hyper", tmp_path / "x.hyper")


ODD_NAMES = ["what?a=1&b", "back\\slash", "*[1]{2}", "50%20 #1", "'Zoë\" ;\n", "\udcff"]


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows all these names")
@pytest.mark.parametrize(
    "kind",
    [
        "parquet",
        "csv",
        "xlsx",
        "duckdb",
        "powerbi",
        "superset",
        pytest.param("hyper", marks=pytest.mark.tableau),
    ],
)
def test_any_character_in_the_path(tmp_path, kind):
    dest = tmp_path.joinpath(*ODD_NAMES, f"{''.join(ODD_NAMES)}.{kind}")
    for force in (False, True):
        pokertables.export(kind, dest, "Hands", deck=SHORT, force=force)
    assert all(dest == path or dest in path.parents for path in snapshot(tmp_path))
    plain = dest.rename(tmp_path / f"plain.{kind}")
    assert len(READ_HANDS[kind](plain)) == 10
