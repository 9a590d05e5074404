"""Files in the shapes that programs write, and the shapes of other games."""

import errno
import gzip
import io
import json
import tempfile

import polars as pl
import pytest

import pokertables
from helpers import BOAT, BOTH, ROYAL, SAMPLES, column, hands, refusal, rows, run
from pokertables import PokerError
from pokertables.files import encoding

HANDS = [ROYAL.split(), BOAT.split()]
NUMBERS = {"T": 10, "J": 11, "Q": 12, "K": 13, "A": 14}
SUITS = {"c": "CLUBS", "d": "DIAMONDS", "h": "HEARTS", "s": "SPADES"}


def objects(cards):
    return [{"value": NUMBERS.get(r) or int(r), "suit": SUITS[s], "code": r + s} for r, s in cards]


@pytest.mark.parametrize(
    "name",
    [
        "comments.txt",
        "rank_and_suit_apart.csv",
        "card_objects.jsonl",
        "nested.jsonl",
        "arrays.json",
        "best_five_beside.csv",
    ],
)
def test_samples(name):
    assert column("Strength", "score", "-f", SAMPLES / "faults" / name) == [4820, 7457]


@pytest.mark.parametrize(
    "row",
    [
        objects,
        list,
        " ".join,
        lambda cards: [7, cards[:2], cards[2:]],
        lambda cards: {"cards": objects(cards)},
        lambda cards: {"cards": [{"card": card, "up": True} for card in cards]},
        lambda cards: {
            "hole": objects(cards[:2]),
            "board": {"flop": objects(cards[2:]), "turn": None},
        },
        lambda cards: {"table": {"id": 4, "hero": cards[:2], "cards": cards[2:]}},
        lambda cards: {f"card{n}": card for n, card in enumerate(objects(cards), 1)},
        lambda cards: {"game": {"streets": [cards[:2], cards[2:]]}},
    ],
    ids=range(10),
)
def test_json_as_programs_write_it(saved, row):
    listed = list(map(row, HANDS))
    for text in [
        json.dumps(listed),
        json.dumps(listed, indent=1),
        json.dumps({"version": 2, "tags": ["x"], "data": {"hands": listed}}),
        "// two hands\n" + json.dumps({"hands": listed}, indent=1),
        "\n# next\n".join(map(json.dumps, listed)),
    ]:
        assert hands(saved(text)) == BOTH, text


def test_json_rows_come_back_as_they_were(saved):
    given = {"id": 1, "me": {"cards": objects(HANDS[0])}}
    [row] = rows("score", "-f", saved(json.dumps(given)))
    assert {key: row[key] for key in given} == given and row["Hand"] == "Royal Flush"


def test_a_json_list_on_one_long_line(saved):
    assert len(hands(saved(json.dumps([{"cards": ROYAL, "note": "x" * 300}] * 4000)))) == 4000


@pytest.mark.parametrize(
    "players",
    [
        ["QsQd", "AhKh"],
        [["Qs", "Qd"], ["Ah", "Kh"]],
        [{"name": "Al", "cards": ["Qs", "Qd"]}, {"name": "Bo", "cards": ["Ah", "Kh"]}],
        {"Al": objects(["Qs", "Qd"]), "Bo": objects(["Ah", "Kh"])},
    ],
    ids=range(4),
)
def test_players_in_json(saved, players):
    deal = json.dumps({"players": players, "board": ["Qh", "Jh", "Th", "2c", "3d"]})
    assert column("Winners", "showdown", "-f", saved(deal)) == ["2"]


def split(order, header):
    cells = [[card[side] for card in hand for side in order] for hand in HANDS]
    return "\n".join([header, *map(",".join, cells)])


@pytest.mark.parametrize(
    "content",
    [
        split([0, 1], ",".join(f"r{n},s{n}" for n in "12345")),
        split([1, 0], ",".join(f"Card {n} Suit,Card {n} Value" for n in "12345")),
        split([1, 0], ",".join(f"palo{n},valor{n}" for n in "12345")),
        split([0, 1], ""),
        "rank1,rank2,rank3,rank4,rank5,suit1,suit2,suit3,suit4,suit5,rank6,suit6\n"
        "14,13,12,11,10,♥,♥,♥,♥,♥,,\n7,7,7,8,8,♣,♦,♥,♠,♣,,",
        f"# from Friday, late\nid,cards\n1,{ROYAL}\n# a break, then\n2,{BOAT}\n#end",
        f'# "open\n{ROYAL}\n// closed\n{BOAT}',
        f"```csv\nid,cards\n1,{ROYAL}\n2,{BOAT}\n```",
        f"a long enough note,cards\nwith a stray\0,{ROYAL}\nnone,{BOAT}",
        "hole,flop,turn_rank,turn_suit\nAhKh,Qh Jh 2c,T,h\n7c7d,7h 8s 2c,8,c",
        json.dumps({"id": [1, 2], "cards": [ROYAL, BOAT]}),
        f"# id,cards\n1,{ROYAL}\n2,{BOAT}",
        f"#,cards\n#1,{ROYAL}\n#b,{BOAT}",
        "hole,board,shown\nAhKh,QhJhTh2c3c,Ah Kh Qh Jh Th\n7c7d,7h8s8c,7c 7d 7h 8s 8c",
        "hole,b1,b2,b3,b4,b5\nAh2c,Ah,Kh,Qh,Jh,Th\n7c7d,7c,7d,7h,8s,8c",
        "id;cards\n1,5;Ah,Kh,Qh,Jh,Th\n2,5;7c,7d,7h,8s,8c",
        "1;Ah,Kh,Qh,Jh,Th\n2;7c,7d,7h,8s,8c",
        f"Al Smith: {ROYAL}\nBo: {BOAT}",
    ],
)
def test_text_as_programs_write_it(saved, content):
    assert hands(saved(content)) == BOTH


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f'"pot" "cards"\n"a" 70 "{ROYAL}"', "line 2: 3 cells under 2 columns"),
        ("hole\tboard\n1\tAhKh\tQhJhTh", "line 2: 3 cells under 2 columns"),
        (json.dumps([["id", "cards"], [1, ROYAL], [2, BOAT]]), "row 1, column column2 ('cards')"),
        (json.dumps({"cards": ROYAL}, indent=2) * 2, "line 3: not JSON"),
    ],
)
def test_shapes_that_are_not_guessed(saved, content, cause):
    assert cause in refusal("score", "-f", saved(content))


def test_a_row_with_an_extra_cell_is_an_error_unless_that_is_empty(saved):
    file = saved(f"id,cards\n1,{ROYAL}\n2,{ROYAL},,2c\n3,{BOAT}")
    assert "line 3: 3 cells under 2 columns" in refusal("score", "-f", file)
    first, extra, last = rows("score", "-f", file, "--keep-going")
    assert [first["Hand"], extra["Hand"], last["Hand"]] == [BOTH[0], None, BOTH[1]]
    assert extra["Problem"].startswith("3 cells under 2 columns")
    assert extra["cards"] == f"{ROYAL},,2c"
    assert hands(saved(f"id,cards\n1,{ROYAL},2c,3c"), "--keep-going") == [None]
    assert hands(saved(f"id,cards\n1,{ROYAL},, \n# a, b, c\n2,{BOAT}")) == BOTH


@pytest.mark.parametrize(("codec", "last"), [("cp1252", ROYAL), ("utf-8", "A♥ K♥ Q♥ J♥ T♥")])
def test_the_first_accent_may_come_late(saved, monkeypatch, codec, last):
    monkeypatch.setattr(encoding, "BLOCK_BYTES", 301)
    text = "name,cards\n" + f"Al,{BOAT}\n" * 100 + f"Zoë €20,{last}\n"
    row = rows("score", "-f", saved(text.encode(codec)))[-1]
    assert (row["name"], row["Hand"]) == ("Zoë €20", "Royal Flush")


def test_an_encoding_and_a_sheet_are_keywords(saved):
    file = saved(f"имя,cards\nИван,{ROYAL}".encode("cp1251"))
    assert pokertables.score(file, encoding="cp1251")["имя"].item() == "Иван"
    with pytest.raises(PokerError, match=r"not utf-8 text, at line 1.*encoding="):
        pokertables.score(file, encoding="utf-8")
    with pytest.raises(PokerError, match="sheet= goes with a file"):
        pokertables.score(ROYAL, sheet="Friday")


def test_a_full_temporary_folder_is_not_blamed_on_the_input(saved, monkeypatch):
    class Full(io.BytesIO):
        def write(self, data):
            raise OSError(errno.ENOSPC, "No space left on device")

        writelines = write

    monkeypatch.setattr(tempfile, "TemporaryFile", Full)
    pl.DataFrame({"cards": [ROYAL]}).write_parquet(parquet := io.BytesIO())
    for content in (gzip.compress(parquet.getvalue()), f'{{"cards": "{ROYAL}"}}\n' * 2):
        said = refusal("score", "-f", saved(content))
        assert "no space left to write a temporary file" in said and "cannot read" not in said


@pytest.mark.parametrize(
    "content",
    [
        "hole,board\nAhKh2c2d,Qh Jh Th 3c 4d",
        "mesa,hole\nQh Jh Th,AhKh2c2d9s9d",
        "c1,c2,c3,c4,flop,turn\nAh,Kh,2c,2d,Qh Jh Th,3c",
    ],
)
def test_omaha_is_read_only_when_it_is_asked_for(saved, content):
    assert hands(saved(content), "--game", "omaha") == ["Royal Flush"]
    assert "--game omaha" in refusal("score", "-f", saved(content))


@pytest.mark.parametrize(
    ("content", "board"),
    [
        ("mano,mesa\nAhKh2c2d,Qh Jh Th 3c 4d", "mesa"),
        ("mesa,mano\nQh Jh Th,AhKh2c2d9s9d", "mesa"),
        ("h1,h2,h3,h4,h5,f1,f2,f3,t\nAh,Kh,2c,2d,9s,Qh,Jh,Th,3c", "f1,f2,f3,t"),
        ((SAMPLES / "faults/omaha_board_first.csv").read_text(), "1,2,3,4,5"),
    ],
)
def test_omaha_in_neutral_columns_needs_its_board_named(saved, content, board):
    options = [saved(content), "--game", "omaha"]
    assert "--board-columns" in refusal("score", "-f", *options)
    assert hands(*options, "--board-columns", board) == ["Royal Flush"]


@pytest.mark.parametrize(
    ("game", "content"),
    [
        ("omaha", "a,b,c\nQsQd7c7d,AhKh2c2d,Qh Jh Th 3c 4d"),
        ("omaha", "a1,a2,a3,a4,b1,b2,b3,b4,board\nQs,Qd,7c,7d,Ah,Kh,2c,2d,Qh Jh Th 3c 4d"),
        ("razz", "a,b\nKs Kd Qs Qd 9c 8c 7c,Ah 2h 3h 4h 5h Kh Qh"),
        ("2-7", "Ah 2d 3h 4h 5h 7c 5c 4c 3c 2s"),
    ],
)
def test_players_in_other_games(saved, game, content):
    assert column("Winners", "showdown", "-f", saved(content), "--game", game) == ["2"]


def test_a_game_with_no_board_takes_every_column(saved):
    file = saved("hole,up,river\nKs Kd,Ah 2h 3h 4h,5h")
    assert column("BestFive", "score", "-f", file, "--game", "razz") == ["5h 4h 3h 2h Ah"]


@pytest.mark.parametrize(
    ("content", "players"),
    [
        ('a,b,pot,board\n"QQ+,AK",random,22,Qh7h2c3d', ["QQ+,AK", "random"]),
        ("hero;villain;board\nAhKh;99;Qh7h2c3d", ["AhKh", "99"]),
        ("a,kind,b,board\nAhKh,AKs,QsQd,Qh7h2c3d", ["AhKh", "QsQd"]),
        ("name,a,b,board\nAJ,AhKh,T9s,Qh7h2c3d", ["AhKh", "T9s"]),
    ],
)
def test_players_whose_cells_are_ranges(saved, content, players):
    [row] = rows("equity", "-f", saved(content))
    found = [value for name, value in row.items() if name.startswith("Equity")]
    assert found == pytest.approx(pokertables.equity(players, "Qh7h2c3d")["Equity"].to_list())


def test_a_range_that_comes_late_is_not_passed_over(saved):
    file = saved("a,b,c,board\n" + "AhKh,QsQd,gone,Qh7h2c3d4d\n" * 3 + "AhKh,QsQd,JJ+,Qh7h2c3d4d")
    assert "line 5: 'JJ+'" in run("equity", "-f", file).stderr


@pytest.mark.parametrize("codec", ["utf-8", "cp1252", "utf-16-le"])
@pytest.mark.parametrize("before", [2**14 - 1, 2**14, 2**15 - 1, 100_001])
def test_the_encoding_is_told_from_a_part_of_a_long_piece(codec, before):
    text = ("seat 1\n" * before)[:before] + "€20 for Zoë\n" * 5000
    assert encoding.decode(text.encode(codec)) == text
