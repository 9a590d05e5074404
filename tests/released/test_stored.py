"""What a release wrote still opens, whole. Each folder beside this file was written by one."""

import shutil

import duckdb
import polars as pl
import pytest

import pokertables
from helpers import ROOT, SAMPLES, refusal, run, snapshot
from pokertables import Deck, PokerError, progress, video_poker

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


def played_store(tmp_path, version):
    """A copy, and the rows that it holds."""
    store = shutil.copytree(ROOT / "tests" / "released" / f"played-v{version}", tmp_path / "played")
    return store, {f.name: pl.read_parquet(f) for f in (store / "tables").glob("[A-Z]*/")}


def keyed(rows, *columns):
    return sorted(rows.lazy().select("HandKey", *columns).collect().rows(), key=str)


TWICE = pl.col("HandKey") != "GGPoker-HD666666-20260301130000"
"""Version 1 took one hand at two clock times for two. The one that was loaded first stays."""


def test_a_version_1_store_opens_whole_with_its_keys_and_its_times_corrected(tmp_path, monkeypatch):
    store, held = played_store(tmp_path, 1)
    (store / "tables/notes.txt").write_text("mine")
    monkeypatch.setattr("pokertables.played.times.own_zone", lambda: "Asia/Tokyo")
    with progress.collected_remarks() as remarks:
        hands = pokertables.scan("PlayedHands", played=store).collect()
    assert "taken for this computer's, Asia/Tokyo" in " ".join(remarks)
    for name, columns in {
        "PlayedHands": ["File", "Line", "Pot"],
        "PlayedSeats": ["Player", "Hole", "Net"],
        "PlayedProblems": ["File", "Line"],
    }.items():
        found = pokertables.scan(name, played=store)
        assert keyed(found, *columns) == keyed(held[name].filter(TWICE), *columns) != []
    texts = pl.read_parquet(store / "tables/HandTexts")["Text"]
    assert sorted(texts) == sorted(held["HandTexts"]["Text"])
    assert (store / "tables/notes.txt").read_text() == "mine"

    both = held["PlayedHands"].join(hands, on="HandKey")
    moved = (pl.col("PlayedAt_right") - pl.col("PlayedAt")).dt.total_hours()
    by_file = dict(both.select(pl.col("File").str.slice(12, 5), moved).rows())
    assert by_file == {"stars": 0, "mine.": 0, "GG202": -3, "gg.tx": -9, "one c": -9}

    counts = pokertables.load(SAMPLES / "histories", zone="UTC+2", played=store)
    assert counts.row(0)[:3] == (0, 4, 1)
    again = hands.join(pokertables.scan("PlayedHands", played=store).collect(), on="HandKey")
    assert (again.height, again.select(moved.max()).item()) == (hands.height, 7)


def test_a_version_1_store_that_was_killed_as_it_committed_opens(tmp_path):
    store, held = played_store(tmp_path, 1)
    shutil.copytree(store / "tables", store / ".pokertables-work/draft")
    (store / "tables").rename(store / ".pokertables-work/previous")
    hands = pokertables.scan("PlayedHands", played=store)
    assert keyed(hands) == keyed(held["PlayedHands"].filter(TWICE))


def test_a_version_1_store_opens_from_its_texts_alone(tmp_path):
    store, held = played_store(tmp_path, 1)
    (store / "tables/manifest.json").unlink()
    next((store / "tables/PlayedSeats").iterdir()).write_bytes(b"PAR1")
    hands = pokertables.scan("PlayedHands", played=store)
    assert keyed(hands) == keyed(held["PlayedHands"].filter(TWICE))


@pytest.mark.parametrize("is_removed", [False, True])
def test_a_version_1_store_with_damaged_texts_names_the_hands_and_takes_more(tmp_path, is_removed):
    store, held = played_store(tmp_path, 1)
    [part] = (store / "tables/HandTexts").iterdir()
    part.write_bytes(left := part.read_bytes()[:-1])
    if is_removed:
        part.unlink()
    said = run("load", SAMPLES / "store_faults/friends.txt", "--played", store).stderr
    assert f"the texts in {part.name} were damaged or removed" in said
    assert keyed(pl.read_csv(store / "damaged" / f"{part.stem}.lost.csv").unique()) == keyed(
        held["HandTexts"]
    )
    assert is_removed or (store / "damaged" / part.name).read_bytes() == left


def test_a_version_1_store_is_loaded_into_another_and_left_as_it_was(tmp_path):
    store, held = played_store(tmp_path, 1)
    before = snapshot(store)
    pokertables.load(store, played=tmp_path / "new")
    hands = pokertables.scan("PlayedHands", played=tmp_path / "new")
    assert keyed(hands, "File") == keyed(held["PlayedHands"].filter(TWICE), "File")
    assert snapshot(store) == before


def test_a_version_2_store_opens_whole_and_takes_back_what_was_unloaded(tmp_path):
    store, held = played_store(tmp_path, 2)
    for name, columns in {
        "PlayedHands": ["File", "Line", "PlayedAt", "Pot"],
        "PlayedSeats": ["Player", "IsHero", "Hole", "Net"],
        "PlayedProblems": ["File", "Line"],
    }.items():
        found = pokertables.scan(name, played=store)
        assert keyed(found, *columns) == keyed(held[name], *columns) != []
    facts = ["Text", "Format", "Context", "Zone", "Copies"]
    texts = pl.read_parquet(store / "tables/HandTexts")
    assert keyed(texts, *facts) == keyed(held["HandTexts"], *facts)
    assert pokertables.load(store / "unloaded", played=store).row(0)[:3] == (1, 0, 0)
