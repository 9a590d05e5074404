import csv
import datetime
import gzip
import io
import json
import random

import openpyxl
import polars as pl
import pytest

import plain
import pokertables
from helpers import SAMPLES, column, outside, process, refusal, rows, run
from pokertables.files import lines

ROYAL, BOAT = "Ah Kh Qh Jh Th", "7c 7d 7h 8s 8c"
BOTH = ["Royal Flush", "Full House"]
CLEAN = f"id,cards,note\n007,{ROYAL},Zoë\n008,{BOAT},x\n"
ZIPPED = gzip.compress(CLEAN.encode(), mtime=0)  # It is in test ids, on which workers must agree.


@pytest.fixture
def saved(tmp_path):
    def save(content, name="hands.csv"):
        (tmp_path / name).write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path / name

    return save


def hands(path, *options):
    return [
        row.get("Hand_scored", row.get("Hand")) for row in rows("score", "--file", path, *options)
    ]


@pytest.mark.parametrize(
    ("name", "options", "wanted"),
    [
        ("excel_semicolons.csv", [], [*BOTH, "Straight"]),
        ("title_and_words.csv", [], ["Straight", "Three of a Kind", None]),
        ("python_lists.csv", [], ["Flush", "Flush", "Full House"]),
        ("python_lists.csv", ["--street", "flop"], ["Pair", "Straight", "Full House"]),
        ("suit_first.txt", [], ["Straight", "Straight Flush"]),
        ("rank_suit_codes.csv", ["--notation", "code"], BOTH[::-1]),
        ("bad_rows.csv", ["--keep-going"], ["Royal Flush", None, None, None]),
    ],
)
def test_samples(name, options, wanted):
    assert hands(SAMPLES / name, *options) == wanted


def test_what_the_samples_say():
    assert column("BestFive", "score", "-f", SAMPLES / "python_lists.csv")[0] == "Ad Qd Jd Td 7d"
    assert column("note", "score", "-f", SAMPLES / "excel_semicolons.csv") == ["=1+1", "Zoë", "007"]
    said = run("score", "-f", SAMPLES / "title_and_words.csv").stderr
    assert "card1, card2; board: board" in said and "1 of 3 rows have no result" in said
    assert "--notation code" in refusal("score", "-f", SAMPLES / "rank_suit_codes.csv")
    assert "line 3, column hand ('As 8s Ac Kd 8s'): 8s is repeated" in refusal(
        "score", "-f", SAMPLES / "bad_rows.csv"
    )
    _, *problems = column("Problem", "score", "-f", SAMPLES / "bad_rows.csv", "--keep-going")
    assert [p.split(":")[0] for p in problems] == [
        "8s is repeated",
        "'1h' is not a card",
        "'AKs' is a class of hands, not cards",
    ]


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.rstrip(),
        *(CLEAN.replace(",", separator) for separator in "\t;|"),
        *(
            CLEAN.encode(encoding)
            for encoding in ["utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"]
        ),
        "sep=;\n" + CLEAN.replace(",", ";"),
        "My poker hands\nexported today,,\n\n" + CLEAN,
        CLEAN.replace("\n", "\n\n,,\n"),
        "\n".join(",".join(f'"{cell}"' for cell in line.split(",")) for line in CLEAN.splitlines()),
        CLEAN.replace("008", "id,cards,note\n008"),
        ZIPPED,
        "\n".join(json.dumps(row) for row in csv.DictReader(io.StringIO(CLEAN))),
        json.dumps(list(csv.DictReader(io.StringIO(CLEAN))), indent=1),
    ],
    ids=lambda content: repr(content[:12]),
)
def test_the_same_file_as_people_save_it(saved, content):
    assert rows("score", "-f", saved(content)) == rows("score", "-f", saved(CLEAN, "clean.csv"))


@pytest.mark.parametrize(
    ("content", "options"),
    [
        (f"{ROYAL}\n{BOAT}", []),
        (f"1 {ROYAL}\n2 {BOAT}", []),
        (f"{ROYAL},2c\n{BOAT}".replace(" ", ","), []),
        (f"hand\n{ROYAL}\n{BOAT}".replace(" ", ","), []),
        (f"{ROYAL.split()}\n{BOAT.split()}", []),
        (f"H1 H2 H3 H4 H5\n{ROYAL}\n{BOAT}".replace(" ", ","), []),
        (f"0 1 2 3 4\n{ROYAL}\n{BOAT}".replace(" ", ","), []),
        (f"ts,stack_hero,cards\n1,2,{ROYAL}\n3,4,{BOAT}", []),
        (f"position,cards\nHJ,{ROYAL}\nHJ,{BOAT}", []),
        ("river,turn,flop,hole\n2c,3c,Qh Jh Th,Ah Kh\n7s,3c,7h 8s 8c,7c 7d", ["--street", "turn"]),
        (f"a,b\n{ROYAL},2c3c4c5c7d\n{BOAT},2c3c4c5c7d", ["--columns", "A"]),
        (f"{ROYAL},2c3c4c5c7d\n{BOAT},2c3c4c5c7d", ["--columns", "1"]),
        ("a1,a2,rest\nAh,Kh,QhJhTh\n7c,7d,7h8s8c", []),
        ("1.43E+02,133.0,123,113,103\n71,72,73,84,81", ["--notation", "code"]),
        ("PreFlop,Flop,Turn\nAh Kh,Qh Jh Th,2c\n7c 7d,7h 8s 8c,7s", ["--street", "flop"]),
        ("mesa,mano\nQh Jh Th 2c,Ah Kh\n7h 8s 8c 7s,7c 7d", ["--street", "flop"]),
        ("x,hole\nQh Jh Th 2c,Ah Kh\n7h 8s 8c 7s,7c 7d", ["--street", "flop"]),
        (f"name,hand\nJD,{ROYAL}\nbob,{BOAT}", []),
        ("name,hole,board\nJD,AhKh,Qh Jh Th 2c 3c\nAl,7c7d,7h 8s 8c", []),
        ("F1,F2,F3,R,T,C1,C2\nQh,Jh,2c,3c,Th,Ah,Kh\n7h,8s,2c,7s,8c,7c,7d", ["--street", "turn"]),
        ("c1,c2,c3,c4,c5,p1,p2\nQh,Jh,Th,2c,3c,Ah,Kh\n7h,8s,8c,7s,2c,7c,7d", ["--street", "flop"]),
        ("hole,f1,f2,f3,turn\nAhKh,Qh,Jh,2c,Th\n7c7d,7h,8s,2c,8c", []),
        ("Flop,,,Turn,Hole,\nQh,Jh,Th,2c,Ah,Kh\n7h,8s,8c,7s,7c,7d", ["--street", "flop"]),
        ("hand1,hand2,card3,card4,card5\nAh,Kh,Qh,Jh,Th\n7c,7d,7h,8s,8c", []),
        ("hero,card3,card4,card5,card6,card7\nAhKh,Qh,Jh,Th,2c,3c\n7c7d,7h,8s,8c,2c,3c", []),
        ("mucked_cards,board\nAhKh,QhJhTh\n7c7d,7h8s8c", []),
        ("starting_hand,board,action\nAh Kh,Qh Jh Th,folded\n7c 7d,7h 8s 8c,called", []),
        ("hole,up\nAh Kh 2c,Qh Jh Th 3c\n7c 7d 2c,7h 8s 8c 3c", []),
        ("hole,flop,turn\nAhKh,QhJhTh,folded\n7c7d,7h8s8c,Mucked", []),
        (f"^x$,*,cards\n1,2,{ROYAL}\n1,2,{BOAT}", []),
        (f'{{"cards": "{ROYAL}", "ev": NaN}}\n{{"cards": "{BOAT}", "ev": 1.5}}', []),
        (f"STACK_HERO,Stack Hero,cards\n1,2,{ROYAL}\n3,AhKh won,{BOAT}", ["--columns", "cards"]),
        ("n,c1,c2,c3,c4,c5\n1,50,46,42,38,34\n2,20,21,22,27,24", ["--notation", "id"]),
        ('cards\n"[143, 133, 123, 113, 103]"\n71 72 73 84 81', ["--notation", "code"]),
        ("S1,C1,S2,C2,S3,C3,S4,C4,S5,C5\n1,1,1,13,1,12,1,11,1,10\n1,7,2,7,3,7,1,8,2,8", []),
    ],
)
def test_layouts(saved, content, options):
    assert hands(saved(content), *options) == BOTH


def test_rows_that_ended_early(saved):
    file = saved(
        "hole,board\n,Ah Kh Qh Jh Th\nAh ??,2c 3c 4c 5c 6c\nAh Kh,-\nAh Kh\nAh Kh,Qh Jh Th"
    )
    assert hands(file) == [None] * 4 + ["Royal Flush"]


def test_a_first_row_with_no_cards_is_no_header(saved):
    file = saved("Bob,BTN,\nAl,SB,2c 3c 4c 5c 7d\nCy,BB,2c 3c 4c 5c 6c")
    assert hands(file) == [None, "High Card", "Straight Flush"]


@pytest.mark.parametrize("header", ["", "deal,a,b,c,d,e\n"])
def test_a_row_number_is_no_card(saved, header):
    file = saved(f"{header}1,51,47,43,39,35\n2,0,5,10,15,20")
    assert "seems to count rows" in refusal("score", "-f", file, "--notation", "id")


@pytest.mark.parametrize("header", ["hole_a,hole_b,f1,f2,f3,turn,river", "h1,h2,f1,f2,f3,t,r"])
def test_card_numbers_under_plain_headings_are_not_passed_over(saved, header):
    file = saved(f"{header}\n141,142,21,72,93,143,144")
    assert "may hold cards too" in refusal("score", "-f", file, "--notation", "code")


def test_a_board_that_is_first_dealt_after_the_sample(saved):
    early = "AhKh,,\n" * 1500
    assert hands(saved(f"hole,flop,turn\n{early}AhKh,QhJh2c,Th\n"))[-1] == "Royal Flush"
    assert "later looks like cards" in refusal(
        "score", "-f", saved(f"a,b,c\n{early * 200}AhKh,QhJh2c,Th\n")
    )


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "is empty"),
        ("h,b\nAh Ad Kc Ks,Qh Jh Th", "Omaha"),
        ("hand,time\n2c 3d 7h 9s Kd,2s", "--columns"),
        (f"1,al,sat out\n2,bo,{ROYAL}\n3,cy,{BOAT}", "line 1"),
        (f"Ax Kx Qx Jx Tx\n{ROYAL}\n{BOAT}", "line 1"),
        (ROYAL + "," * 20_000, "16,384 columns"),
        ("Ah,Kh,Qh,Jh,Th,1h", "'1h' is not a card"),
        (f"cards\n{ROYAL} won the pot\n{BOAT}", "line 2"),
        ("a,b,c\nAhKh,QhJh2c,Th\n" + "AhKh,QhJh2c,not dealt\n" * 3, "c holds cards in some rows"),
        ("a,b\nx,y", "--columns"),
        ("hole1,hole2,x1,x2,board\nAh,Kh,2c,2d,Qh Jh Th 3c 4c", "Omaha"),
        ("hand,discards\n2c 7d 9h Js Kc,Kd Kh", "out of play"),
        ("cards,opponent\n2c 7d 9h Js Kc,Kd Kh", "a whole hand may be in cards"),
        ("group,c1,c2,c3,c4,c5\n7C,7h,2c,5d,9s,Kh", "a whole hand is in c1, c2"),
        ("table,hole,flop\n2C,2h 7d,2s 9d Kh", "table, flop cannot all be the board"),
        ("hole,flop,turn\nAhKh,2c3c4c,2c3c4c5c", "flop, turn cannot all be the board"),
        ("r1,s1,r2,s2,r3,s3,r4,s4,r5,s5\n2,h,3,h,4,h,5,h,9,h", "suits apart from their ranks"),
        ("n,cards\n1,A? K? Q? J? 10?", "CSV UTF-8"),
        ('{"hole": "AhKh", "board": {"flop": "2c3c4c"}}', "cannot hold cards"),
        ("hero,villain,board\nAhKh,QsQd,2c 3c 4c", "--columns"),
        ("hole,board\nAhKhQhJh,2c 3c 4c", "Omaha"),
        (f"cards\n{ROYAL} 2c 3c 4c", "8 cards"),
        (f"Ah Kh Qh Jh 1h\n{BOAT}", "line 1"),
        (f'cards,note\n{ROYAL},"two\nlines"\n\nAh Ah,x', "line 5"),
        (f"id,cards\n1,{ROYAL}\n2,{BOAT},extra", "line 3: 3 cells"),
        ("hole,flop,turn\nAhKh,2c3c4c,1x", "'1x' is not a card"),
        (
            "PokerStars Hand #1: Hold'em No Limit\n*** HOLE CARDS ***\nDealt to me [Ah Kh]",
            "hand history",
        ),
        (f"cards\n{ROYAL}\n" + "x" * 1_000_001, "line 3: longer than the limit"),
        ('{"cards": "Ah Kh"}\n{"cards": ', "line 2: not JSON"),
        (ZIPPED[:-10], "cannot read"),
        (b"PAR1 not really", "cannot be read as parquet"),
        (b"PK\x03\x04 not really", "cannot be read as a workbook"),
        (bytes(range(256)) * 9, "is not"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_refusals_leave_no_output(saved, tmp_path, content, cause):
    assert cause in refusal("score", "-f", saved(content), "-o", tmp_path / "out.csv")
    assert [path.name for path in tmp_path.iterdir()] == ["hands.csv"]


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_cells_and_line_numbers_survive_block_boundaries(saved, monkeypatch, ending):
    monkeypatch.setattr(lines, "_BLOCK_BYTES", 300)
    chance = random.Random(3)
    notes = [
        chance.choice(["plain"] * 30 + ['say "é"', "a,b", f"two{ending}lines", " x "])
        for _ in range(600)
    ]
    text = io.StringIO()
    csv.writer(text, lineterminator=ending).writerows(
        [("note", "cards"), *((note, ROYAL) for note in notes)]
    )
    assert column("note", "score", "-f", saved(text.getvalue())) == notes
    last = text.getvalue().count("\n") + 1
    assert f"line {last}," in refusal("score", "-f", saved(text.getvalue() + "x,Ah Ah"))


def test_stray_quotes_are_only_characters(saved):
    file = saved(f'note,cards\n"Big" Joe,{ROYAL}\n5" chip,{BOAT}\n"open,{ROYAL}\n')
    assert column("note", "score", "-f", file) == ['"Big" Joe', '5" chip', '"open']


def test_parquet_keeps_its_types(tmp_path):
    frame = pl.DataFrame(
        {"id": [7, 8], "when": datetime.date(2024, 1, 2), "cards": [ROYAL.split(), BOAT.split()]}
    )
    frame.write_parquet(tmp_path / "in.parquet")
    assert (
        run("score", "-f", tmp_path / "in.parquet", "-o", tmp_path / "out.parquet").exit_code == 0
    )
    scored = pl.read_parquet(tmp_path / "out.parquet")
    assert scored.select(frame.columns).equals(frame) and scored["Hand"].to_list() == BOTH


def test_a_workbook(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    sheet = book.create_sheet("Friday")
    day = datetime.date(2024, 1, 2)
    for row in [
        [],
        ["Title"],
        ["id", "pot", "day", "who", "cards"],
        ["007", 12, day, "NA", ROYAL],
        [],
        ["008", 5, day, "Al", BOAT],
    ]:
        sheet.append([None, *row])
    book.save(path := tmp_path / "hands.xlsx")
    assert pokertables.score(path).row(0)[:6] == ("007", 12, day, "NA", ROYAL, "Royal Flush")
    book.copy_worksheet(sheet)["F6"] = "Ah Ah"
    book.save(path)
    assert "--sheet" in refusal("score", "-f", path)
    assert "row 6, column cards" in refusal("score", "-f", path, "--sheet", "friday copy")


def test_a_workbooks_odd_columns(tmp_path):
    book, clock = openpyxl.Workbook(), datetime.time(13, 5)
    for row in [["cards", "at", "ev"], [ROYAL, clock, 1.123456789012], [BOAT, clock, "n/a"]]:
        book.active.append(row)
    book.save(path := tmp_path / "hands.xlsx")
    assert pokertables.score(path).select("at", "ev").rows() == [
        (clock, "1.123456789012"),
        (clock, "n/a"),
    ]
    book.active["B3"] = datetime.timedelta(hours=30)
    book.save(path)
    assert hands(path) == BOTH


def test_json_keys_that_come_late(saved, monkeypatch):
    monkeypatch.setattr(lines, "_BLOCK_BYTES", 300)
    records = [{"id": 1, "cards": ROYAL}] * 50 + [{"id": "007", "cards": BOAT, "late": True}]
    last = rows("score", "-f", saved("\n".join(map(json.dumps, records))))[-1]
    assert (last["id"], last["late"], last["Hand"]) == ("007", True, "Full House")


def test_json_that_parquet_can_barely_hold(saved, tmp_path):
    def to_parquet(value):
        file = saved(json.dumps({"id": value, "cards": ROYAL}))
        return "score", "-f", file, "-o", tmp_path / "out.parquet"

    assert run(*to_parquet(2**64 - 1)).exit_code == 0
    assert pl.read_parquet(tmp_path / "out.parquet")["id"].item() == 2**64 - 1
    assert "cannot be written as parquet" in refusal(*to_parquet({}))


def test_a_glob(saved, tmp_path):
    saved(f"id,cards\n1,{ROYAL}", "a.csv")
    saved(f"cards;id\n{BOAT};2", "b.csv")
    assert hands(tmp_path / "*.csv") == BOTH
    saved(f"other,cards\n1,{ROYAL}", "c.csv")
    assert "c.csv has the columns" in refusal("score", "-f", tmp_path / "*.csv")
    assert "once" in refusal("score", "-f", tmp_path / "a.csv", "-f", tmp_path / "b.csv")
    assert "there is no file" in refusal("score", "-f", tmp_path / "*.tsv")


def test_stdin():
    parquet = io.BytesIO()
    pl.DataFrame({"cards": [ROYAL, BOAT]}).write_parquet(parquet)
    for content in (CLEAN.encode(), gzip.compress(parquet.getvalue())):
        result = process("score", "-f", "-", "--format", "json", input=content)
        assert [row["Hand"] for row in json.loads(result.stdout)] == BOTH


def test_scoring_twice_keeps_both(saved, tmp_path):
    run("score", "-f", saved(CLEAN), "-o", tmp_path / "once.csv")
    assert column("Hand_scored", "score", "-f", tmp_path / "once.csv") == BOTH


def test_all_uci_labels():
    path = outside("uci_poker_hand.data")
    assert "--notation uci" in refusal("score", "-f", path)
    scored = pokertables.score(path, notation="uci")
    assert scored.height == 25_010
    assert scored["Hand"].to_list() == [plain.HANDS[int(label)] for label in scored["column11"]]


@pytest.mark.parametrize(
    ("name", "cards", "bad"),
    [
        ("pokerbench_postflop.csv", "holding board_flop board_turn board_river", 4),
        ("card_per_column_empty.csv", "hole1 hole2 flop1 flop2 flop3 turn river", 0),
        ("unicode_per_action.csv", "hole board", 0),
        ("spreadsheet_unicode.csv", "H1 H2 H3 H4 H5", 1),
    ],
)
def test_other_peoples_files(name, cards, bad):
    scored = pokertables.score(outside(name), strict=False)
    assert scored["Problem"].count() == bad
    good = scored.filter(pl.col("Problem").is_null())
    for *cells, hand in good.select(*cards.split(), "Hand").rows():
        text = "".join(filter(None, cells)).replace("empty", "").replace("10", "T")
        text = text.translate(str.maketrans("♣♦♥♠", "cdhs", " —"))
        held = [text[at : at + 2] for at in range(0, len(text), 2)]
        assert hand == (plain.best(held)[2] if len(held) >= 5 and cells[0] else None)
