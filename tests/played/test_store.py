"""The store's promises: no text is lost, nothing else is touched, and damage is noticed."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack

import duckdb
import polars as pl
import pytest

import dealer
import pokertables
from helpers import COMMAND, SAMPLES, refusal, run, snapshot
from pokertables import PokerError, progress
from pokertables.played import drafting, histories, mending, store
from pokertables.played.store import Store

STARS = (SAMPLES / "histories/stars.txt").read_text("utf-8")
FIRST = STARS[: STARS.index("\n\n")]
HANDS = dealer.hands(90, 1)
posix = pytest.mark.skipif(sys.platform == "win32", reason="it needs POSIX")


@pytest.fixture(scope="module")
def thirty(shared_loader):
    shared_loader.load_text("\n".join(HANDS[:30]))
    return shared_loader


@pytest.fixture
def loaded(thirty, loader):
    shutil.copytree(thirty.store, loader.store, ignore=shutil.ignore_patterns(".reading"))
    assert Store(loader.store).snapshot()  # Which links its files again.
    return loader


def contents(loader):
    return {path: data for path, data in snapshot(loader.store).items() if path.suffix != ".lock"}


def flip_a_bit(file):
    """As a disk would: the size and the time stay."""
    data, was = bytearray(file.read_bytes()), file.stat()
    data[len(data) // 3] ^= 1
    file.write_bytes(data)
    os.utime(file, ns=(was.st_atime_ns, was.st_mtime_ns))


def a_day_later(monkeypatch):
    then = time.time() + 86_500
    monkeypatch.setattr(time, "time", lambda: then)


DAMAGE = {
    "flipped": flip_a_bit,
    "cut": lambda file: file.write_bytes(file.read_bytes()[:-1]),
    "zeroed": lambda file: file.write_bytes(bytes(file.stat().st_size)),
    "removed": lambda file: file.unlink(),
}


# No text is lost.


def test_loading_again_changes_nothing(thirty):
    before = contents(thirty)
    assert thirty.load_text("\n".join(HANDS[:30]).replace("\n", "\r\n")) == (0, 30, 0)
    assert contents(thirty) == before


def test_a_file_that_is_still_being_written(loader):
    text = FIRST + "\n\n\n" + HANDS[0]
    cuts = {
        text.index(" [2026"): (0, 0, 1),  # Its first line now seems to give another time.
        text.index("calls $3.50") + 8: (0, 0, 1),
        text.index("Hand #2000") + 8: (1, 0, 1),
        len(text): (1, 1, 0),
    }
    for cut, counts in cuts.items():
        assert loader.load_text(text[:cut]) == counts
        assert loader.plainly_read("PlayedProblems").height == counts[2]
    assert sorted(loader.plainly_read("HandTexts")["Text"]) == [HANDS[0].strip(), FIRST]
    assert loader.plainly_read("PlayedHands").height == 2


def test_batches_and_their_order_make_no_difference(loaded, monkeypatch):
    cut_off = [hand[: hand.index("*** SUMMARY")] for hand in HANDS[20:50]]
    monkeypatch.setattr(histories, "BATCH_CHARACTERS", 1)
    for name, texts in enumerate([cut_off, HANDS[40:], HANDS[:45]]):
        loaded.write("\n".join(texts), f"{name}.txt")
    assert loaded.load() == (60, 65, 0)
    assert len(loaded.parts("PlayedSeats")) == 1
    in_batches = loaded.everything("File", "Line")

    shutil.rmtree(loaded.store)
    loaded.load_text("\n".join(HANDS))
    at_once = loaded.everything("File", "Line")
    stats = [[row[:7] for row in tables.pop("PlayerStats")] for tables in (in_batches, at_once)]
    assert stats[0] == stats[1]  # Its later columns are sums of floats.
    assert in_batches == at_once


def test_a_text_with_no_number_is_one_problem_whichever_files_it_is_in(loader, monkeypatch):
    monkeypatch.setattr(histories, "BATCH_CHARACTERS", 1)
    for name in ("a.txt", "b.txt"):
        loader.write(HANDS[0][:20], name)
    assert loader.load() == (0, 1, 1)
    assert loader.plainly_read("PlayedProblems").height == 1


KILLED_AT_A_COMMIT = """
import os, pathlib, sys, pokertables
replace, manifests = pathlib.Path.replace, []
def die_or_replace(spare, path):
    manifests.extend([path] * (path.name == "manifest.json"))
    return os._exit(9) if len(manifests) == 2 else replace(spare, path)
pathlib.Path.replace = die_or_replace
pokertables.load(sys.argv[1], played=sys.argv[2])
"""


def test_a_kill_leaves_the_store_as_it_was(loaded):
    line = [sys.executable, "-c", KILLED_AT_A_COMMIT, loaded.write(HANDS[40]), loaded.store]
    assert subprocess.run(line).returncode == 9
    assert loaded.plainly_read("PlayedHands").height == 61
    assert loaded.table("PlayedHands").height == loaded.plainly_read("PlayedHands").height == 30
    assert not any(path.is_dir() for path in (loaded.store / ".pokertables-work").iterdir())


@posix
@pytest.mark.parametrize("most", [2_000, 24_000])
def test_a_full_disk_leaves_the_store_as_it_was(loaded, most):
    import resource

    path, before = loaded.write(dealer.history(150, 2)), contents(loaded)
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (most, limits[1]))
    try:
        with pytest.raises(PokerError, match=r"disk is full|cannot write"):
            loaded.load(path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)
    assert contents(loaded) == before


# We delete only what we wrote.


def test_other_files_in_the_store_are_left_alone_and_ignored(loaded):
    tables, [part] = loaded.store / "tables", loaded.parts("PlayedHands")
    pokertables.load(loaded.write(HANDS[41]), played=loaded.folder / "deep")
    shutil.move(loaded.folder / "deep", tables / "deep")
    theirs = snapshot(tables / "deep")
    theirs |= {
        tables / "notes.txt": b"Fold more.",
        tables / "HandTexts/hands.txt": HANDS[40].encode(),
        part.with_stem(f"{part.stem} 2"): part.read_bytes(),
        part.with_name("part-000001 2.parquet"): part.read_bytes(),
        part.with_name("part-000077.parquet"): part.read_bytes(),
    }
    for path, data in theirs.items():
        path.write_bytes(data)
    assert loaded.table("PlayedHands").height == 30
    part.unlink()  # Mending looks further than the manifest does.
    assert loaded.load(tables) == (2, 0, 0)
    assert loaded.table("PlayedHands").height == 32
    assert theirs.items() <= snapshot(tables).items()


@pytest.mark.parametrize("inside", ["tables", "tables/HandTexts/deep", "another"])
def test_a_store_inside_a_store_is_refused(thirty, inside):
    before = sorted(thirty.store.rglob("*"))
    assert "is inside the store" in refusal(
        "load", thirty.folder, "--played", thirty.store / inside
    )
    assert sorted(thirty.store.rglob("*")) == before


def test_a_folder_of_the_users_is_not_taken_for_a_store(loader):
    (loader.store / "tables").mkdir(parents=True)
    (loader.store / "tables/mine.csv").write_text("mine")
    with pytest.raises(PokerError, match="is not a store of played hands"):
        loader.load_text(HANDS[0])
    assert snapshot(loader.store) == {loader.store / "tables/mine.csv": b"mine"}


@posix
def test_a_linked_folder_stays_a_link(loaded, tmp_path):
    (loaded.store / "tables").rename(tmp_path / "big disk")
    (loaded.store / "tables").symlink_to(tmp_path / "big disk")
    assert loaded.load_text(HANDS[40]) == (1, 0, 0)
    assert (loaded.store / "tables").is_symlink()
    assert pl.read_parquet(tmp_path / "big disk/PlayedHands").height == 31


@pytest.mark.parametrize("command", [["sql", "select 1", "-o"], ["export", "parquet", "--force"]])
@pytest.mark.parametrize("name", ["manifest.json", "HandTexts/part-000001.parquet", "mine.csv"])
def test_nothing_else_is_written_among_the_hands(thirty, command, name):
    before = contents(thirty)
    assert "is in a store of played hands" in refusal(*command, thirty.store / "tables" / name)
    assert contents(thirty) == before


def test_a_newer_store_is_refused_and_left_alone(loaded):
    (loaded.store / "tables/manifest.json").write_text(json.dumps({"format_version": 3}))
    (loaded.store / ".pokertables-work/draft").mkdir()
    before, path = (sorted(loaded.store.rglob("*")), contents(loaded)), loaded.write(HANDS[40])
    for command in (["load", path], ["unload", path], ["luck"], ["sql", "from PlayedHands"]):
        assert "newer pokertables (format version 3)" in refusal(*command, "--played", loaded.store)
    assert (sorted(loaded.store.rglob("*")), contents(loaded)) == before
    assert pokertables.sql("select count(*) from Hands", played=loaded.store).item() == 10


# Damage is noticed, and costs only what was damaged.


@pytest.mark.parametrize(
    ("file", "damage"),
    [
        ("PlayedSeats/*", "flipped"),
        ("PlayedActions/*", "cut"),
        ("PlayerStats/*", "zeroed"),
        ("HandTexts/*", "removed"),  # Its link is left.
        ("manifest.json", "removed"),
        ("manifest.json", "flipped"),
    ],
)
def test_what_is_damaged_is_made_again_from_the_texts(thirty, loaded, file, damage):
    DAMAGE[damage](next((loaded.store / "tables").glob(file)))
    assert pokertables.tables(played=loaded.store).row(-1)[1] == "stale"
    with progress.collected_remarks() as remarks:
        assert loaded.everything() == thirty.everything()
    assert remarks == []


def test_new_code_makes_the_tables_again_and_another_polars_does_not(thirty, loaded, monkeypatch):
    monkeypatch.setattr(pl, "__version__", "2.99.1")
    store.code_hash.cache_clear()
    assert Store(loaded.store).snapshot()
    [part] = loaded.parts("PlayedSeats")
    for module in (store, mending):
        monkeypatch.setattr(module, "code_hash", lambda: "a better parser")
    found = loaded.everything()
    monkeypatch.undo()
    assert found == thirty.everything()
    assert not part.exists()


def test_a_damaged_link_is_made_again(thirty, loader):
    shutil.copytree(thirty.store, loader.store)  # Which makes each link a file of its own.
    flip_a_bit(next((loader.store / "tables/.reading/PlayedSeats").iterdir()))
    assert loader.table("PlayedSeats").equals(thirty.table("PlayedSeats"))


def test_a_large_store_is_read_again_when_it_is_touched_and_each_day(loaded, monkeypatch):
    monkeypatch.setattr(store, "_BYTES_ALWAYS_CHECKED", 0)
    own, read, is_whole = Store(loaded.store), [], store.is_whole
    monkeypatch.setattr(store, "is_whole", lambda file: read.append(file) or is_whole(file))
    assert own.snapshot()
    read.clear()
    assert own.snapshot()
    assert read == []
    a_day_later(monkeypatch)
    assert own.snapshot()
    assert len(read) >= len(own.names())
    DAMAGE["zeroed"](loaded.parts("PlayedSeats")[0])
    assert not own.snapshot()


def test_damaged_texts_are_kept_aside_and_named_until_they_are_loaded_again(loaded, monkeypatch):
    monkeypatch.setattr(drafting, "_SMALL_PART_BYTES", 0)
    [part], [seats] = loaded.parts("HandTexts"), loaded.parts("PlayedSeats")
    assert loaded.load_text(HANDS[40]) == (1, 0, 0)
    assert seats.exists()  # A load leaves large parts alone.
    flip_a_bit(part)
    left, count = part.read_bytes(), ["sql", "select count(*) from PlayedHands", "--format", "csv"]
    for _ in range(2):
        result = run(*count, "--played", loaded.store)
        assert result.stdout.split()[-1] == "1"
        assert f"the texts in {part.name} were damaged" in result.stderr
    assert (loaded.store / "damaged" / part.name).read_bytes() == left
    assert loaded.load_text("\n".join(HANDS[:30])) == (30, 0, 0)
    assert run(*count, "--played", loaded.store).stderr == ""


def test_a_manifest_that_is_older_than_the_texts_loses_none(loaded, monkeypatch):
    monkeypatch.setattr(drafting, "_SMALL_PART_BYTES", 0)
    old = (manifest := loaded.store / "tables/manifest.json").read_bytes()
    loaded.load_text(HANDS[40])
    manifest.write_bytes(old)
    assert loaded.table("PlayedHands").height == 31


# Readers and writers do not trip each other.


def test_what_was_begun_before_a_load_still_answers(loaded):
    frame = pokertables.scan("PlayedHands", played=loaded.store)
    ours, theirs = pokertables.connect("playedhands", played=loaded.store), duckdb.connect()
    script = pokertables.init_script(played=loaded.store)
    theirs.execute(script)
    loaded.load_text(HANDS[40])
    assert frame.collect().height == 30
    count = "select count(*) from PlayedHands"
    assert {connection.sql(count).fetchall()[0][0] for connection in (ours, theirs)} <= {30, 31}
    assert duckdb.connect().execute(script).sql(count).fetchall() == [(31,)]
    listed = pokertables.tables(played=loaded.store).filter(TableName="PlayedHands")
    assert listed.select("Status", "RowCount").row(0) == ("built", 31)


def test_old_links_go_after_a_day(loaded, monkeypatch):
    loaded.load_text(HANDS[40])
    links = loaded.store / "tables/.reading/PlayedHands"
    assert len(list(links.iterdir())) == 2
    a_day_later(monkeypatch)
    with Store(loaded.store).locked():
        assert [link.name for link in links.iterdir()] == [loaded.parts("PlayedHands")[0].name]


def test_a_load_lands_while_another_program_holds_every_file_open(loaded):
    with ExitStack() as held:
        for file in filter(os.path.isfile, (loaded.store / "tables").rglob("*")):
            held.enter_context(file.open("rb"))
        assert loaded.load_text(HANDS[40]) == (1, 0, 0)
        assert loaded.table("PlayedHands").height == 31
    assert loaded.table("PlayedHands").height == loaded.plainly_read("PlayedHands").height == 31


def test_two_loads_at_once_both_land(thirty, loader):
    files = [loader.write("\n".join(HANDS[at : at + 50]), f"{at}.txt") for at in (0, 40)]
    line = [*COMMAND, "load", "--played", loader.store, "--format", "json"]
    loads = [subprocess.Popen([*line, file], stdout=subprocess.PIPE) for file in files]
    assert sorted(json.loads(load.communicate()[0])[0]["Loaded"] for load in loads) == [40, 50]
    assert loader.plainly_read("PlayedHands").height == 90


def test_a_disk_with_no_links_holds_a_store_too(loaded, monkeypatch):
    def refusing(*_):
        raise PermissionError(1, "Operation not permitted")

    monkeypatch.setattr("pathlib.Path.hardlink_to", refusing)
    assert loaded.load_text(HANDS[40]) == (1, 0, 0)
    assert loaded.table("PlayedHands").height == 31


# Only its owner reads it.


@posix
def test_only_the_owner_can_read_it(loaded, thirty):
    loaded.unload(thirty.folder)
    for folder in (thirty.store, loaded.store):
        paths = [folder, *folder.rglob("*")]
        assert [p for p in paths if p.stat().st_mode & 0o077 and p.suffix != ".lock"] == []


def test_the_default_store_is_not_in_the_cache(monkeypatch, tmp_path):
    monkeypatch.delenv("POKERTABLES_PLAYED")
    monkeypatch.setattr("platformdirs.user_data_path", lambda *_, **__: tmp_path)
    assert Store.find().path == tmp_path / "played"


def test_with_nothing_loaded_the_cure_is_named():
    for command in (["sql", "from PlayedSeats"], ["luck"], ["unload", "hands.txt"]):
        assert "Add some with pokertables load" in refusal(*command)
    assert pokertables.tables().filter(TableName="PlayedSeats")["Status"].item() == "not loaded"
    assert "ExpectedNet" in pokertables.tables("playedseats")["ColumnName"]
    assert pokertables.loaded_files().is_empty()
    assert not Store.find().path.exists()


def test_a_fresh_store_opens_without_polars(thirty):
    script = (
        "import sys; from pokertables.played import opening, store;"
        "assert opening.opened(store.Store.find(sys.argv[1]), None);"
        "sys.exit('polars' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script, thirty.store]).returncode == 0
