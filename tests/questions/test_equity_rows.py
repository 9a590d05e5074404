"""What equity adds to the rows of a file or a frame."""

import polars as pl
import pytest

import pokertables
from helpers import SAMPLES, refusal, rows, run
from pokertables.kernels.equity import methods
from pokertables.questions import equity_rows


def test_each_row_has_its_deals():
    deals = pl.DataFrame({"hero": ["AhKh", "AA:0.5", None], "villain": "QsQd", "board": "Qh 7h 2c"})
    found = pokertables.equity(deals)
    assert found["Deals"].to_list() == [990, 3 * 990, None]
    assert "StandardError" not in found.columns


def test_two_files_have_the_columns_of_one(tmp_path, monkeypatch):
    for name in "ab":
        (tmp_path / f"{name}.csv").write_text("hero,villain,board\nAhKh,QsQd,Qh 7h 2c\n")
    one = pokertables.equity(tmp_path / "a.csv")
    assert pokertables.equity(tmp_path / "*.csv").equals(pl.concat([one, one]))
    monkeypatch.setattr(equity_rows, "ROWS_AT_A_TIME", 1)
    assert pokertables.equity(tmp_path / "*.csv")["StandardError"].to_list() == [None, None]


def test_a_sampled_row_has_a_standard_error(monkeypatch):
    monkeypatch.setattr(methods, "SAMPLES", 40_000)
    players, board = ["random"] * 4, "Qh 7h 2c"
    given = [["AhKh", "QsQd", "2s2d", "7s8s", board], [*players, board]]
    deals = pl.DataFrame(given, ["p1", "p2", "p3", "p4", "board"], orient="row")
    exact, sampled = pokertables.equity(deals).to_dicts()
    typed = pokertables.equity(players, board)
    assert exact["StandardError"] is None
    assert sampled["StandardError"] == typed["StandardError"].max()
    assert sampled["Deals"] == typed["Deals"][0]


def test_typed_players_on_a_file_of_boards():
    arguments = ["equity", "QQ+,AK", "22+", "--file", SAMPLES / "faults/flop_list.txt"]
    found = rows(*arguments)
    assert [row["column2"] for row in found] == ["60", "40"]
    assert [row["Equity1"] for row in found] == pytest.approx([0.790060, 0.475579], abs=5e-7)
    assert "79.01%" in run(*arguments).stdout
    assert "not both" in refusal(*arguments, "--board", "2c3c4c")


def test_a_board_that_typed_players_cannot_meet_is_its_rows_problem():
    boards = pl.DataFrame({"turn": ["9s", "9s"], "flop": ["Qh 7h 2c", "Ah 7h 2c"]})
    found = pokertables.equity(["AhKh", "QsQd"], boards, "3h", strict=False)
    typed = pokertables.equity(["AhKh", "QsQd"], "Qh 7h 2c 9s", "3h")
    assert found["Equity1"].to_list() == [typed["Equity"][0], None]
    assert found["Problem"][1].startswith("Ah is repeated")


@pytest.mark.parametrize("heading", ["flop", "x"])
def test_a_players_cards_are_not_part_of_a_board(heading):
    spots = pl.DataFrame({"hero": ["AhKh"], heading: ["Qh 7h 2c"]})
    with pytest.raises(pokertables.PokerError, match=r"hero.*board_columns="):
        pokertables.equity(["QQ", "JJ"], spots)


def test_a_named_board_overrules_a_heading(saved):
    file = saved("hero,villain,board,dealt\nAhKh,QsQd,Q72r,Qh 7h 2c")
    [row] = rows("equity", "-f", file, "--board-columns", "dealt")
    assert row["Equity1"] == pytest.approx(253 / 990)


def test_the_help_lists_only_the_games_that_are_taken():
    assert "[holdem|omaha]" in run("odds", "--help").stdout
    assert "[holdem|omaha|omaha-hi-lo]" in run("equity", "--help").stdout


@pytest.mark.parametrize("question", [pokertables.odds, pokertables.hits])
def test_a_frame_is_not_typed_cards(question):
    with pytest.raises(pokertables.PokerError, match="frame"):
        question(pl.DataFrame({"cards": ["Ah Kh"]}))
