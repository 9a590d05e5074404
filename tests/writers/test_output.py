import codecs
import csv
import io
import subprocess

import openpyxl
import pytest

from helpers import COMMAND, refusal, rows, run
from pokertables.writers import xlsx

NOTES = [
    "=1+1",
    "+a",
    "-b",
    "@c",
    "\td",
    "{=1}",
    "<r>x</r>",
    "http://example.com",
    "-45.0",
    "+7",
    "007",
]


@pytest.fixture
def risky(tmp_path):
    with (tmp_path / "in.csv").open("w", newline="") as file:
        csv.writer(file).writerows([("=note", "cards"), *((note, "AhKhQhJhTh") for note in NOTES)])
    return tmp_path / "in.csv"


def first_cells(text):
    return [row[0] for row in csv.reader(io.StringIO(text))]


def test_plain_csv_alters_nothing(risky):
    assert first_cells(run("score", "-f", risky, "--format", "csv").stdout) == ["=note", *NOTES]


def test_excel_csv_escapes_formulas_but_no_number(risky):
    written = run("score", "-f", risky, "--excel").stdout_bytes
    assert written.startswith(codecs.BOM_UTF8)
    assert first_cells(written.decode("utf-8-sig")) == [
        "'=note",
        *(f"'{n}" for n in NOTES[:5]),
        *NOTES[5:],
    ]


def test_text_in_a_workbook_stays_text(risky, tmp_path):
    run("score", "-f", risky, "-o", tmp_path / "out.xlsx")
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active["A"]
    assert [(cell.value, cell.data_type) for cell in cells] == [(n, "s") for n in ["=note", *NOTES]]


def test_a_workbook_is_never_cut_short(tmp_path):
    out = tmp_path / "out.xlsx"
    assert ".parquet" in refusal("sql", f"from range({xlsx.MOST_ROWS + 1})", "-o", out)
    assert "32,767" in refusal("sql", "select repeat('x', 40000)", "-o", out)
    assert not list(tmp_path.iterdir())
    run("sql", "select 1234567890123456789 as n, 'nan'::double as x", "-o", out)
    assert [cell.value for cell in openpyxl.load_workbook(out).active[2]] == [
        "1234567890123456789",
        "nan",
    ]


def test_the_input_is_never_overwritten(risky):
    before = risky.read_bytes()
    assert "names the input file" in refusal("score", "-f", risky.parent / "*.csv", "-o", risky)
    assert "names the input file" in refusal("sql", f"select 1 from '{risky}'", "-o", risky)
    assert risky.read_bytes() == before


def test_a_failure_keeps_an_earlier_output(tmp_path):
    (out := tmp_path / "out.csv").write_text("earlier")
    query = "select if(i = 900000, 'x', '1')::integer from range(1000000) as t (i)"
    assert "Conversion Error" in refusal("sql", query, "-o", out)
    assert out.read_text() == "earlier"


def test_json_is_unrounded_row_objects():
    query = "select 1 / 3 as a, sum(2) as a, [1] as list, interval 1 day as span, 1.5 as d"
    assert rows("sql", query) == [{"a": 1 / 3, "a_1": 2, "list": [1], "span": "1 day", "d": 1.5}]
    assert rows("sql", "-- a = b\nselect map {1: 2} as m") == [{"m": "{1=2}"}]
    assert first_cells(run("sql", 'select 1 as "^x$"', "--excel").stdout)[1] == "1"
    assert "cannot be written" in refusal("sql", "select 'infinity'::date")
    assert rows("sql", "select 1 where false") == []
    assert len(rows("sql", "from range(250000)")) == 250_000


def test_a_table_shows_rare_events_and_no_control_characters():
    assert "0.000154%" in run("build").stdout
    assert "\x1b" not in run("sql", "select chr(27) || '[2J' as a").stdout


def test_a_closed_pipe_ends_quietly(db):
    with subprocess.Popen(
        [*COMMAND, "sql", "from SevenExp"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as reader:
        assert reader.stdout.readline().startswith(b"SevenIndex")
        reader.stdout.close()
        assert reader.stderr.read() == b""
    assert reader.returncode == 0


@pytest.mark.parametrize(
    "options",
    [["-o", "x.txt"], ["-o", "x.csv", "--format", "json"], ["--format", "json", "--excel"]],
)
def test_options_that_disagree(options):
    assert "Error: " in refusal("tables", *options)
