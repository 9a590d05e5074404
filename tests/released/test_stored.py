"""What a release wrote still opens, whole. Each folder beside this file was written by one."""

import shutil

import duckdb
import polars as pl
import pytest

import pokertables
from helpers import ROOT, SAMPLES, refusal, snapshot
from pokertables import Deck, PokerError, video_poker

SHORT = Deck(short_deck=True)


@pytest.fixture
def stored(tmp_path):
    return shutil.copytree(ROOT / "tests" / "released" / "v1", tmp_path / "v1")


def test_a_tables_folder_gives_the_rows_that_it_held(stored):
    files = sorted((stored / "tables" / SHORT.name).glob("*.parquet"))
    held = {path.stem: pl.read_parquet(path) for path in files}
    assert {"Five", "Seven", "HandCounts", "FiveFits"} <= held.keys()
    connection = pokertables.connect(deck=SHORT, dir=stored / "tables")
    for name, rows in held.items():
        assert connection.table(name).pl().select(rows.columns).equals(rows), name


@pytest.fixture
def before_example_columns(tmp_path):
    return shutil.copytree(ROOT / "tests" / "released" / "ba69684", tmp_path / "ba69684")


def test_a_tables_folder_gives_its_rows_under_the_new_names(before_example_columns):
    folder = before_example_columns / "tables"
    held = {path.stem: pl.read_parquet(path) for path in folder.glob("*.parquet")}
    assert held.keys() == {"Flops", "Hands", "OmahaHoleCards"}
    for name, rows in held.items():
        renamed = rows.rename({"Flop": "ExampleFlop", "Hole": "ExampleHole"}, strict=False)
        assert pokertables.scan(name, dir=folder).collect().equals(renamed), name


def test_a_refresh_that_would_rename_a_column_is_refused(before_example_columns):
    export = before_example_columns / "parquet"
    before = snapshot(before_example_columns)
    said = " ".join(refusal("export", "parquet", export, "--data-only").split())
    assert "the columns of Flops would lose Flop and gain ExampleFlop" in said
    assert "Export to a new folder" in said
    assert snapshot(before_example_columns) == before
    pokertables.export("parquet", export, "Flops", force=True)
    assert "ExampleFlop" in pl.read_parquet_schema(export / "Flops.parquet")


def test_a_folder_export_is_refreshed_and_replaced(stored):
    options = {"deck": SHORT, "dir": stored / "tables"}
    counts = pl.read_csv(stored / "csv" / "HandCounts.csv")
    refreshed = pokertables.export("csv", stored / "csv", data_only=True, **options)
    assert refreshed["TableName"].to_list() == ["Hands", "HandCounts"]
    assert pl.read_csv(stored / "csv" / "HandCounts.csv").equals(counts)
    pokertables.export("csv", stored / "csv", "Cards", force=True, **options)
    assert {path.stem for path in (stored / "csv").glob("*.csv")} == {"Cards", "DataDictionary"}


def test_an_exported_database_opens_and_is_known_as_ours(stored):
    path = stored / "poker.duckdb"
    with duckdb.connect(path, read_only=True) as database:
        assert database.sql("select count(*) from Hands").fetchall() == [(10,)]
        assert database.sql("select card_ranks('Ah 6c')").fetchall() == [([14, 6],)]
    with pytest.raises(PokerError, match="not written by pokertables"):
        pokertables.export("duckdb", path, "Cards", force=True)
    pokertables.export("duckdb", path, "Cards", force=True, deck=SHORT, dir=stored / "tables")
    with duckdb.connect(path, read_only=True) as database:
        assert database.sql("select count(*) from Cards").fetchall() == [(36,)]


def test_a_game_file_returns_what_it_did(stored):
    lines = video_poker.analyze(stored / "game.toml")
    assert lines.equals(pl.read_parquet(stored / "game-analyzed.parquet"))


def test_a_store_of_played_hands_opens_whole(tmp_path):
    store = shutil.copytree(ROOT / "tests" / "released" / "played-v1", tmp_path / "played")
    held = {folder.name: pl.read_parquet(folder) for folder in (store / "tables").glob("*/")}
    for name, columns in {
        "PlayedHands": ["HandKey", "File", "Line", "PlayedAt", "Pot"],
        "PlayedSeats": ["HandKey", "Player", "Hole", "Net"],
        "PlayedProblems": ["HandKey", "File", "Line"],
    }.items():
        found = pokertables.scan(name, played=store).select(columns).collect()
        assert sorted(found.rows()) == sorted(held[name][columns].rows()) != []
    assert sorted(pl.read_parquet(store / "tables/HandTexts")["Text"]) == sorted(
        held["HandTexts"]["Text"]
    )
    assert pokertables.load(SAMPLES / "histories", played=store).row(0)[:3] == (0, 4, 1)
