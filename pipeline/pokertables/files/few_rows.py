"""Print a small result of DuckDB's without Polars, whose import takes longer than most queries."""

import json
import math
import re
from collections.abc import Iterable
from decimal import Decimal
from typing import Any, NamedTuple

MOST_ROWS = 10_000
CONTROL = r"[\x00-\x1f\x7f-\x9f]"
"""Characters with which users' text could steer the terminal. A table blanks them out."""
MOST_WIDTH = 120
"""A longer cell sticks out of its column, so that it does not lengthen every other row."""
_NUMBER = re.compile(r"U?(TINY|SMALL|BIG)INT|U?INTEGER|HUGEINT|DOUBLE|DECIMAL\([\d,]+\)")
_WORD = re.compile(r'VARCHAR|BOOLEAN|"NULL"|ENUM\(.*\)')


class FewRows(NamedTuple):
    """A whole result as Python's values. It prints byte for byte as the same frame would."""

    names: list[str]
    types: list[str]
    rows: list[tuple[Any, ...]]

    def text(self, kind: str) -> str:
        if kind == "json":
            keys = [f"{_json(name)}:" for name in self.names]
            pairs = (",".join(map(str.__add__, keys, map(_json, row))) for row in self.rows)
            return "[\n{" + "},\n{".join(pairs) + "}\n]\n" if self.rows else "[]\n"
        rows = [self.names, *self.rows]
        if kind == "csv":
            return "".join(",".join(map(_csv, row)) + "\n" for row in rows if row)
        columns = map(_aligned, zip(*rows, strict=True), self.types)
        return "".join("  ".join(line).rstrip(" ") + "\n" for line in zip(*columns, strict=True))


def can_hold(types: Iterable[object]) -> bool:
    """Whether FewRows can print columns of these DuckDB types."""
    return all(_NUMBER.fullmatch(name) or _WORD.fullmatch(name) for name in map(str, types))


def _text(value: object) -> str:
    """Spell a value as Polars does."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, float):
        is_plain = 1e-5 <= abs(value) < 1e16 or value == 0
        return format(Decimal(repr(value)), "f" if is_plain else "e").replace("Infinity", "inf")
    return "" if value is None else format(value, "f" if isinstance(value, Decimal) else "")


def _aligned(column: Iterable[object], type_: str) -> list[str]:
    """A column of a table, with a rule under its name."""
    name, *cells = (re.sub(CONTROL, " ", _text(value)) for value in column)
    width = min(max(map(len, [name, *cells])), MOST_WIDTH)
    pad = str.rjust if _NUMBER.match(type_) else str.ljust
    return [pad(cell, width) for cell in (name, "-" * width, *cells)]


def _csv(value: object) -> str:
    """A cell of CSV. Python's csv module would write empty text as it writes a null."""
    text = _text(value)
    needs_quotes = value == "" or re.search('[,"\r\n]', text)
    return '"' + text.replace('"', '""') + '"' if needs_quotes else text


def _json(value: object) -> str:
    if isinstance(value, Decimal):
        value = float(value) if value.as_tuple().exponent else int(value)
    if isinstance(value, float):
        return _text(value) if math.isfinite(value) else "null"
    return json.dumps(value, ensure_ascii=False)
