import codecs
import csv
import errno
import io
import json
import os
import subprocess
import sys

import openpyxl
import polars as pl
import pytest

from helpers import COMMAND, ROYAL, expected, process, refusal, rows, run
from pokertables.files import xlsx
from pokertables.files.output import Output
from pokertables.files.rounding import styled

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
    "-",
    "-$5",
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


def test_a_csv_file_has_no_formula_unless_the_exact_text_is_asked_for(risky, tmp_path):
    said = run("score", "-f", risky, "-o", out := tmp_path / "out.csv").stderr
    escaped = [f"'{text}" for text in ["=note", *NOTES[:5]]]
    assert first_cells(out.read_text("utf-8")) == [*escaped, *NOTES[5:]]
    assert "in 6 cells" in said and "--no-excel" in said
    assert "apostrophe" not in run("score", "-f", risky, "-o", out, "--no-excel").stderr
    assert first_cells(out.read_text("utf-8")) == ["=note", *NOTES]


@pytest.mark.parametrize("kind", ["date", "timestamp"])
def test_infinite_moments(kind, capfd):
    query = f"select unnest(['infinity', '-infinity', null]::{kind}[]) as d"
    assert [row["d"] for row in rows("sql", query)] == ["infinity", "-infinity", None]
    assert run("sql", query, "--format", "csv").stdout.split() == ["d", "infinity", "-infinity"]
    nested = f"select {{'n': 1, 'on': ['infinity', null]::{kind}[]}} as d"
    assert rows("sql", nested) == [{"d": {"n": 1, "on": ["infinity", None]}}]
    assert "infinity" in run("sql", nested, "--format", "csv").stdout
    assert capfd.readouterr().err == ""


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
    assert rows("sql", "select 1 where false") == []


def test_json_of_several_batches_is_one_list(capsys):
    frame = pl.DataFrame({"n": [1, 2]})
    Output("json").write([frame.clear(), frame, frame.clear(), frame])
    assert json.loads(capsys.readouterr().out) == frame.to_dicts() * 2


@pytest.mark.parametrize(("style", "cases"), expected("percent").items())
def test_percentages(style, cases):
    shares, texts = zip(*cases, strict=True)
    assert tuple(styled(share, style) for share in shares) == texts


@pytest.mark.parametrize(
    ("style", "numbers", "texts"),
    [
        (
            "count",
            [0, 999, -123456, 19933230517200, None],
            "0 999 -123,456 19,933,230,517,200 None",
        ),
        ("count", [1234.0, 0.1 + 0.2, 1234567.12345], "1,234 0.3 1,234,567.123"),
        (
            "rounded",
            [649739.0, -0.125, 2.125, 0.0, float("inf"), None],
            "649,739.00 -0.125 2.13 0.00 inf None",
        ),
        ("figure", [800.0, 19.514676427, 0.0], "800 19.51468 0"),
    ],
)
def test_the_other_styles(style, numbers, texts, capsys):
    Output().write(pl.DataFrame({"n": numbers}), {"n": style})
    assert [
        line.strip() or "None" for line in capsys.readouterr().out.splitlines()[2:]
    ] == texts.split()


def test_only_declared_columns_are_styled(tmp_path, capsys):
    frame = pl.DataFrame({"Probability": [0.197], "Count": [2598960], "Ours": [0.197]})
    Output().write([frame, frame], {"Ours": "percent"})
    assert capsys.readouterr().out.split()[6:] == ["0.197", "2598960", "19.70%"] * 2
    Output(path=tmp_path / "out.xlsx").write(frame, {"Ours": "percent"})
    cells = openpyxl.load_workbook(tmp_path / "out.xlsx").active[2]
    assert [cell.number_format for cell in cells] == ["General", "0", "0.000000%"]


def test_a_querys_numbers_print_as_they_are():
    query = "select round(100 * Probability, 3) as Probability, Count from HandCounts"
    assert run("sql", f"{query} where Count = 5108").stdout.split()[4:] == ["0.197", "5108"]


def test_a_table_shows_a_fraction_of_a_second_only_where_there_is_one(capsys):
    moments = pl.Series("At", ["2026-03-14 18:30:00", "2026-03-14 18:30:00.05"]).str.to_datetime()
    Output().write(moments.to_frame())
    shown = capsys.readouterr().out.splitlines()[2:]
    assert shown == ["2026-03-14 18:30:00", "2026-03-14 18:30:00.050000"]


def test_one_long_cell_is_whole_and_pads_no_other(capsys):
    Output().write(pl.DataFrame({"note": ["x" * 100_000, *["y"] * 1000], "n": range(1001)}))
    shown = capsys.readouterr().out
    assert "x" * 100_000 in shown and len(shown) < 250_000


def test_a_table_shows_no_control_characters():
    assert "\x1b" not in run("sql", "select chr(27) || '[2J' as a").stdout


def test_a_closed_pipe_ends_quietly(db):
    with subprocess.Popen(
        [*COMMAND, "sql", "from SevenExp"], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as reader:
        assert reader.stdout.readline().startswith(b"SevenIndex")
        reader.stdout.close()
        assert reader.stderr.read() == b""
    assert reader.returncode == 0


@pytest.mark.parametrize("code", [errno.EPIPE, errno.EINVAL])
def test_rows_stop_when_the_reader_has_gone(monkeypatch, code):
    class Closed(io.BytesIO):
        def write(self, _):
            raise OSError(code, os.strerror(code))

    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(Closed()))
    batches = iter([pl.DataFrame({"n": [n]}) for n in range(3)])
    Output().write(batches)
    assert next(batches).item() == 1


def test_a_closed_stderr_does_not_stop_the_work(risky, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    command = [*COMMAND, "score", "-f", risky, "-o", tmp_path / "out.json"]
    subprocess.run(command, stdout=writer, stderr=writer, check=True)
    os.close(writer)
    assert len(json.loads((tmp_path / "out.json").read_text())) == len(NOTES)


@pytest.mark.skipif(os.name != "posix", reason="closes a stream before the command starts")
def test_streams_that_were_never_open():
    quiet = process("odds", ROYAL, preexec_fn=lambda: os.close(2))
    assert (quiet.returncode, quiet.stdout.decode()) == (0, run("odds", ROYAL).stdout)
    lost = process("odds", ROYAL, preexec_fn=lambda: os.close(1))
    assert (lost.returncode, b"cannot write standard output" in lost.stderr) == (2, True)


def test_standard_input_is_never_overwritten(risky):
    before = risky.read_bytes()
    with risky.open("rb") as file:
        assert (
            b"names the input file" in process("score", "-f", "-", "-o", risky, stdin=file).stderr
        )
    assert risky.read_bytes() == before


def test_piped_input_replaces_no_file_unless_forced(risky):
    before = risky.read_bytes()
    arguments, head = ["score", "-f", "-", "-o", risky], b"".join(before.splitlines(True)[:2])
    assert "--force" in refusal(*arguments)
    assert risky.read_bytes() == before
    assert process(*arguments, "--force", input=head).returncode == 0
    assert len(risky.read_text().splitlines()) == 2


def test_a_read_only_file_is_kept(saved):
    (out := saved("earlier", "out.csv")).chmod(0o444)
    assert "read-only" in refusal("odds", ROYAL, "-o", out)
    assert out.read_text() == "earlier"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("-o x.txt", "cannot tell what to write"),
        ("-o x.csv --format json", "disagrees with -o"),
        ("--format json --excel", "a way to write csv"),
        ("-o .", "names the folder"),
    ],
)
def test_options_that_disagree(options, cause):
    assert cause in refusal("tables", *options.split())
