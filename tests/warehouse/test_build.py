"""A build to trust. The short deck runs the same pipeline in a second."""

import errno
import json
import os
import shutil
import signal
import subprocess
import sys
import time

import polars as pl
import pytest

import pokertables
from helpers import COMMAND, process, refusal, run
from pokertables import Deck, PokerError
from pokertables.models import catalog
from pokertables.warehouse import runner
from pokertables.warehouse.folder import MANIFEST, Folder
from pokertables.warehouse.table import Table

SHORT = Deck(short_deck=True)
on_unix = pytest.mark.skipif(sys.platform == "win32", reason="uses Unix signals or limits")


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    root = tmp_path_factory.mktemp("original")
    pokertables.build(deck=SHORT, dir=root)
    return root


@pytest.fixture
def folder(original, tmp_path):
    shutil.copytree(original, tmp_path / "copy")
    return Folder.find(tmp_path / "copy", SHORT)


def rebuilt(folder, **options):
    return {table.name for table in runner.ensure(folder, catalog.defaults(SHORT), **options)}


def seven_total(root):
    return pokertables.sql("select sum(SevenEquiv) from Seven", deck=SHORT, dir=root).item()


def test_fresh_tables_stay_even_when_copied_and_users_files_survive_a_rebuild(folder):
    (folder.path / "notes.parquet").write_text("mine")
    assert rebuilt(folder) == set()
    assert rebuilt(folder, force=True) == {table.name for table in catalog.defaults(SHORT)}
    assert (folder.path / "notes.parquet").read_text() == "mine"


def test_another_deck_publishes_no_expanded_table(folder):
    names = {path.stem for path in folder.path.glob("*.parquet")}
    lookups = {"RankLookup", "FlushLookup"}
    assert names == {"Five", "Seven", "Cards", "Hands", "HandCounts", "Labels"} | lookups


def flip_a_byte(path):
    data, times = bytearray(path.read_bytes()), path.stat()
    data[len(data) // 2] ^= 1
    path.write_bytes(data)
    os.utime(path, ns=(times.st_atime_ns, times.st_mtime_ns))


@pytest.mark.parametrize(
    "damage",
    [
        lambda path: path.unlink(),
        lambda path: path.write_bytes(path.read_bytes()[:1000]),
        lambda path: pl.read_parquet(path).head(5).write_parquet(path),
        flip_a_byte,
    ],
)
def test_a_damaged_table_alone_is_rebuilt(folder, damage):
    damage(folder.path / "HandCounts.parquet")
    assert rebuilt(folder) == {"HandCounts"}
    damage(folder.path / "HandCounts.parquet")
    total = "select sum(Count) from HandCounts where Size = 7"
    assert pokertables.sql(total, deck=SHORT, dir=folder.root).item() == 8_347_680


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no time that cannot be put back")
def test_a_large_damaged_table_is_noticed(folder, monkeypatch):
    monkeypatch.setattr("pokertables.warehouse.folder._ALWAYS_CHECKED_BYTES", 0)
    pokertables.build("HandCounts", force=True, deck=SHORT, dir=folder.root)
    flip_a_byte(folder.path / "HandCounts.parquet")
    assert rebuilt(folder) == {"HandCounts"}


def test_a_copied_large_table_is_read_once_and_still_watched(folder, monkeypatch):
    monkeypatch.setattr("pokertables.warehouse.folder._ALWAYS_CHECKED_BYTES", 0)
    assert rebuilt(folder) == set()
    with monkeypatch.context() as patch:
        patch.delattr("pokertables.warehouse.folder._checksum")
        assert rebuilt(folder) == set()
    (folder.path / "HandCounts.parquet").write_bytes(b"PAR1")
    assert rebuilt(folder) == {"HandCounts"}


@pytest.mark.parametrize("text", ["", "{}", "[1]", '{"format_version": 1, "tables": {"Five": 3}}'])
def test_a_damaged_manifest_vouches_for_nothing(folder, text):
    (folder.path / MANIFEST).write_text(text)
    assert not any(map(folder.is_fresh, catalog.defaults(SHORT)))
    assert runner.ensure(folder, [catalog.TABLES["Hands"]]) == [catalog.TABLES["Hands"]]


def test_a_newer_format_is_left_alone(folder):
    manifest = json.loads((folder.path / MANIFEST).read_text())
    assert manifest["format_version"] == 1
    (folder.path / MANIFEST).write_text(json.dumps({"format_version": 2}))
    with pytest.raises(PokerError, match="newer pokertables"):
        rebuilt(folder)


def test_a_decks_folder_never_answers_for_another(folder):
    assert "another deck" in refusal("sql", "from Five", "--dir", folder.path)


def outdate(folder, name):
    """As if other code had built it."""
    manifest = json.loads((folder.path / MANIFEST).read_text())
    manifest["tables"][name]["fingerprint"] = "another"
    (folder.path / MANIFEST).write_text(json.dumps(manifest))


def test_a_table_that_other_code_built_is_rebuilt(folder):
    outdate(folder, "HandCounts")
    assert rebuilt(folder) == {"HandCounts"}


def test_a_stale_optional_table_is_rebuilt_when_the_folder_opens(folder):
    place = {"deck": SHORT, "dir": folder.root}
    pokertables.build("SuitPatterns,FiveFits", **place)
    (folder.path / "FiveFits.parquet").unlink()
    outdate(folder, "SuitPatterns")
    pokertables.sql("from Hands", **place)
    assert not folder.is_fresh(catalog.TABLES["SuitPatterns"])  # That query could not miss it.
    listed = pokertables.sql("show tables", **place)["name"]
    assert ("SuitPatterns" in listed, "FiveFits" in listed) == (True, False)


def test_a_step_is_no_table_to_users(folder):
    assert "there is no table 'ReducedFive'" in refusal("build", "ReducedFive")
    assert "ReducedFive" not in pokertables.tables()["TableName"]


def test_a_table_that_fails_its_audit_is_not_published(folder, monkeypatch):
    before = (folder.path / "HandCounts.parquet").read_bytes()
    wrong = catalog.TABLES["HandCounts"].model.replace("sum(Equiv)", "count(Equiv)")
    monkeypatch.setattr(Table, "model", wrong)
    outdate(folder, "HandCounts")
    with pytest.raises(PokerError, match="failed the audit"):
        pokertables.scan("HandCounts", deck=SHORT, dir=folder.path.parent)
    assert (folder.path / "HandCounts.parquet").read_bytes() == before


def test_users_files_are_never_replaced(folder):
    pl.DataFrame({"mine": [1]}).write_parquet(folder.path / "FiveExp.parquet")
    with pytest.raises(PokerError, match="did not write it"):
        pokertables.build("FiveExp", deck=SHORT, dir=folder.path.parent)
    assert pl.read_parquet(folder.path / "FiveExp.parquet").columns == ["mine"]


def test_two_builds_give_the_same_rows_in_the_same_order(folder):
    names = [table.name for table in catalog.tables_of(SHORT) if table.built != "by name"]
    for root in (folder.root, None):
        pokertables.build(names, deck=SHORT, dir=root)
    for name in names:
        one, other = (pokertables.scan(name, deck=SHORT, dir=root) for root in (folder.root, None))
        assert one.collect().equals(other.collect()), name


def start_build(root):
    command = [*COMMAND, "build", "--short-deck", "--dir", root]
    return subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


def test_a_second_build_waits_and_then_has_nothing_to_do(tmp_path, original):
    with runner.locked(tmp_path / "short-deck"):
        second = start_build(tmp_path)
        assert "Waiting for another build" in second.stderr.readline()
        for path in (original / "short-deck").glob("[!.]*"):
            shutil.copy(path, tmp_path / "short-deck")
    assert "Building" not in second.communicate()[1]
    assert second.returncode == 0


@pytest.mark.parametrize("moment", ["Five ", "audits passed"])
def test_a_kill_leaves_nothing_that_answers_wrongly(tmp_path, moment):
    with start_build(tmp_path) as build:
        assert any(moment in line for line in build.stderr)
        build.kill()
    assert seven_total(tmp_path) == 8_347_680


@on_unix
@pytest.mark.parametrize("moment", ["Cards", "Five "])
def test_ctrl_c_ends_quietly(tmp_path, moment):
    command = [*COMMAND, "build", "--dir", tmp_path]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as build:
        assert any(moment in line for line in build.stderr)
        time.sleep(0.1)
        build.send_signal(signal.SIGINT)
        said = build.stderr.read()
    assert build.returncode == 130
    assert "Traceback" not in said and "Error" not in said and "panic" not in said


@on_unix
@pytest.mark.parametrize("table", ["Five", "Five_Full"], ids=["in DuckDB", "in Polars"])
def test_a_full_disk_is_named(tmp_path, table):
    import resource

    most = 30_000 if table == "Five" else 1_000_000
    result = process(
        *("build", table, "--short-deck", "--dir", tmp_path),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (most, most)),
        text=True,
    )
    assert result.returncode == 2
    assert "cannot write" in result.stderr and os.strerror(errno.EFBIG) in result.stderr
    assert not list(tmp_path.rglob("*.parquet"))


def test_where_the_tables_folder_is(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Folder.find("given").path == tmp_path / "given"
    monkeypatch.delenv("POKERTABLES_DIR")
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    assert Folder.find().path == tmp_path / "cache"
    assert str(tmp_path / "output") in run("build", "Hands").stderr
    assert Folder.find().path == tmp_path / "output"


def test_too_large_a_table_is_refused_at_once(tmp_path):
    assert "the limit is 200,000,000" in refusal(
        "build", "Seven_Full", "--decks", 2, "--dir", tmp_path
    )
    assert not list(tmp_path.iterdir())
