"""No card is passed over or given the wrong role."""

import json

import openpyxl
import polars as pl
import pytest

import pokertables
from helpers import BOAT, BOTH, ROYAL, SAMPLES, column, hands, refusal, rows, run
from pokertables import PokerError
from pokertables.files import encoding

FAULTS = SAMPLES / "faults"


def test_a_player_who_mostly_folds():
    file = FAULTS / "rare_player.csv"
    assert column("Wins", "showdown", "-f", file, "--skip-unknown", "--summary") == [10, 0, 1]
    assert column("Winners", "showdown", "-f", FAULTS / "fold.csv", "--skip-unknown") == ["1", "3"]


@pytest.mark.parametrize(
    ("command", "name", "cause"),
    [
        ("score", "rare_turn.csv", "line 2: 'Th'). Name them with --columns"),
        ("score", "two_players.csv", "use showdown"),
        ("score", "table_name.csv", "table, board cannot all be the board"),
    ],
)
def test_samples_that_are_refused(command, name, cause):
    assert cause in refusal(command, "-f", FAULTS / name)


def test_samples_that_are_read():
    assert column("Strength", "score", "-f", FAULTS / "ranks_as_numbers.csv") == [3966, 6557]
    assert hands(FAULTS / "unquoted_list.csv") == BOTH
    assert hands(FAULTS / "comment_first.jsonl") == ["Royal Flush", "Three of a Kind"]
    [deal] = rows("showdown", "-f", FAULTS / "player_rivers.csv")
    assert [deal[f"Hand{n}"] for n in "123"] == ["Royal Flush", "Three of a Kind", "Pair"]
    assert column("Winners", "showdown", "-f", FAULTS / "player_last.csv") == ["1"]


def test_ditto_marks_that_swallow_a_row_are_remarked_on():
    result = run("score", "-f", FAULTS / "ditto_marks.csv", "--format", "json")
    assert [row["id"] for row in json.loads(result.stdout)] == ["1", "2", "4"]
    assert "line 4: this looks like a row" in result.stderr


@pytest.mark.parametrize("early", ["passed", "", "12"])
@pytest.mark.parametrize(
    "late",
    ["Th 8h", "TH8H", "th8h", "10♥ 8♥", "ten of hearts, 8h", "HT H8", "Th", "9c", "?? 8h", "🂺"],
)
def test_cards_in_any_row_however_late(saved, monkeypatch, early, late):
    monkeypatch.setattr(encoding, "BLOCK_BYTES", 2000)
    deals = [f'AhKh,QsQd,"{cell}",Qh Jh 9h 2c 3d\n' for cell in [early] * 200 + [late]]
    file = saved("anna,bob,cy,board\n" + "".join(deals))
    said = refusal("showdown", "-f", file, "--summary")
    assert f"line 202: {late!r}" in said and "--player-columns" in said
    named = ["--player-columns", "anna", "--player-columns", "bob"]
    assert column("Wins", "showdown", "-f", file, "--summary", *named) == [201, 0]


@pytest.mark.parametrize(
    "extra",
    [
        pl.Series(["later"] * 1200 + ["Th"]),
        pl.Series(["later"] * 1200 + ["Th"], dtype=pl.Categorical),
        pl.Series([None] * 1200 + [["Th"]]),
        pl.Series([{"t": None}] * 1200 + [{"t": "Th"}], dtype=pl.Struct({"t": pl.String})),
        pl.Series([[]] * 1200 + [[{"rank": "T", "suit": "h"}]]),
    ],
    ids=lambda extra: str(extra.dtype),
)
def test_late_cards_in_a_frame(extra):
    frame = pl.DataFrame({"hole": "AhKh", "flop": "Qh Jh 2c", "t": extra})
    for given in (frame, frame.lazy()):
        with pytest.raises(PokerError, match=r"'Th'.*columns="):
            pokertables.score(given).lazy().collect()
    assert pokertables.score(frame, "hole,flop")["Hand"][-1] == "High Card"


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("position", ["HJ", "BTN"]),
        ("initials", ["JD", "JD"]),
        ("z", ["JD", "MK"]),
        ("z", ["Asad", "Asha"]),
        ("z", ["HJ", "HJ"]),
        ("table", ["7c", "main"]),
        ("day", ["Th", "Fr"]),
        ("note", ["villain had Qs Qd", "Ah well"]),
    ],
)
@pytest.mark.parametrize("spelt", [str, str.upper])
def test_what_only_spells_cards_by_chance_does_no_harm(saved, heading, cells, spelt):
    file = saved(f"{heading},cards\n{cells[0]},{spelt(ROYAL)}\n{cells[1]},{spelt(BOAT)}")
    assert hands(file) == BOTH


def test_a_cell_that_is_not_taken_for_cards_is_remarked_on_once(saved):
    said = run("score", "-f", saved(f"by,cards\nJD,{ROYAL}\nJD,{BOAT}")).stderr
    assert said.count("'JD' in by is not taken for cards") == 1


def test_cards_that_are_already_in_use_are_not_left_over(saved):
    deals = "AhKh,QsQd,Qh Jh Th 2c 3d,not called\n" * 3 + "AhKh,QsQd,Qh Jh Th 2c 3d,Ah Kh\n"
    assert column("Winners", "showdown", "-f", saved("a,b,board,seen\n" + deals)) == ["1"] * 4


@pytest.mark.parametrize(
    "content",
    [
        "1,5;Ah,Kh,Qh,Jh,Th,2c\n2,5;7c,7d,7h,8s,8c,2c",
        "Friday, late\n#1:A♥,K♥,Q♥,J♥,T♥,2♣\n#2:7♣,7♦,7♥,8♠,8♣,2♣",
        "sep=,\nid,a,b,c,d,e\n1;Ah,Kh,Qh,Jh,Th,2c\n2;7c,7d,7h,8s,8c,2c",
        'my log\n{"hole":["Ah","Kh"],"board":["Qh","Jh","Th","2c","3d"]}',
    ],
)
def test_a_hand_is_never_scored_from_part_of_its_cards(saved, content):
    result = run("score", "-f", saved(content), "--format", "json")
    if result.exit_code == 0:
        assert [row["Hand"] for row in json.loads(result.stdout)] == BOTH
    else:
        assert result.exit_code == 2 and "line" in result.stderr


@pytest.mark.parametrize("name", ["Rivers", "Joe River", "riverrat", "Table Captain", "Mr Board"])
def test_a_players_name_is_not_the_board(saved, name):
    file = saved(f"{name},Smith,Jones,flop,turn,river\nAh Kh,Qs Qd,7c 7d,Qh Jh Th,2c,3d")
    assert [rows("showdown", "-f", file)[0][f"Share{n}"] for n in "123"] == [1, 0, 0]


@pytest.mark.parametrize(
    ("command", "content", "cause"),
    [
        ("showdown", "River,Smith,Jones,flop\nAhKh,QsQd,7c7d,QhJhTh", "cannot all be the board"),
        ("showdown", "table,a,b,board\n7c,AhKh,QsQd,Qh Jh Th 2c", "cannot all be the board"),
        ("showdown", "table_name,a,b,board\n7c,AhKh,QsQd,Qh Jh Th 2c", "whose the cards are"),
        ("score", "table_name,hole,board\n7c,AhKh,Qh Jh Th", "only a name"),
        ("score", "room,mano,mesa\n7c,AhKh,Qh Jh 2c", "only a name"),
        ("score", "table1,table2,flop\n7c,8d,Qh Jh 2c", "only the board is found"),
        ("score", "river_boat,hole,flop\n7c,AhKh,Qh Jh 2c", "cannot all be the board"),
        ("score", "a1,a2,b1,b2,c1,c2,c3\nAh,Kh,Qs,Qd,Qh,Jh,2c", "use showdown"),
        ("score", "hand1,hand2,rest\nAhKh,QsQd,Qh Jh 2c", "use showdown"),
        ("score", "p1,p2,board\nAhKh,QsQd,Qh Jh 2c", "use showdown"),
        ("score", f"p1,p2\n{ROYAL},{BOAT}", "use showdown"),
    ],
)
def test_roles_in_doubt(saved, command, content, cause):
    assert cause in refusal(command, "-f", saved(content))


@pytest.mark.parametrize(
    ("heading", "says"),
    [("turn", "cell D2: a formula with no saved value, in a column of cards"), ("total", None)],
)
def test_a_formula_with_no_saved_value(tmp_path, heading, says):
    book = openpyxl.Workbook()
    book.active.append([None, "hole", "flop", heading])
    book.active.append([None, "AhKh", "Qh Jh 2c", '="T"&"h"'])
    book.save(path := tmp_path / "hands.xlsx")
    result = run("score", "-f", path)
    assert (says or "cell D2: a formula with no saved value is read as empty") in result.stderr
    assert result.exit_code == (2 if says else 0)
