"""A result printed without Polars is, byte for byte, the one printed with it."""

import subprocess
import sys

import duckdb
import pytest

from pokertables.database import statements
from pokertables.files import few_rows
from pokertables.files.output import Output

QUERIES = [
    "select 1, -2::tinyint, 3::ubigint, sum(4), true, false, null as nothing, 'a'::enum('a') as e",
    "select 1.50 as a, 0.00000001::decimal(20, 10) as b, -12::decimal(5, 0) as c, 0.0 as d",
    "select sin(i) * 10 ** (i % 60 - 30) as x, 10 ** (i % 60 - 30) as y from range(600) as t (i)",
    "select unnest(['nan', 'inf', '-inf', '0', '-0.0', '1e-5', '1e16', null]::double[]) as x",
    """select unnest(['', null, ' a ', ',', '"', e'a\\nb', e'\\r', 'é%s', chr(27), '=1']) "a," """,
    "select repeat('x', 200) as long, 1 as n union all select 'y', null",
    "select 1 as a, 'b' as b where false",
    f"from range({few_rows.MOST_ROWS})",
    f"from range({few_rows.MOST_ROWS + 1})",
    """select i, i / 7 as a, i::hugeint as b, i * 0.5 as c, nullif(i % 3, 0)::varchar as d,
        null as e, 'a'::enum('a') as f, i > 5 as g from range(30000) as t (i)""",
]


@pytest.mark.parametrize("format", ["table", "csv", "json"])
@pytest.mark.parametrize("query", QUERIES)
def test_the_same_bytes_as_a_frame(query, format, capsysbinary):
    assert few_rows.can_hold(duckdb.sql(query).types)
    Output(format).write(duckdb.sql(query).pl())
    from_a_frame = capsysbinary.readouterr().out
    Output(format).write(statements.results(query, None, lightly=True))
    assert capsysbinary.readouterr().out.splitlines(True) == from_a_frame.splitlines(True)


@pytest.mark.parametrize("value", ["1::float", "[1]", "['a'::enum('a')]", "today()", "'a'::blob"])
def test_other_types_are_left_to_polars(value):
    assert not few_rows.can_hold(duckdb.sql(f"select {value}").types)


def test_nothing_slow_is_imported():
    script = """
import sys
from pokertables.files import few_rows, output
output.Output("csv").write([few_rows.FewRows(["n"], ["INTEGER"], [(1,)])])
assert not {"polars", "numpy", "pyarrow"} & set(sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script]) == b"n\n1\n"
