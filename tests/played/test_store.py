"""Nothing is lost, nothing is doubled, and a load lands whole or not at all."""

import json
import shutil
import subprocess
import sys

import duckdb
import polars as pl
import pytest

import dealer
import pokertables
from helpers import COMMAND, SAMPLES, refusal, snapshot
from pokertables import PokerError
from pokertables.played import histories, schema, store
from pokertables.played.store import Store

STARS = (SAMPLES / "histories/stars.txt").read_text("utf-8")
FIRST = STARS[: STARS.index("\n\n")]
HANDS = dealer.hands(90, 1)
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX")


def plainly_read(loader, name):
    """As any reader of parquet would, with no manifest."""
    files = sorted((loader.store / "tables" / name).iterdir())
    return pl.read_parquet(files, glob=False, hive_partitioning=False)


def everything(loader):
    return {
        name: sorted(plainly_read(loader, name).drop("File", "Line", strict=False).rows(), key=str)
        for name in schema.TABLES
    }


@pytest.fixture(scope="module")
def thirty(shared_loader):
    shared_loader.load_text("\n".join(HANDS[:30]))
    return shared_loader


@pytest.fixture
def loaded(thirty, loader):
    shutil.copytree(thirty.store, loader.store)
    return loader


@pytest.mark.parametrize("command", [["sql", "select 1", "-o"], ["export", "parquet", "--force"]])
@pytest.mark.parametrize("name", ["manifest.json", "HandTexts/part-000001.parquet", "mine.csv"])
def test_nothing_else_is_written_among_the_hands(loaded, command, name):
    before = snapshot(loaded.store)
    assert "is in a store of played hands" in refusal(*command, loaded.store / "tables" / name)
    assert snapshot(loaded.store) == before


def test_loading_again_changes_nothing(loaded):
    path = loaded.write("\r\n".join(HANDS[:30]).replace("\n", "\r\n").replace("\r\r", "\r"))
    before = snapshot(loaded.store.parent)
    assert loaded.load(path) == (0, 30, 0)
    assert snapshot(loaded.store.parent) == before


def test_a_file_that_is_still_being_written(loader):
    text = FIRST + "\n\n\n" + HANDS[0]
    cuts = {
        text.index(" [2026"): (0, 0, 1),  # Its first line now seems to give another time.
        text.index("calls $3.50") + 8: (0, 0, 1),
        text.index("Seat 1: me (button)"): (1, 0, 0),
        text.index("Hand #2000") + 8: (0, 1, 1),
        len(text): (1, 1, 0),
    }
    for cut, counts in cuts.items():
        assert loader.load_text(text[:cut]) == counts
        assert plainly_read(loader, "PlayedProblems").height == counts[2]
    assert sorted(plainly_read(loader, "HandTexts")["Text"]) == [HANDS[0].strip(), FIRST]
    assert plainly_read(loader, "PlayedHands").height == 2


def test_the_text_that_balances_wins_and_then_the_one_with_more_cards(loader):
    unbalanced = FIRST.replace("Rake $3", "Rake $2").replace("folds\n***", "folds [2d 2h]\n***")
    mucked = FIRST.replace("Zoë (2): folds", "Zoë (2): folds [3d 3h]")
    as_good = mucked.replace("[3d 3h]", "[4d 4h]")
    zoe = "select Hole from PlayedSeats where Seat = 5"
    assert loader.load_text(FIRST + "\n" + unbalanced) == (1, 1, 0)
    assert loader.load_text(mucked) == (0, 1, 0)
    assert loader.rows(zoe) == [("3h3d",)]
    assert loader.load_text("\n".join([as_good, unbalanced, FIRST])) == (0, 3, 0)
    assert loader.rows(zoe) == [("3h3d",)]
    assert plainly_read(loader, "HandTexts")["Text"].to_list() == [mucked]
    assert loader.load_text(FIRST.replace("15:15:00", "16:15:00")) == (1, 0, 0)


def test_batches_and_their_order_make_no_difference(loaded, monkeypatch):
    cut_off = [hand[: hand.index("*** SUMMARY")] for hand in HANDS[20:50]]
    monkeypatch.setattr(histories, "BATCH_CHARACTERS", 1)
    for name, texts in enumerate([cut_off, HANDS[40:], HANDS[:45]]):
        loaded.write("\n".join(texts), f"{name}.txt")
    assert loaded.load() == (60, 65, 0)
    assert len(list((loaded.store / "tables/PlayedSeats").iterdir())) == 1
    in_batches = everything(loaded)

    shutil.rmtree(loaded.store)
    loaded.load_text("\n".join(HANDS))
    at_once = everything(loaded)
    assert [row[:7] for row in in_batches.pop("PlayerStats")] == [
        row[:7] for row in at_once.pop("PlayerStats")
    ]
    assert in_batches == at_once


def test_a_load_leaves_large_parts_alone(loaded, monkeypatch):
    monkeypatch.setattr(store, "_SMALL_PART_BYTES", 0)
    [part] = (loaded.store / "tables/PlayedSeats").iterdir()
    before = part.stat().st_ino
    assert loaded.load_text(HANDS[40]) == (1, 0, 0)
    assert part.stat().st_ino == before


@pytest.mark.parametrize("change", ["code", "deleted", "damaged"])
def test_the_tables_are_remade_from_the_texts(loaded, monkeypatch, change):
    before = everything(loaded)
    [part] = (loaded.store / "tables/PlayedSeats").iterdir()
    if change == "code":
        monkeypatch.setattr(store, "_code_hash", lambda: "a better parser")
    elif change == "deleted":
        shutil.rmtree(part.parent)
    else:
        part.write_bytes(b"PAR1")
    assert pokertables.tables(played=loaded.store).row(-1)[1] == "stale"
    assert loaded.table("PlayedSeats").height == len(before["PlayedSeats"])
    assert everything(loaded) == before
    assert not part.exists()


def test_lost_texts_are_named_and_the_rest_left_alone(loaded):
    [part] = (loaded.store / "tables/HandTexts").iterdir()
    part.unlink()
    before = snapshot(loaded.store)
    with pytest.raises(PokerError, match=f"{part.name} is missing or damaged"):
        loaded.load_text(HANDS[40])
    assert snapshot(loaded.store) == before


def test_a_newer_store_is_refused_and_left_alone(loaded):
    (loaded.store / "tables/manifest.json").write_text(json.dumps({"format_version": 2}))
    (loaded.store / ".pokertables-work/of the future").mkdir()
    before = sorted(loaded.store.rglob("*")), snapshot(loaded.store)
    for command in (["load", loaded.write(HANDS[40])], ["luck"], ["sql", "from PlayedHands"]):
        assert "newer pokertables (format version 2)" in refusal(*command, "--played", loaded.store)
    assert (sorted(loaded.store.rglob("*")), snapshot(loaded.store)) == before
    assert pokertables.sql("select count(*) from Hands", played=loaded.store).item() == 10


def test_a_folder_of_the_users_is_not_taken_for_a_store(loader):
    (loader.store / "tables").mkdir(parents=True)
    (loader.store / "tables/mine.csv").write_text("mine")
    with pytest.raises(PokerError, match="is not a store of played hands"):
        loader.load_text(HANDS[0])
    assert snapshot(loader.store) == {loader.store / "tables/mine.csv": b"mine"}


@posix
def test_only_the_owner_can_read_it(thirty):
    paths = [thirty.store, thirty.store / "tables", *(thirty.store / "tables").rglob("*")]
    assert {path.stat().st_mode & 0o077 for path in paths} == {0}


def test_the_default_store_is_not_in_the_cache(monkeypatch, tmp_path):
    monkeypatch.delenv("POKERTABLES_PLAYED")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    assert Store.find().path == tmp_path / "played"


KILLED_AT_A_RENAME = """
import os, pathlib, sys, pokertables
rename, renames = pathlib.Path.rename, []
def rename_and_die(*paths):
    rename(*paths)
    renames.append(paths)
    if len(renames) == int(sys.argv[3]):
        os._exit(9)
pathlib.Path.rename = rename_and_die
pokertables.load(sys.argv[1], played=sys.argv[2])
"""


@pytest.mark.parametrize(("renames", "hands"), [(1, 30), (2, 60)])
def test_a_kill_leaves_the_store_as_it_was_or_with_the_load_whole(loaded, renames, hands):
    path = loaded.write("\n".join(HANDS[:60]))
    line = [sys.executable, "-c", KILLED_AT_A_RENAME, path, loaded.store, str(renames)]
    assert subprocess.run(line).returncode == 9
    counts = "select count(distinct HandKey), (select count(*) from PlayedHands) from PlayedSeats"
    assert loaded.rows(counts) == [(hands, hands)]
    assert loaded.load() == (60 - hands, hands, 0)
    assert not any(path.is_dir() for path in (loaded.store / ".pokertables-work").iterdir())


@posix
@pytest.mark.parametrize("most", [2_000, 24_000])
def test_a_full_disk_leaves_the_store_as_it_was(loaded, most):
    import resource

    path, before = loaded.write(dealer.history(150, 2)), snapshot(loaded.store)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most, limits[1]))
    try:
        with pytest.raises(PokerError, match=r"disk is full|cannot write"):
            loaded.load(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert snapshot(loaded.store) == before


def test_two_loads_at_once_both_land(thirty, loader):
    files = [loader.write("\n".join(HANDS[at : at + 50]), f"{at}.txt") for at in (0, 40)]
    loads = [
        subprocess.Popen(
            [*COMMAND, "load", file, "--played", loader.store, "--format", "json"],
            stdout=subprocess.PIPE,
        )
        for file in files
    ]
    assert sorted(json.loads(load.communicate()[0])[0]["Loaded"] for load in loads) == [40, 50]
    assert plainly_read(loader, "PlayedHands").height == 90


def test_open_views_see_later_loads(loaded):
    ours, theirs = pokertables.connect("playedhands", played=loaded.store), duckdb.connect()
    theirs.execute(pokertables.init_script(played=loaded.store))
    loaded.load_text(HANDS[40])
    for connection in (ours, theirs):
        assert connection.sql("select count(*) from PlayedHands").fetchall() == [(31,)]
    listed = pokertables.tables(played=loaded.store).filter(TableName="PlayedHands")
    assert listed.select("Status", "RowCount").row(0) == ("built", 31)


def test_with_nothing_loaded_the_cure_is_named():
    assert "Add some with pokertables load" in refusal("sql", "from PlayedSeats")
    assert "Add some with pokertables load" in refusal("luck")
    assert pokertables.tables().filter(TableName="PlayedSeats")["Status"].item() == "not loaded"
    assert "ExpectedNet" in pokertables.tables("playedseats")["ColumnName"]
    assert not Store.find().path.exists()
