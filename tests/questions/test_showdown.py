import random

import polars as pl
import pytest

import plain
import pokertables
from helpers import SAMPLES, column, outside, refusal, rows


@pytest.mark.parametrize(
    ("board", "players", "winners"),
    [
        ("6c Qc Ad 6s Ac", "TdJs 3s3d", "1+2"),
        ("Qd Jd 9d Kc 6d", "5dAh Qc7d", "2"),
        ("2c 3d 4h 9s Kd", "As5c KhKs", "1"),
        ("2s 3s 2h 3h 3d", "TsTh 9s9h", "1"),
        ("Kh 9h 6h 9c 7s", "AhJh KsKd Ac8d --short-deck", "1"),
        ("Qh 7h 2c", "AhKh QsQd", None),
    ],
)
def test_showdowns_that_trip_evaluators(board, players, winners):
    assert column("Winners", "showdown", *players.split(), "--board", board) == [winners]


def test_ten_players_against_the_plain_evaluator():
    chance = random.Random(4)
    deals = [chance.sample(plain.DECK, 25) for _ in range(300)]
    seats = {f"p{n}": ["".join(deal[2 * n : 2 * n + 2]) for deal in deals] for n in range(10)}
    found = pokertables.showdown(pl.DataFrame(seats | {"board": [deal[20:] for deal in deals]}))
    for deal, row in zip(deals, found.rows(named=True), strict=True):
        pots = plain.showdowns([deal[2 * n : 2 * n + 2] for n in range(10)], deal[20:])[3]
        assert [row[f"Share{n + 1}"] for n in range(10)] == pytest.approx(pots)
        assert row["Winners"] == "+".join(str(n + 1) for n in range(10) if pots[n])


def test_project_euler_54():
    summary = rows("showdown", "--file", outside("euler_054.txt"), "--summary")
    assert summary == [{"Player": 1, "Wins": 376, "Ties": 0}, {"Player": 2, "Wins": 624, "Ties": 0}]


def test_two_hands_a_line():
    file = SAMPLES / "two_hands_pipe.txt"
    assert column("Winners", "showdown", "-f", file) == ["1", "1", "1+2", "2"]
    assert rows("showdown", "-f", file, "--summary")[0] == {"Player": 1, "Wins": 2, "Ties": 1}


def test_named_columns_and_deals_without_a_winner(tmp_path):
    file = tmp_path / "deals.csv"
    file.write_text(
        "a1,a2,b,shared\nAh,Kh,QsQd,Qh Jh Th 2c 3d\nAh,Kh,QsQd,Qh Jh Th\nAh,Kh,,Qh Jh Th 2c 3d\n"
    )
    named = ["--player-columns", "a1,a2", "--player-columns", "b", "--board-columns", "shared"]
    assert column("Winners", "showdown", "-f", file, *named) == ["1", None, None]
    assert column("Winners", "showdown", "-f", file, *named, "--street", "turn") == [None] * 3
    assert column("Winners", "showdown", "-f", file) == ["1", None, None]


@pytest.mark.parametrize("command", ["showdown", "equity"])
@pytest.mark.parametrize(
    ("deal", "options"), [("AhKh,QsQd,Qh7h2c", []), ("50 46,43 41,42 22 0", ["--notation", "id"])]
)
def test_a_board_that_is_not_named_is_not_passed_over(tmp_path, command, deal, options):
    (file := tmp_path / "deals.csv").write_text(f"a,b,c\n{deal}")
    found = [command, "-f", file, *options]
    named = [*found, "--player-columns", "a", "--player-columns", "b"]
    assert "more cards in c: give --board-columns" in refusal(*named)
    assert rows(*named, "--board-columns", "c") == rows(*found)
    assert len(rows(*named, "--street", "preflop")) == 1


def test_players_with_no_known_cards_can_be_left_out():
    deals = pl.DataFrame(
        [
            (None, "QsQd", "AhKh", "Qh Jh Th 2c 3d"),
            ("2d2h", "QsQd", "AhKh", "Qh Jh 9d 2c 3d"),
            ("AhKh", "??", "QsQd", "Qh 7h 2c"),
            ("AhKh", None, None, "Qh Jh Th 2c 3d"),
            ("AhKh", "Qs", "2d2h", "Qh Jh Th 2c 3d"),
        ],
        ["p1", "p2", "p3", "board"],
        orient="row",
    )
    assert pokertables.showdown(deals)["Winners"].to_list() == [None, "2", None, None, None]
    settled = pokertables.showdown(deals, skip_unknown=True)
    assert settled["Winners"].to_list() == ["3", "2", None, None, None]
    assert settled.select("Share1", "Hand1", "Share2").row(0) == (None, None, 0)
    assert pokertables.equity(deals, skip_unknown=True).select("^Equity.$").rows() == [
        (None, 0, 1),
        (0, 1, 0),
        (253 / 990, None, 737 / 990),
        *[(None, None, None)] * 2,
    ]


def test_a_line_of_nine_cards_is_not_split(tmp_path):
    file = tmp_path / "deals.txt"
    file.write_text("8C TS KC 9H 4S 7D 2S 5D 3S AC\n" * 2 + "8C TS KC 9H 7D 2S 5D 3S AC\n")
    assert "line 3" in refusal("showdown", "-f", file)


def test_three_players_and_a_turn_are_not_two_hands_of_five(tmp_path):
    (file := tmp_path / "deals.csv").write_text("AhKh,QsQd,2c2d,3c 4c 9d Ts\n")
    assert "--player-columns" in refusal("showdown", "-f", file)


@pytest.mark.parametrize(
    ("content", "winners"),
    [
        (
            ",".join(f"p{p}c{c}" for c in "12345" for p in "12")
            + "\nAh,2c,Kh,3c,Qh,4c,Jh,5c,Th,7d",
            "1",
        ),
        ("card1_p1,card1_p2,card2_p1,card2_p2,board\n2c,Ah,7d,Ad,Ac 2d 9s Jh 4c", "2"),
        ("p2,p1,board\nAhAd,2c7d,Ac 2d 9s Jh 4c", "2"),
        ("hero,villain,b1,b2,b3,b4,b5\n2c7d,AhAd,Ac,2d,9s,Jh,4c", "2"),
        ("hero,villain,board,folded\nAhKh,QsQd,Qh 7h 2c 9s 9d,9h 9c", None),
        ("8C;8S;KC;9H;4S|7D;2S;5D;3S;AC", "1"),
        ("hero,villain,board,dead\nAhKh,QsQd,Qh 7h 2c 9s 9d,9h 9c", None),
        ("p1c1,p1c2,p2c1,p2c2,p3c1,p3c2,f1,f2,f3,t\nAh,2c,Kh,3c,Qh,4c,Jh,5c,Th,7d", None),
    ],
)
def test_headings_say_whose_the_cards_are(tmp_path, content, winners):
    (file := tmp_path / "deals.csv").write_text(content)
    if winners:
        assert column("Winners", "showdown", "-f", file) == [winners]
    else:
        assert "--player-columns" in refusal("showdown", "-f", file)


def test_wild_showdown():
    assert column("Winners", "showdown", "AhAdAcAs🃏", "KhQhJhTh9h", "--jokers", 1) == ["1"]
    deal = ["showdown", "AhKh", "6s6d", "--board", "2c Qh Jh 2d 9c"]
    assert (column("Winners", *deal), column("Winners", *deal, "--wild", 2)) == (["2"], ["1"])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["AhKh"], "two to ten"),
        (["AhKh", "QsQd"], "--board"),
        (["AhKh", "AhQd", "--board", "2c 3c 4c"], "Ah is repeated"),
        (["AhKhQhJh", "AsKsQsJs", "--board", "2c 3c 4c"], "Omaha"),
        (["Ah", "AsKs", "--board", "2c 3c 4c 5c 6c"], "too few"),
        (["AhKh", "QsQd", "--board", "2c 3c 4c 5c 6c 7c"], "at most five"),
    ],
)
def test_refusals(arguments, cause):
    assert cause in refusal("showdown", *arguments)
