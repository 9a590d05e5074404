import os
import select
import shutil
import subprocess
import sys
import sysconfig
import venv
import zipfile
from pathlib import Path

import pytest

import pokertables
from helpers import COMMAND, ROOT, column, process, refusal, rows, run
from pokertables.cli import commands


def test_tables_lists_tables_and_columns(db):
    listed = {row["TableName"]: row for row in rows("tables")}
    assert (listed["Five"]["RowCount"], listed["Seven_Full"]["Status"]) == (7462, "not built")
    meanings = {row["ColumnName"]: row["Meaning"] for row in rows("tables", "five")}
    assert "Strength" in meanings["Score"]
    assert "Did you mean 'Seven'" in refusal("tables", "Sevn")


def test_sql_from_an_argument_a_file_and_stdin(tmp_path):
    query = "create table mine as from Hands; select count(*) as n from mine -- ♠"
    (tmp_path / "q.sql").write_text(query, encoding="utf-16")
    assert column("n", "sql", query) == column("n", "sql", "--file", tmp_path / "q.sql") == [10]
    assert process("sql", "--format", "csv", input=query.encode()).stdout.split() == [b"n", b"10"]


@pytest.mark.parametrize(
    ("query", "said"),
    [("selec 1", "Parser Error"), ("from Nowhere", "Nowhere does not exist"), (" ", "empty")],
)
def test_bad_sql(query, said):
    assert said in refusal("sql", query)


def test_an_option_may_repeat_its_own_value():
    assert run("video-poker", "games", "--format", "csv", "--format=csv").exit_code == 0


def test_bad_cards_in_sql_give_the_cause_alone():
    assert refusal("sql", "select hand_name('Ah Ah Qh Jh Th')") == (
        "Error: bad cards: Ah is repeated: the deck holds it once\n"
    )


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("score AhKhQhJh2c --wild 2 --wild=3", "--wild takes one value"),
        ("odds Ah Kh --dead Qs Qd", 'as in --dead "Qs Qd"'),
        ("equity AhKh QsQd --board=Qh 7h 2c", 'as in --board "Qh 7h"'),
        ("video-poker games --format csv --format json", "--format takes one value"),
        ("hits AhKhQdJd --game=omaha", "only by: score, showdown, odds, equity"),
        ("score hands.csv", "give a file with --file"),
    ],
)
def test_slips_that_would_change_the_answer(arguments, cause):
    assert cause in refusal(*arguments.split())


def test_repeated_column_options_add_up():
    score = ["score", "-f", ROOT / "tests/samples/title_and_words.csv"]
    assert rows(*score, "--columns", "card1,card2", "--columns", "board") == rows(*score)


def test_views_survive_a_change_of_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    connection = pokertables.connect(dir="here", deck=pokertables.Deck(jokers=1))
    monkeypatch.chdir(ROOT)
    assert connection.sql("select count(*) from Cards").fetchall()[0] == (53,)


def on_a_terminal(arguments, typed, awaited):
    """Whether the command prints `awaited` on a terminal."""
    pty = pytest.importorskip("pty")
    ours, theirs = pty.openpty()
    environment = os.environ | {"TERM": "dumb"}
    with subprocess.Popen(
        [*COMMAND, *arguments], stdin=theirs, stdout=theirs, stderr=theirs, env=environment
    ):
        os.write(ours, typed)
        shown = b""
        while awaited.encode() not in shown and select.select([ours], [], [], 30)[0]:
            shown += os.read(ours, 4096)
        os.write(ours, b"\n.quit\n")
    return awaited.encode() in shown


def test_with_no_query_the_shell_opens(db):
    assert on_a_terminal(
        ["sql"], b"select hand_name(Cards) from Five_Full limit 1;\n", "Four of a Kind"
    )


def test_a_terminal_gets_bars_and_summaries():
    assert on_a_terminal(["odds", "Ah Kh"], b"", "█████")
    assert on_a_terminal(["video-poker", "analyze", "jacks-or-better"], b"", "BreakEvenRoyal")


def test_each_command_is_a_public_function():
    assert {name.replace("-", "_") for name in commands.commands} <= set(pokertables.__all__)
    assert set(commands.commands["video-poker"].commands) == set(pokertables.video_poker.__all__)


@pytest.mark.parametrize("name", ["score", "odds", "simplify", "simulate"])
def test_help_says_to_compare_by_strength(name):
    assert "Strength" in run(name, "--help").stdout


def test_a_wheel_works_outside_the_checkout(tmp_path):
    """The wheel is built from an sdist, and installed beside this environment's libraries."""
    subprocess.run(
        [sys.executable, "-m", "build", "--no-isolation", "-o", tmp_path, ROOT],
        check=True,
        capture_output=True,
    )
    [wheel] = tmp_path.glob("*.whl")
    packed = set(zipfile.ZipFile(wheel).namelist())
    assert {
        "pokertables/web/static/index.html",
        "pokertables/_sql/examples/median_hand.sql",
    } <= packed
    venv.create(home := tmp_path / "environment")
    paths = sysconfig.get_paths("venv", {"base": home, "platbase": home})
    python = shutil.which("python", path=paths["scripts"])
    subprocess.run(
        [
            sys.executable,
            "-m",
            "pip",
            "--python",
            python,
            "install",
            "--no-deps",
            "--no-index",
            wheel,
        ],
        check=True,
        capture_output=True,
    )
    (Path(paths["purelib"]) / "libraries.pth").write_text(sysconfig.get_path("purelib"))
    (work := tmp_path / "work").mkdir()
    (work / "pipeline.py").write_text("raise SystemExit('a script of the user')")
    environment = {
        name: value
        for name, value in os.environ.items()
        if name not in ("POKERTABLES_DIR", "PYTHONPATH")
    }

    def printed(*command):
        return subprocess.check_output(command, cwd=work, env=environment, text=True)

    assert str(home) in printed(python, "-c", "import pokertables; print(pokertables.__file__)")
    script = Path(paths["scripts"]) / "pokertables"
    assert "122,400" in printed(script, "build", "--short-deck")  # High cards, of five.
    assert (work / "output/short-deck/Seven.parquet").exists()
    assert "Full House" in printed(
        python, "-m", "pokertables", "sql", "select hand_name('7c7d7h8s8c')", "--short-deck"
    )
    assert "deuces-wild" in printed(script, "video-poker", "games")


def test_the_pins_name_no_download_address():
    assert "://" not in (ROOT / "constraints.txt").read_text()


def test_every_command_takes_the_short_flag_for_help():
    assert process("score", "-h").stdout.startswith(b"Usage: pokertables score")
