"""Print a small result of DuckDB's without Polars, whose import takes longer than most queries."""

import json
import math
import re
import warnings
from collections.abc import Iterable, Iterator
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

from pokertables.files import printing

if TYPE_CHECKING:
    import duckdb
    import polars as pl

MOST_ROWS = 10_000
_ROWS_AT_A_TIME = 100_000
_NUMBER = re.compile(r"U?(TINY|SMALL|BIG)INT|U?INTEGER|HUGEINT|DOUBLE|DECIMAL\([\d,]+\)")
_WORD = re.compile(r'VARCHAR|BOOLEAN|"NULL"|ENUM\(.*\)')


class FewRows(NamedTuple):
    """A whole result as Python's values. It prints byte for byte as the same frame would."""

    names: list[str]
    types: list[str]
    rows: list[tuple[Any, ...]]

    def text(self, kind: str) -> Iterable[bytes]:
        if kind == "json":
            keys = [f"{_json(name)}:" for name in self.names]
            pairs = (",".join(map(str.__add__, keys, map(_json, row))) for row in self.rows)
            return printing.json_list(["".join(f"{{{each}}}\n" for each in pairs).encode()])
        if kind == "csv":
            lines = (",".join(map(_csv, row)) + "\n" for row in [self.names, *self.rows] if row)
            return ["".join(lines).encode()]
        columns = [
            printing.Column(name, [_text(row[n]) for row in self.rows], bool(_NUMBER.match(type_)))
            for n, (name, type_) in enumerate(zip(self.names, self.types, strict=True))
        ]
        return printing.table([columns])


def can_hold(types: Iterable[object]) -> bool:
    """Whether FewRows can print columns of these DuckDB types."""
    return all(_NUMBER.fullmatch(name) or _WORD.fullmatch(name) for name in map(str, types))


def batches(
    cursor: "duckdb.DuckDBPyConnection", names: list[str]
) -> "Iterator[FewRows | pl.DataFrame]":
    """The result of the query just executed: one FewRows if it is small, else frames."""
    types = [str(column[1]) for column in cursor.description]
    rows = cursor.fetchmany(MOST_ROWS + 1)
    if len(rows) <= MOST_ROWS:
        yield FewRows(names, types, rows)
        return
    import polars as pl

    with warnings.catch_warnings(action="ignore"):  # DuckDB warns of an extra copy.
        reader: Any = cursor.to_arrow_reader(_ROWS_AT_A_TIME)
    schema = pl.DataFrame(reader.schema.empty_table().rename_columns(names)).schema
    head = pl.DataFrame(rows, schema, orient="row")
    rest = (pl.DataFrame(batch.rename_columns(names)) for batch in reader)
    yield pl.concat([head, next(rest, head.clear())])  # A table's widths come from this batch.
    yield from rest


def _text(value: object) -> str:
    """Spell a value as Polars does."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        is_plain = 1e-5 <= abs(value) < 1e16 or value == 0
        return format(Decimal(repr(value)), "f" if is_plain else "e").replace("Infinity", "inf")
    return "" if value is None else format(value, "f" if isinstance(value, Decimal) else "")


def _csv(value: object) -> str:
    """A cell of CSV. Python's csv module would write empty text as it writes a null."""
    text = _text(value)
    return (
        '"' + text.replace('"', '""') + '"' if value == "" or re.search('[,"\r\n]', text) else text
    )


def _json(value: object) -> str:
    if isinstance(value, Decimal):
        value = float(value) if value.as_tuple().exponent else int(value)
    if isinstance(value, float):
        return _text(value) if math.isfinite(value) else "null"
    return json.dumps(value, ensure_ascii=False)
