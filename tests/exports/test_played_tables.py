"""Played hands are in an export only if asked for, and then whole and exact."""

import json
import os
import re
import shutil
import zipfile
from contextlib import closing

import duckdb
import openpyxl
import polars as pl
import pytest
from polars.testing import assert_frame_equal

import dealer
import pokertables
from exports.summaries import SUMMARIES
from exports.test_exports import opened_in_hyper
from exports.test_superset import first_picks
from helpers import ROOT, refusal, run, snapshot
from pokertables.exports import overwrite, played_tables
from pokertables.played.schema import TABLES
from pokertables.played.store import Snapshot

KINDS = ["parquet", "csv", "xlsx", "duckdb", "powerbi", "superset"]
EVERY_KIND = [*KINDS, pytest.param("hyper", marks=pytest.mark.tableau)]


def read(kind, path, name):
    """The table, with the types that it was declared with if the format has none."""
    schema = TABLES[name].schema
    if kind in ("parquet", "powerbi"):
        return pl.read_parquet(path / ("data" if kind == "powerbi" else "") / f"{name}.parquet")
    if kind == "csv":
        return pl.read_csv(path / f"{name}.csv", schema=schema)
    if kind == "xlsx":
        return pl.read_excel(path, sheet_name=name, infer_schema_length=None).cast(schema)
    if kind == "hyper":
        with opened_in_hyper(path) as connection:
            rows = connection.execute_list_query(f'select * from "Extract"."{name}"')
        plain = [[c.to_datetime() if hasattr(c, "to_datetime") else c for c in row] for row in rows]
        return pl.DataFrame(plain, schema, orient="row")
    with duckdb.connect(path / "poker.duckdb" if kind == "superset" else path, True) as database:
        return database.table(name).pl()


@pytest.fixture
def export(tmp_path):
    """Exports a kind from a store, with few exact tables, and gives its path."""

    def export(kind, store, **options):
        dest = tmp_path / f"export.{kind}"
        tables = None if options.get("data_only") else "Hands"
        pokertables.export(kind, dest, tables, played=store, **options)
        return dest

    return export


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_every_kind_holds_the_stores_rows(export, store, kind, request):
    if kind in ("powerbi", "superset"):
        dest = request.getfixturevalue(f"my_{kind}_folder")
    else:
        dest = export(kind, store, with_played=True)
    for name, table in TABLES.items():
        wanted = pokertables.scan(name, played=store).collect()
        assert wanted.height
        if kind == "csv" and "Player" in wanted:
            wanted = wanted.with_columns(pl.col("Player").replace("=1+1", "'=1+1"))
        if kind in ("powerbi", "superset") and name == "PlayedTournaments":  # For their slicers.
            wanted = wanted.with_columns(pl.col("Game", "Currency").fill_null("Unknown"))
        found = read(kind, dest, name).select(wanted.columns)
        assert_frame_equal(found.sort(table.key), wanted.sort(table.key), rel_tol=1e-12)
    if kind == "xlsx":
        with closing(openpyxl.load_workbook(dest, read_only=True)) as book:
            types = {player.value: player.data_type for _, player, *_ in book["PlayerStats"]}
        assert types["=1+1"] == "s"


def open_to_others(path):
    return {each.name for each in [path, *path.rglob("*")] if each.stat().st_mode & 0o077}


@pytest.fixture
def usual_umask():
    if os.name == "nt":
        pytest.skip("Windows has no modes")
    before = os.umask(0o022)
    yield
    os.umask(before)


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_only_its_owner_reads_an_export_of_hands(export, store, kind, request, usual_umask):
    if kind in ("powerbi", "superset"):
        dest = request.getfixturevalue(f"my_{kind}_folder")
    else:
        assert (dest := export(kind, store)).name in open_to_others(dest)
        export(kind, store, with_played=True, force=True)
    assert not open_to_others(dest)


@pytest.mark.parametrize("kind", ["csv", "xlsx"])
def test_nobody_else_reads_it_while_it_is_written(
    export, store, kind, tmp_path, monkeypatch, usual_umask
):
    def is_reachable(file):
        folders = file.relative_to(tmp_path).parents[:-1]
        return all((tmp_path / each).stat().st_mode & 0o011 for each in folders)

    def looking_first(step):
        def look(*arguments, **keywords):
            files = (path for path in tmp_path.rglob("*") if path.is_file() and path.stat().st_size)
            exposed.extend(bool(open_to_others(file)) and is_reachable(file) for file in files)
            return step(*arguments, **keywords)

        return look

    exposed = []
    monkeypatch.setattr(overwrite, "keep_private", looking_first(overwrite.keep_private))
    if kind == "csv":  # Then the files arrive one by one, in an open folder.
        (tmp_path / "export.csv").mkdir()
    export(kind, store, with_played=True)
    assert exposed and not any(exposed)


@pytest.mark.parametrize("kind", ["csv", pytest.param("powerbi", marks=pytest.mark.powerbi)])
def test_a_refresh_closes_an_open_export_but_for_the_users_own(export, store, kind, usual_umask):
    dest = export(kind, store, with_played=True)
    (dest / "notes.txt").write_text("mine")
    for path in [dest, *dest.rglob("*")]:
        path.chmod(0o755)
    export(kind, store, data_only=True)
    assert open_to_others(dest) == {dest.name, "notes.txt"}


def test_meanings_and_references_come_too(export, store):
    dictionary = pl.read_csv(export("csv", store, with_played=True) / "DataDictionary.csv")
    seats = dictionary.filter(TableName="PlayedSeats")
    assert seats["Meaning"].to_list() == [c.meaning for c in TABLES["PlayedSeats"].columns]
    assert {"PlayedHands", "HoleCards", "Flops"} <= set(dictionary["RefersTo"])
    assert set(dictionary["RefersTo"].drop_nulls()) <= set(dictionary["TableName"])


@pytest.mark.parametrize("kind", EVERY_KIND)
def test_unless_asked_no_export_opens_the_store(export, store, kind, monkeypatch):
    monkeypatch.setenv("POKERTABLES_PLAYED", str(store))
    monkeypatch.delattr(Snapshot, "files")  # Every read of a played table begins there.
    dest = export(kind, None)
    if dest.is_dir():
        export(kind, None, data_only=True)
    for path, content in snapshot(dest.parent).items():
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                content = b"".join(map(archive.read, archive.namelist()))
        assert not any(word in content for word in (b"river_rat", b"PlayedSeats", bytes(store)))


def test_an_export_without_them_takes_the_old_ones_away(export, store):
    dest = export("csv", store, with_played=True)
    export("csv", store, force=True)
    assert not any(b"Played" in path.name.encode() + text for path, text in snapshot(dest).items())
    assert "has no played hands to refresh" in refusal(
        "export", "csv", dest, "--data-only", "--with-played", "--played", store
    )


@pytest.mark.parametrize(
    "kind",
    ["csv", *(pytest.param(k, marks=getattr(pytest.mark, k)) for k in ("powerbi", "superset"))],
)
def test_data_only_brings_in_new_hands(export, saved, tmp_path, kind):
    """The first has no row in PlayedProblems, and the second new players and a new currency."""
    store = tmp_path / "store"
    pokertables.load(saved(dealer.history(10), "first.txt"), played=store)
    dest = export(kind, store, with_played=True)
    assert read(kind, dest, "PlayedProblems").is_empty()
    later = dealer.history(20, 1, site="GGPoker", tournament=True, wild=True)
    pokertables.load(saved(later, "later.txt"), played=store)
    export(kind, store, data_only=True)
    assert read(kind, dest, "PlayedHands").height == 30


def test_data_only_takes_no_other_stores_hands_unless_it_is_named(
    export, store, tmp_path, monkeypatch
):
    dest = export("parquet", store, with_played=True)
    other = shutil.copytree(store, tmp_path / "other")
    monkeypatch.setenv("POKERTABLES_PLAYED", str(other))
    assert f"holds the hands of {store}" in refusal("export", "parquet", dest, "--data-only")
    assert run("export", "parquet", dest, "--data-only", "--played", other).exit_code == 0
    assert json.loads((dest / overwrite.RECORD).read_text())["played"] == str(other)
    assert run("export", "parquet", dest, "--data-only").exit_code == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--with-played"], "no hands are loaded"),
        (["--tables", "playerstats"], "give --with-played"),
        (["--with-played", "--short-deck"], "drop --short-deck"),
    ],
)
def test_refusals(tmp_path, options, cause):
    assert cause in refusal("export", "csv", tmp_path / "out", *options)
    assert not any(tmp_path.iterdir())


def test_only_the_played_tables_that_are_named(tmp_path, store):
    listed = pokertables.export("csv", tmp_path, "PlayerStats", with_played=True, played=store)
    assert listed["TableName"].to_list() == ["PlayerStats"]


def test_a_store_alone_asks_for_nothing(tmp_path, store):
    done = run("export", "csv", tmp_path, "--tables", "Hands", "--played", store)
    assert "--with-played adds them" in done.stderr and "Played" not in done.stdout


def test_a_load_during_the_copy_is_left_out_whole(export, store, saved, tmp_path, monkeypatch):
    own, scan = shutil.copytree(store, tmp_path / "own"), Snapshot.scan

    def scan_after_a_load(parts, table, *names):
        if table.name == "PlayedSeats":
            monkeypatch.setattr(Snapshot, "scan", scan)
            pokertables.load(saved(dealer.history(1, 9), "more.txt"), played=own)
        return scan(parts, table, *names)

    monkeypatch.setattr(Snapshot, "scan", scan_after_a_load)
    dest = export("parquet", own, with_played=True)
    before, after = (pokertables.scan("PlayedHands", played=p).collect() for p in (store, own))
    assert after.height == before.height + 1
    for name in ("PlayedHands", "PlayedSeats", "PlayedActions"):
        assert set(read("parquet", dest, name)["HandKey"]) == set(before["HandKey"])


def test_with_no_hero_a_report_opens_on_whoever_played_most(saved, tmp_path, bundle_of):
    text = re.sub(r"Dealt to .*\n", "", dealer.history(20, tournament=True))
    pokertables.load(saved(text, "watched.txt"), played=tmp_path / "store")
    rows = {n: pokertables.scan(n, played=tmp_path / "store") for n in [*TABLES, "HoleCards"]}
    assert played_tables.first_picks(played_tables.for_report(bundle_of(**rows))) == {
        "PlayedSeats": {
            "PlayerName": ["Ada (PokerStars)"],
            "Game": ["holdem"],
            "Currency": ["Tournament Chips"],
        },
        "PlayedTournaments": {"Game": [], "Currency": []},
    }


@pytest.mark.parametrize(
    "kind",
    ["csv", *(pytest.param(k, marks=getattr(pytest.mark, k)) for k in ("powerbi", "superset"))],
)
def test_a_store_of_summaries_alone(export, saved, tmp_path, kind):
    pokertables.load(saved(SUMMARIES, "summaries.txt"), played=tmp_path / "store")
    dest = export(kind, tmp_path / "store", with_played=True)
    assert read(kind, dest, "PlayedSeats").is_empty()
    assert read(kind, dest, "PlayedTournaments").height == 13
    if kind == "superset":  # A filter that needs a value and has none would block the others.
        assert first_picks(dest)["MySeats-PlayerName"] == ["No hands yet"]


def test_a_refresh_of_a_released_export_of_hands_is_refused_with_its_step(store, tmp_path):
    dest = shutil.copytree(ROOT / "tests/released/played-export-v1", tmp_path / "export")
    before = snapshot(dest)
    said = " ".join(refusal("export", "parquet", dest, "--data-only", "--played", store).split())
    assert "the columns of PlayerStats would gain" in said and "Export to a new folder" in said
    assert snapshot(dest) == before
