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
from helpers import BOAT, BOTH, ROYAL, SAMPLES, column, hands, outside, process, refusal, rows, run
from pokertables.files import encoding

CLEAN = f"id,cards,note\n007,{ROYAL},Zoë\n008,{BOAT},x\n"
ZIPPED = gzip.compress(CLEAN.encode(), mtime=0)  # It is in test ids, on which workers must agree.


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
    ("content", "cause"),
    [
        ("", "is empty"),
        ("hole,board\nAhKh,QhJhTh\n# 2c2d,QhJhTh", "line 3, column hole ('# 2c2d')"),
        ("hole,turn,flop\nAhKh,yes,QhJhTh", "'yes' is not a card"),
        ("h,b\nAh Ad Kc Ks,Qh Jh Th", "Omaha"),
        ("hand,time\n2c 3d 7h 9s Kd,2s", "--columns"),
        (f"1,al,went home\n2,bo,{ROYAL}\n3,cy,{BOAT}", "line 1"),
        (f"Ax Kx Qx Jx Tx\n{ROYAL}\n{BOAT}", "line 1"),
        (ROYAL + "," * 20_000, "16,384 columns"),
        ("Ah,Kh,Qh,Jh,Th,1h", "'1h' is not a card"),
        (f"cards\n{ROYAL} won the pot\n{BOAT}", "line 2"),
        ("a,b,c\nAhKh,QhJh2c,Th\n" + "AhKh,QhJh2c,no turn\n" * 3, "c is not in use"),
        ("a,b\nx,y", "--columns"),
        ("hole1,hole2,x1,x2,board\nAh,Kh,2c,2d,Qh Jh Th 3c 4c", "Omaha"),
        ("hand,discards\n2c 7d 9h Js Kc,Kd Kh", "out of play"),
        ("cards,opponent\n2c 7d 9h Js Kc,Kd Kh", "a whole hand may be in cards"),
        ("group,c1,c2,c3,c4,c5\n7C,7h,2c,5d,9s,Kh", "a whole hand may be in c1, c2"),
        ("table,hole,flop\n2c,2h 7d,2s 9d Kh", "table is not in use"),
        ("hole,flop,turn\nAhKh,2c3c4c,5c6c7c8c", "flop, turn cannot all be the board"),
        (",".join(f"rank{n},suit{n}" for n in "12345") + "\n2,1,3,1,4,1,5,1,9,1", "suits apart"),
        ("n,cards\n1,A? K? Q? J? 10?", "CSV UTF-8"),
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
        *((f'{{"a": {"[" * depth}{"]" * depth}}}', "nested too deeply") for depth in (600, 9000)),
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
    monkeypatch.setattr(encoding, "BLOCK_BYTES", 300)
    chance = random.Random(3)
    notes = [
        chance.choice(["plain"] * 6 + ['say "é"', "a,b", f"two{ending}lines", " x "])
        for _ in range(150)
    ]
    text = io.StringIO()
    csv.writer(text, lineterminator=ending).writerows(
        [("note", "cards"), *((note, ROYAL) for note in notes)]
    )
    wanted = [note.replace(ending, "\n") for note in notes]
    assert column("note", "score", "-f", saved(text.getvalue())) == wanted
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
    monkeypatch.setattr(encoding, "BLOCK_BYTES", 300)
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


@pytest.mark.parametrize(
    ("unknown", "known"), [(None, "2c"), ([], ["2c"]), ({"card": None}, {"card": "2c"})]
)
@pytest.mark.parametrize("names", ["abc", "cba"])
def test_a_glob_of_json_with_a_column_of_nulls(saved, tmp_path, unknown, known, names):
    turns = dict(zip(names, [unknown, unknown, known], strict=True))
    for name, turn in turns.items():
        row = {"hole": "2h 2d", "flop": "Qh Jh Th", "turn": turn}
        saved(f"{json.dumps(row)}\n" * 2, f"{name}.jsonl")
    found = pokertables.score(tmp_path / "*.jsonl")[::2]
    assert found["turn"].to_list() == [turns[name] for name in "abc"]
    assert found["CardCount"].to_list() == [5 + (turns[name] == known) for name in "abc"]


def test_stdin():
    """Text is piped in test_output.py."""
    parquet = io.BytesIO()
    pl.DataFrame({"cards": [ROYAL, BOAT]}).write_parquet(parquet)
    result = process(
        "score", "-f", "-", "--format", "json", input=gzip.compress(parquet.getvalue())
    )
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
