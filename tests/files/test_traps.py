"""Files that invite a wrong reading: each is read rightly, or refused with its cause."""

import json

import polars as pl
import pytest

import pokertables
from helpers import SAMPLES, column, hands, refusal, rows

FAULTS = SAMPLES / "faults"
BOARD = "2c 7d 9h Js 3s"


@pytest.mark.parametrize(
    ("command", "name", "cause", "cure"),
    [
        ("score", "turn_action.csv", "line 2: 'Th bet 20'", "--board-columns"),
        ("equity", "texture.csv", "line 2: 'K72r'", "--board-columns"),
        ("showdown", "third_player.csv", "line 2: 'Bob (7s7c)'", "--player-columns"),
        ("equity", "villains.csv", "line 2: \"['QsQd', 'JsJd']\"", "--player-columns"),
        ("equity", "matchups.json", "row 1: 'AsKs'", "--player-columns"),
        ("showdown", "long.csv", "a row must be a deal", "use score"),
    ],
)
def test_samples_that_are_refused(command, name, cause, cure):
    said = refusal(command, "-f", FAULTS / name)
    assert cause in said and cure in said


@pytest.mark.parametrize(
    ("name", "wanted"),
    [
        ("pandas_default.json", ["Royal Flush", "Pair"]),
        ("columns.json", ["Royal Flush", "Pair"]),
        ("streets.csv", ["Royal Flush", "Four of a Kind"]),
        ("cumulative.csv", ["Royal Flush"]),
    ],
)
def test_samples_that_are_scored(name, wanted):
    assert hands(FAULTS / name) == wanted


def test_a_runout_follows_the_flop():
    found = column("Equity1", "equity", "-f", FAULTS / "runout.csv", "--street", "flop")
    assert found == pytest.approx([0.2783], abs=5e-5)


def test_the_winners_cards_are_no_player(saved):
    [deal] = rows("showdown", "-f", FAULTS / "winner.csv")
    assert deal["Winners"] == "2" and "Share3" not in deal
    deals = f"QsQd,AhKh,QsQd,{BOARD}\nAhAd,AhAd,QsQd,{BOARD}"
    assert column("Winners", "showdown", "-f", saved(f"x,a,b,board\n{deals}")) == ["2", "1"]
    twice = saved(f"a,b,c,board\nAhKh,QsQd,QsQd,{BOARD}")
    assert "is repeated" in refusal("showdown", "-f", twice)
    deals = f"AhKh,QsQd,QsQd,{BOARD}\n" * 1000
    stranger = f"a,b,winner,board\n{deals}AhKh,QsQd,7s7c,{BOARD}"
    assert "line 1002: '7s7c'" in refusal("showdown", "-f", saved(stranger))


def test_streets_that_repeat_the_board_so_far(saved):
    text = """hole;river;turn;flop
AhKh;[Qh, Jh, 2c, 3d, Th];[Qh, Jh, 2c, 3d];[Qh, Jh, 2c]
AhKh;;Qh Jh 2c Th;Qh Jh 2c
AhKh;;;Qh Jh 2c
"""
    assert column("CardCount", "score", "-f", saved(text)) == [7, 6, 5]
    assert hands(saved(text), "--street", "turn")[:2] == ["High Card", "Royal Flush"]
    assert hands(saved("hole,flop,turn\rAhKh,QhJh2c,QhJh2cTh\r")) == ["Royal Flush"]
    assert "line 5" in refusal("score", "-f", saved(text + "AhKh;;Qh Jh 3c Th;Qh Jh 2c"))


@pytest.mark.parametrize(
    "board",
    [
        "flop,board\nQh Jh 2c,Th 3d",
        "community,board\nTh 3d,Qh Jh 2c",
        "flop,river\nQh Jh 2c,Th",
        "x,y\nTh,Qh Jh 2c",
    ],
)
def test_a_board_with_no_clear_order(board):
    frame = pl.read_csv(board.encode()).with_columns(hole=pl.lit("AhKh"))
    with pytest.raises(pokertables.PokerError, match="in the order of the deal"):
        pokertables.score(frame, street="flop")


@pytest.mark.parametrize("cell", ["Bob (7s7c)", "AhKh v 7s 7c", "saw 7♠", "lost to [7s, 7c]!"])
def test_a_column_mostly_of_unused_cards_unless_it_is_a_note(saved, cell):
    def file(heading, *cells):
        deals = (f"AhKh;QsQd;{each};{BOARD}\n" for each in cells)
        return saved(f"a;b;{heading};board\n" + "".join(deals))

    assert "line 3" in refusal("showdown", "-f", file("x", "", cell, "", cell, "late"))
    assert len(rows("showdown", "-f", file("x", cell, "late", "slow"))) == 3
    for heading in ("Notes", "flop comment"):
        found = rows("showdown", "-f", file(heading, cell, "7s7c", "7s 7c won"))
        assert [deal["Winners"] for deal in found] == ["2"] * 3


@pytest.mark.parametrize(
    ("content", "options", "is_read"),
    [
        ("hole,flop,turn_bet\nAhKh,QhJh2c,20", [], False),
        ("hole,flop,turn_bet\nAhKh,QhJh2c,20", ["--street", "flop"], True),
        ("hole,flop,turn_bet\nAhKh,QhJh2c,20", ["--columns", "hole,flop"], True),
        ("hole,flop,turn_bet\nAhKh,QhJh2c,", [], True),
        ("hole,flop,turn,turn_bet\nAhKh,QhJh2c,,20", [], True),
        ("hole,board,river_bet\nAhKh,QhJh2c,20", [], True),
        ("hole,x,turn_bet\nAhKh,QhJh2c,20", [], False),
        ("hole,board type\nAhKh,dry", [], False),
        ("hole,board type\nAhKh,dry", ["--street", "preflop"], True),
        ("cards,board type\nAhKhQhJh2c,dry", [], True),
        ("hole,preflop action\nAhKh,raise", [], True),
    ],
)
def test_a_heading_that_names_a_street(saved, content, options, is_read):
    if is_read:
        assert len(hands(saved(content), *options)) == 1
    else:
        assert "names a street" in refusal("score", "-f", saved(content), *options)


@pytest.mark.parametrize("villain", ["villains\nQsQd,JsJd", "b\n['QsQd', 'JsJd']"])
def test_several_hands_are_a_range_once_the_players_are_named(villain):
    name, cell = villain.split("\n")
    frame = pl.DataFrame({"a": ["AhKh"], name: cell, "board": "2h 7h 9c"})
    with pytest.raises(pokertables.PokerError, match="a range, or several players"):
        pokertables.equity(frame)
    assert pokertables.equity(frame, player_columns=["a", name])["Deals"].item() == 2 * 990


@pytest.mark.parametrize(
    "nested",
    [
        {"games": [["AhKh", "QsQd"], ["AsKs", "JsJd"]]},
        {"one": {"a": "AhKh", "b": "QsQd"}, "two": {"a": "AsKs", "b": "JsJd"}},
    ],
)
def test_nested_rows_are_no_players(saved, nested):
    assert "nested row" in refusal("showdown", "-f", saved(json.dumps({"board": BOARD} | nested)))


def test_frames_saved_by_column(saved):
    deals = {"a": ["AhKh", "2h2d"], "b": ["QsQd", "8s8d"], "flop": ["2c 7d 9h"] * 2}
    deals |= {"turn": ["Js", "Jd"], "river": ["3s", "4s"]}

    def as_pandas_saves(index):
        return saved(json.dumps({k: dict(zip(index, v, strict=True)) for k, v in deals.items()}))

    assert column("Winners", "showdown", "-f", saved(json.dumps(deals))) == ["2", "1"]
    assert column("Winners", "showdown", "-f", as_pandas_saves([0, 1])) == ["2", "1"]
    assert column("index", "showdown", "-f", as_pandas_saves([7, 9])) == ["7", "9"]
    one_deal = {"players": ["AhKh", "QsQd", "8s8d"], "board": ["2c", "7d", "9h"]}
    assert len(column("Equity3", "equity", "-f", saved(json.dumps(one_deal)))) == 1
