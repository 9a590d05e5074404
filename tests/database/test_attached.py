"""The views and macros are written once, and attached: from any folder, and never out of date."""

import gc
import os
import shutil
import subprocess
import sys
import weakref

import duckdb
import pytest

import pokertables
from helpers import ROOT, ROYAL, SAMPLES, column, snapshot
from pokertables import Deck, PokerError
from pokertables.database import attached, definitions

SHORT = Deck(short_deck=True)
QUERY = f"select count(*), hand_name('{ROYAL}') from Cards"
ANSWER = [(36, "Royal Flush")]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    pokertables.build(deck=SHORT, dir=(root := tmp_path_factory.mktemp("original")))
    return root


@pytest.fixture
def place(original, tmp_path):
    """A built folder that has moved, for a process that has written nothing yet."""
    attached._scratch.cache_clear()
    name = "Zoë's [new] folder" + "?" * (sys.platform != "win32")
    return {"deck": SHORT, "dir": shutil.copytree(original, tmp_path / name)}


def answers(place):
    asked = pokertables.sql(QUERY, **place).rows()
    assert pokertables.connect(**place).sql(QUERY).fetchall() == asked
    return asked


def files(place):
    found = list(place["dir"].glob("short-deck/.pokertables-catalog/*/*"))
    assert found
    return found


def test_a_build_writes_all_that_a_query_needs_wherever_the_folder_goes(place, monkeypatch):
    monkeypatch.delattr(definitions, "write")
    assert answers(place) == ANSWER
    read = pokertables.sql("explain (format json) from Cards", **place).row(0)[1]
    assert "original" not in read


@pytest.mark.parametrize("is_written", [True, False])
def test_a_read_only_folder_answers_and_is_left_alone(place, monkeypatch, is_written):
    def refusing(make):  # Permissions do not bind root.
        def made(path, *arguments, **keywords):
            if str(path).startswith(str(place["dir"])):
                raise PermissionError(13, "Permission denied")
            return make(path, *arguments, **keywords)

        return made

    if not is_written:
        shutil.rmtree(files(place)[0].parents[1])
    before = snapshot(place["dir"])
    monkeypatch.setattr(os, "mkdir", refusing(os.mkdir))
    monkeypatch.setattr(os, "access", lambda *_: False)
    assert answers(place) == ANSWER
    assert snapshot(place["dir"]) == before


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:20_000] + data[20_001:]])
def test_damaged_files_are_written_again(place, monkeypatch, damage):
    for path in files(place):
        path.write_bytes(damage(path.read_bytes()))
    assert answers(place) == ANSWER
    attached._scratch.cache_clear()
    monkeypatch.delattr(definitions, "write")
    assert answers(place) == ANSWER


def test_files_that_other_code_wrote_are_replaced(place, monkeypatch):
    monkeypatch.setattr(attached, "_version", lambda: "next")
    assert answers(place) == ANSWER
    assert {path.parent.name for path in files(place)} == {"next"}


def test_a_connection_notices_a_damaged_table(place):
    cards = place["dir"] / "short-deck/Cards.parquet"
    shutil.copyfile(cards.with_name("Hands.parquet"), cards)
    assert pokertables.connect(**place).sql(QUERY).fetchall() == ANSWER


def test_a_table_that_is_not_there_is_not_listed_and_says_why(place):
    connection = pokertables.connect(**place)
    for name, why in {
        "UniqueHands": 'tables="UniqueHands", or run `pokertables build UniqueHands --short-deck`',
        "pokertables.UniqueHands": "UniqueHands is not built",
        "Flops": "it needs the standard deck",
        "PlayedHands": "no hands are loaded",
    }.items():
        for each in (connection, connection.cursor()):
            with pytest.raises(duckdb.Error, match=why):
                each.sql(f"from {name}")
    listed = connection.sql("select table_name from information_schema.tables").fetchall()
    built = pokertables.tables(**place).filter(Status="built")["TableName"]
    assert sorted(name for (name,) in listed) == sorted(built)
    with pytest.raises(PokerError, match=r"^Flops is not supported with Deck"):
        pokertables.sql("from Flops", **place)


def test_a_query_builds_no_table_that_it_does_not_read(tmp_path):
    query = "select count(*) as n from Cards"
    assert column("n", "sql", query, "--short-deck", "--dir", tmp_path) == [36]
    assert [path.name for path in tmp_path.rglob("*.parquet")] == ["Cards.parquet"]


def test_the_package_finds_its_sql_when_installed_under_a_folder_named_pipeline(original, tmp_path):
    package = shutil.copytree(ROOT / "pipeline/pokertables", tmp_path / "pipeline/pokertables")
    shutil.copytree(ROOT / "sql", package / "_sql")
    command = [sys.executable, "-m", "pokertables", "sql", QUERY, "--short-deck", "--dir", original]
    assert b"Royal Flush" in subprocess.check_output(
        command, cwd=package.parent, env=os.environ | {"PYTHONPATH": str(package.parent)}
    )


def test_a_connection_and_a_saved_script_see_hands_that_are_loaded_later(tmp_path):
    first, second = (SAMPLES / "store_faults" / name for name in ("mine.txt", "gg-one-clock.txt"))
    store, counted = tmp_path / "store", "select count(*) from PlayedHands"
    early, closed, other = (pokertables.connect(played=p) for p in (store, store, tmp_path / "b"))
    closed.close()
    pokertables.load(first, played=store)
    script, late = pokertables.init_script(played=store), pokertables.connect(played=store)
    [(before,)] = late.sql(counted).fetchall()
    streaming = late.execute("from range(300000)")
    pokertables.load(second, played=store)
    assert len(streaming.fetchall()) == 300_000
    for each in (early, late, late.cursor(), duckdb.connect().execute(script)):
        assert each.sql(counted).fetchall() == [(before + 1,)]
    with pytest.raises(duckdb.Error, match="no hands are loaded"):
        other.sql(counted)
    gone = weakref.ref(early)
    del early, each
    gc.collect()
    assert gone() is None
