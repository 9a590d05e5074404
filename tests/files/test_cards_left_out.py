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
        ("score", "table_name.csv", "line 2: '7c'"),
        ("score", "unquoted_list.csv", "line 2: 8 cells under 2 columns"),
        ("score", "ditto_marks.csv", "line 3: a quote mark opens a cell"),
        ("equity", "error_value.csv", "line 2, column board ('#N/A')"),
        ("equity", "error_value.xlsx", "column board ('#REF!')"),
        ("equity", "board_shorthand.csv", "line 2, column board ('Q72r')"),
        ("equity", "third_range.csv", "line 2: '22'). Name them with --player-columns"),
        ("showdown", "third_class.csv", "line 2: 'AA'). Name them with --player-columns"),
        ("showdown", "third_with_note.csv", "line 2: 'AsAd (won)'). Name them with"),
    ],
)
def test_samples_that_are_refused(command, name, cause):
    assert cause in refusal(command, "-f", FAULTS / name)


def test_samples_that_are_read():
    assert column("Strength", "score", "-f", FAULTS / "ranks_as_numbers.csv") == [3966, 6557]
    assert hands(FAULTS / "comment_first.jsonl") == ["Royal Flush", "Three of a Kind"]
    [deal] = rows("showdown", "-f", FAULTS / "player_rivers.csv")
    assert [deal[f"Hand{n}"] for n in "123"] == ["Royal Flush", "Three of a Kind", "Pair"]
    assert column("Winners", "showdown", "-f", FAULTS / "player_last.csv") == ["1"]


def test_a_row_whose_first_cell_starts_like_a_comment():
    assert column("player", "score", "-f", FAULTS / "hash_row.csv") == ["#hero", "#villain", "bob"]
    assert column("note", "score", "-f", FAULTS / "hash_two_lines.csv") == ["two\nlines", "y"]


def test_a_note_may_have_a_line_like_a_row(saved):
    assert hands(saved(f'cards,note\n{ROYAL},"Bo had\n{BOAT}, and\nlost"\n{BOAT},x')) == BOTH


def test_a_row_with_cards_is_never_a_title(saved):
    file = saved(f"{ROYAL},,\n,{BOAT},2\n,{BOAT},3")
    assert hands(file, "--columns", "1") == ["Royal Flush", None, None]


@pytest.mark.parametrize("slip", ["K83r", "Ks8d3x"])
def test_a_slip_in_the_first_row_is_no_header(saved, slip):
    assert "line 1" in refusal("equity", "AA", "KK", "-f", saved(f"{slip}\n9h8h2c\n7h6h2c"))


def test_a_merged_cell_holds_in_each_of_its_rows():
    found = column("Equity1", "equity", "-f", FAULTS / "merged_board.xlsx")
    assert found == pytest.approx([0.2556, 0.5444], abs=5e-5)


def test_numbered_siblings_go_in_the_order_of_their_numbers():
    assert hands(FAULTS / "numbered_backwards.csv", "--street", "flop") == ["Royal Flush"]


def test_json_in_other_shapes():
    assert column("Strength", "score", "-f", FAULTS / "card_object_arrays.json") == [4820, 6786]
    assert hands(FAULTS / "hands_as_keys.json") == BOTH
    found = column("Equity1", "equity", "-f", FAULTS / "range_objects.json")
    assert found == pytest.approx([0.682492], abs=5e-7)


def test_json_values_of_mixed_types_keep_their_text(saved):
    document = FAULTS / "mixed_types.json"
    lines = saved("\n".join(map(json.dumps, json.loads(document.read_text()))))
    for file in (document, lines):
        found = pokertables.score(file).select("id", "x").rows()
        assert found == [("9007199254740993", "true"), ("1.5", "2")]


@pytest.mark.parametrize("cells", [("15%", "22%"), ("AKs", "AKs"), ("3x", "2x"), ("AA", "went")])
def test_what_is_no_third_player(saved, cells):
    deals = [f"AhKh,{cell},QsQd,2c 3d 7h 9s Kd\n" for cell in cells]
    file = saved("a,b,c,board\n" + "".join(deals))
    assert column("Winners", "showdown", "-f", file) == ["1", "1"]


@pytest.mark.parametrize("early", ["passed", "", "12"])
@pytest.mark.parametrize(
    "late",
    ["Th 8h", "TH8H", "th8h", "10♥ 8♥", "ten of hearts, 8h", "HT H8", "Th", "?? 8h", "Th8h won"],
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
        with pytest.raises(PokerError, match=r"'T ?h'.*columns="):
            pokertables.score(given).lazy().collect()
    assert pokertables.score(frame, "hole,flop")["Hand"][-1] == "High Card"


@pytest.mark.parametrize(
    ("heading", "cells"),
    [
        ("position", ["HJ", "BTN"]),
        ("initials", ["JD", "JD"]),
        ("by", ["JD", "MK"]),
        ("z", ["Asad", "Asha"]),
        ("z", ["HJ", "HJ"]),
        ("table", ["7c", "main"]),
        ("day", ["Th", "Fr"]),
        ("date", ["Th 4 Jan", "Th 11 Jan"]),
        ("stakes", ["2c/5c", "5c/10c"]),
        ("note", ["villain had Qs Qd", "Ah well"]),
    ],
)
@pytest.mark.parametrize("spelt", [str, str.upper])
def test_what_only_spells_cards_by_chance_does_no_harm(saved, heading, cells, spelt):
    file = saved(f"{heading},cards\n{cells[0]},{spelt(ROYAL)}\n{cells[1]},{spelt(BOAT)}")
    assert hands(file) == BOTH


def test_cards_that_are_already_in_use_are_not_left_over(saved):
    deals = "AhKh,QsQd,Qh Jh Th 2c 3d,not called\n" * 3 + "AhKh,QsQd,Qh Jh Th 2c 3d,Ah Kh\n"
    assert column("Winners", "showdown", "-f", saved("a,b,board,seen\n" + deals)) == ["1"] * 4


@pytest.mark.parametrize(
    "content",
    [
        "1,5;Ah,Kh,Qh,Jh,Th,2c\n2,5;7c,7d,7h,8s,8c,2c",
        "Friday, late\n#1:A♥,K♥,Q♥,J♥,T♥,2♣\n#2:7♣,7♦,7♥,8♠,8♣,2♣",
    ],
)
def test_commas_within_a_hand_do_not_cut_it(saved, content):
    assert hands(saved(content)) == BOTH


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("sep=,\nid,a,b,c,d,e\n1;Ah,Kh,Qh,Jh,Th,2c", "line 3: '1;Ah'"),
        ('my log\n{"hole":["Ah","Kh"],"board":["Qh","Jh","Th"]}', "line 1: not JSON"),
    ],
)
def test_a_hand_is_never_scored_from_part_of_its_cards(saved, content, cause):
    assert cause in refusal("score", "-f", saved(content))


@pytest.mark.parametrize("name", ["Rivers", "riverrat", "Table Captain"])
def test_a_players_name_is_not_the_board(saved, name):
    file = saved(f"{name},Smith,Jones,flop,turn,river\nAh Kh,Qs Qd,7c 7d,Qh Jh Th,2c,3d")
    assert [rows("showdown", "-f", file)[0][f"Share{n}"] for n in "123"] == [1, 0, 0]


@pytest.mark.parametrize(
    ("command", "content", "cause"),
    [
        ("showdown", "River,Smith,Jones,flop\nAhKh,QsQd,7c7d,QhJhTh", "cannot all be the board"),
        ("showdown", "Joe River,a,b,flop\nAhKh,QsQd,7c7d,QhJhTh", "cannot all be the board"),
        ("equity", "a,b,flop,rest of board\nAhKh,QsQd,QhJhTh,7c7d", "cannot all be the board"),
        ("equity", "Mr Board,a,b\nAhKh,QsQd,7c7d", "cannot be the board"),
        ("showdown", "table,a,b,board\n7c,AhKh,QsQd,Qh Jh Th 2c", "table is not in use"),
        ("showdown", "table_name,a,b,board\n7c,AhKh,QsQd,Qh Jh Th 2c", "table_name is not in use"),
        ("showdown", "dealer,sb,bb,board\nAA,AhKh,QsQd,Qh Jh Th", "dealer is not in use"),
        ("showdown", "seat_c,a,b,board\nT9s,AhKh,QsQd,Qh Jh Th", "seat_c is not in use"),
        ("score", "table_name,hole,board\n7c,AhKh,Qh Jh Th", "table_name is not in use"),
        ("score", "room,mano,mesa\n7c,AhKh,Qh Jh 2c", "room is not in use"),
        ("score", "table1,table2,flop\n7c,8d,Qh Jh 2c", "cannot all be the board"),
        ("score", "river_boat,hole,flop\n7c,AhKh,Qh Jh 2c", "cannot all be the board"),
        ("score", "a1,a2,b1,b2,c1,c2,c3\nAh,Kh,Qs,Qd,Qh,Jh,2c", "use showdown"),
        ("score", "hand1,hand2,rest\nAhKh,QsQd,Qh Jh 2c", "use showdown"),
        ("score", "p1,p2,board\nAhKh,QsQd,Qh Jh 2c", "use showdown"),
        ("score", f"p1,p2\n{ROYAL},{BOAT}", "use showdown"),
    ],
)
def test_roles_in_doubt(saved, command, content, cause):
    assert cause in refusal(command, "-f", saved(content))


@pytest.mark.parametrize(("value", "shown"), [('="T"&"h"', "#UNCALCULATED"), ("#REF!", "#REF!")])
def test_a_workbooks_cell_with_no_value_is_not_an_undealt_card(tmp_path, value, shown):
    book, path = openpyxl.Workbook(), tmp_path / "hands.xlsx"
    book.active.append([None, "hole", "flop", "turn"])
    book.active.append([None, "AhKh", "Qh Jh 2c", value])
    book.save(path)
    assert "row 2, column turn ('#" in refusal("score", "-f", path)
    book.active["D1"] = "total"
    book.save(path)
    assert pokertables.score(path).select("total", "Hand").row(0) == (shown, "High Card")
    assert ("cell D2: a formula" in run("score", "-f", path).stderr) == value.startswith("=")
