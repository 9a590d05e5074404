"""What a command loads as it starts, and the streams and paths that it is handed."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

import pokertables
from helpers import COMMAND, ROYAL, process, refusal
from pokertables import PokerError
from pokertables.errors import user_path, writing_to

SLOW = {"polars", "numpy", "pyarrow", "numba", "pandas"}
on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows locks an open file")


def imported(*arguments):
    command = [sys.executable, "-X", "importtime", *arguments]
    report = subprocess.run(command, check=True, capture_output=True).stderr.decode()
    names = {line.rpartition("|")[2].strip() for line in report.splitlines()}
    assert "lazy_loader" in names
    return names


def test_the_help_loads_no_engine():
    assert imported("-m", "pokertables", "--help") & {*SLOW, "duckdb"} == set()


def test_a_small_query_loads_duckdb_alone():
    query = f"select Hand, hand_strength('{ROYAL}') from Hands"
    pokertables.sql(query)
    assert imported("-m", "pokertables", "sql", query) & SLOW == set()


def test_a_connection_loads_duckdb_alone(db):
    assert imported("-c", "import pokertables; pokertables.connect()") & SLOW == set()


def test_remarks_are_utf_8_in_a_pipe_whatever_the_locale():
    environment = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert "'Zoë♠'" in process("tables", "Zoë♠", env=environment).stderr.decode()


@pytest.mark.parametrize(
    "arguments", [["--help"], ["sql", "from range(100000)"], ["sql", "from range(3)"]]
)
def test_a_closed_pipe_ends_quietly(arguments):
    unread, pipe = os.pipe()
    os.close(unread)
    done = subprocess.run([*COMMAND, *arguments], stdout=pipe, stderr=subprocess.PIPE)
    os.close(pipe)
    assert done.stderr == b""
    assert done.returncode == 0 or arguments == ["--help"]  # Click exits with 1.


@pytest.mark.parametrize(("platform", "start"), [("win32", "Zoë"), ("linux", "%HANDS%")])
def test_a_path_may_hold_a_windows_variable(monkeypatch, platform, start):
    monkeypatch.setenv("HANDS", "Zoë")
    monkeypatch.setattr(sys, "platform", platform)
    assert user_path("%HANDS%/$HANDS 100%%/%UNSET%") == Path(f"{start}/$HANDS 100%%/%UNSET%")


def test_a_refused_write_on_windows_says_to_close_the_file(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "platform", "win32")
    with pytest.raises(PokerError, match="If it is open in Excel"), writing_to(tmp_path / "a.xlsx"):
        raise PermissionError(13, "Access is denied")


@on_windows
@pytest.mark.parametrize(
    "command", [["sql", "from Hands", "-o"], ["export", "xlsx", "--force", "--tables", "Hands"]]
)
def test_a_file_that_is_open_is_kept(tmp_path, command):
    path = tmp_path / "hands.xlsx"
    assert process(*command, path).returncode == 0
    before = path.read_bytes()
    with path.open("rb"):
        assert "open in Excel or another program, close it" in refusal(*command, path)
    assert path.read_bytes() == before


def test_the_shell_opens_where_no_path_is_ascii(db, tmp_path):
    (scratch := tmp_path / "Zoë").mkdir()
    program = "from pokertables.database.statements import shell; shell()"
    printed = subprocess.check_output(
        [sys.executable, "-c", program],
        input=f"select hand_name('{ROYAL}'), count(*) from Five;".encode(),
        env=os.environ | dict.fromkeys(["TMPDIR", "TMP", "TEMP"], str(scratch)),
    )
    assert b"Royal Flush" in printed and b"7462" in printed
