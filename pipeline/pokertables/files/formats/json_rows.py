"""JSON: a row a line, or one document that holds the rows. Polars reads both as lines."""

import json
import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import Any

import polars as pl

from pokertables.cards.games import HOLDEM
from pokertables.errors import PokerError
from pokertables.files import header
from pokertables.files.clues import contents
from pokertables.files.encoding import decoded
from pokertables.files.source import SAMPLE_ROWS, Batch, Source, numbered, whole_lines
from pokertables.progress import say

_COMMENTS = re.compile(r"(?m)^[ \t]*(?:#|//|```).*")
# A flat list a line, such as ["Ah", "Kh"], is only cards in brackets.
_OPENING = (
    r'(?:\[\s*)*\{\s*"[^"\n]*"\s*:|\[\s*\[\s*["\d\[\]]|\[\s*\n\s*"|\[\s*"(?:[^"\s]{2,3} ?){5,}"'
)
_OBJECT_LINE = r'(?m)^\{\s*"[^"\n]+"\s*:.*\}\s*$'
_NOT_A_FLOAT = r'"[^"]*"\s*:[\s\[]*(?:true|false|-?\d{16,}\s*[,}\]])'
"""A key with a value that would change if its column were of floats."""


def is_json(opening: str) -> bool:
    """Even below a title: as CSV, such lines would be cut through their cards."""
    text = _uncommented(opening)
    return bool(re.match(_OPENING, text) or re.search(_OBJECT_LINE, text))


def read(source: Source) -> Iterator[Batch]:
    first, _, rest = _uncommented(source.opening).partition("\n")
    is_whole_row = first.rstrip().endswith(("}", "]")) and rest.lstrip()[:1] not in ",]}"
    if is_whole_row or first[0] not in "[{":
        file = source.spooled(piece.encode() for piece in source.text())

        def lines() -> Iterator[Batch]:
            file.seek(0)
            for line, text in whole_lines(decoded(file, source.name, "utf-8"), source.name):
                yield _lines_of(text, line, source.name)

        return _parsed(lines, source.name)
    values = _loaded(_COMMENTS.sub("", "".join(source.text())), source.name, 1)
    try:
        rows = _headed(_rows_in(values[0], source.name) if len(values) == 1 else values)
    except RecursionError as error:
        raise PokerError(f"{source.name} is nested too deeply") from error
    texts = pl.Series(map(_as_line, rows), dtype=pl.String).to_frame()
    return _parsed(lambda: numbered([texts]), source.name)


def _uncommented(opening: str) -> str:
    return _COMMENTS.sub("", opening[:200_000]).strip()


def _loaded(text: str, name: str, first_line: int) -> list[Any]:
    """The values one after another, as jq prints them, and without the NaN that Python writes."""
    decoder, values, end = json.JSONDecoder(parse_constant=lambda _: None), [], 0
    try:
        while start := re.compile(r"\S").search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        cause = getattr(error, "msg", error)
        raise PokerError(f"{name}, line {line}: not JSON: {cause}") from error
    return values


def _rows_in(document: Any, name: str) -> list[Any]:
    """An object is one row, unless all its cards are in one list of hands, or are its keys."""
    outer, inner, keys = document, document, list[str]()
    while isinstance(inner, dict):
        if inner and all(len(contents(key).faces) > 2 for key in list(inner)[:SAMPLE_ROWS]):
            return [{"cards": key, "value": value} for key, value in inner.items()]
        holding = [key for key, value in inner.items() if _count_cards(value)]
        holding = holding or [key for key, value in inner.items() if isinstance(value, list | dict)]
        if len(holding) != 1:
            break
        outer, inner, keys = inner, inner[holding[0]], keys + holding
    if not keys or not isinstance(inner, list):
        return document if isinstance(document, list) else [document]
    most = max(map(_count_cards, inner[:SAMPLE_ROWS]), default=0)
    is_nested = all(isinstance(row, list | dict) for row in inner)
    if most <= max(HOLDEM.hole_sizes) and (most or not is_nested):
        return [document]
    is_by_column = all(isinstance(v, list) and len(v) == len(inner) for v in outer.values())
    if is_by_column and len(outer) > 1 and not is_nested:
        return [dict(zip(outer, row, strict=True)) for row in zip(*outer.values(), strict=True)]
    say(f"{name}: reading the rows under {'.'.join(keys)}.")
    return inner


def _count_cards(value: Any) -> int:
    if isinstance(value, dict):
        is_card = any(key.lower() in ("suit", "s") for key in value)
        return 1 if is_card else _count_cards(list(value.values()))
    if isinstance(value, list):
        return sum(map(_count_cards, value[:SAMPLE_ROWS]))
    return len(contents(value).faces) if isinstance(value, str) and contents(value).is_cards else 0


def _headed(rows: list[Any]) -> list[Any]:
    """Arrays under an array of headings become objects."""
    if not rows or not all(isinstance(row, list) and len(row) <= len(rows[0]) for row in rows):
        return rows
    grid = [[c if isinstance(c, str) else json.dumps(c) for c in row] for row in rows[:SAMPLE_ROWS]]
    found = header.find(grid)
    if not found or found.row != 0 or grid[0] != rows[0]:
        return rows
    return [dict(zip(found.names, row, strict=False)) for row in rows[1:]]


def _as_line(row: Any) -> str:
    if not isinstance(row, dict):
        cells = row if isinstance(row, list) else [row]
        row = {f"column{number}": cell for number, cell in enumerate(cells, 1)}
    return json.dumps(row)


def _lines_of(text: str, first_line: int, name: str) -> Batch:
    """Each row as an object in strict JSON, which is all that Polars takes."""
    lines = pl.Series([text]).str.split("\n").explode().str.strip_chars()
    kept = (~lines.str.contains("^(?:$|#|//|```)")).arg_true()
    texts, numbers = lines[kept], kept + first_line
    others = texts.str.contains(r"^[^{]|[^}]$|NaN|Infinity").arg_true()
    values = [_one_row(texts[row], name, numbers[row]) for row in others]
    if values:
        texts.scatter(others, list(map(_as_line, values)))
    return Batch(texts.to_frame(), numbers, "line")


def _one_row(text: str, name: str, line: int) -> Any:
    value, *more = _loaded(text, name, line)
    if more or not isinstance(value, dict | list | str):
        raise PokerError(f"{name}, line {line}: not JSON with a row a line")
    return value


def _parsed(lines: Callable[[], Iterable[Batch]], name: str) -> Iterator[Batch]:
    """A first pass finds every key and its type, since one may appear only at the end."""
    shapes, exact = [], set[str]()
    for batch in lines():
        with _naming_the_line(batch, name) as data:
            schema = pl.scan_ndjson(data, infer_schema_length=None).collect_schema()
        shapes.append(schema.to_frame())
        found = batch.rows.to_series().str.extract_all(_NOT_A_FLOAT).explode().drop_nulls()
        exact.update(found.str.replace(r"\d+\s*.$", "0").unique())
    try:
        schema = pl.concat(shapes, how="diagonal_relaxed").schema
    except pl.exceptions.PolarsError as error:
        raise PokerError(f"{name}: a key changes its type between rows: {error}") from error
    # Each such key, and whether its value was true or false.
    keys = {(json.JSONDecoder().raw_decode(text)[0], text.endswith("e")) for text in exact}
    keys -= {(key, True) for key in _boolean_keys("", pl.Struct(schema))}  # A namesake's values.
    schema = pl.Schema({key: _exact_type(key, dtype, keys) for key, dtype in schema.items()})
    for batch in lines():
        with _naming_the_line(batch, name) as data:
            rows = pl.read_ndjson(data, schema=schema)
            if rows.height > max(batch.rows.height, 1):
                raise pl.exceptions.ShapeError("a line has several rows")
        yield Batch(rows[: batch.rows.height], batch.numbers, batch.unit)


def _boolean_keys(key: str, dtype: Any) -> list[str]:
    if isinstance(dtype, pl.Struct):
        return [each for f in dtype.fields for each in _boolean_keys(f.name, f.dtype)]
    if isinstance(dtype, pl.List):
        return _boolean_keys(key, dtype.inner)
    return [key] * (dtype == pl.Boolean)


def _exact_type(key: str, dtype: Any, keys: set[tuple[str, bool]]) -> Any:
    """Text for numbers mixed with true or false, and for fractions mixed with long integers."""
    if isinstance(dtype, pl.Struct):
        return pl.Struct({f.name: _exact_type(f.name, f.dtype, keys) for f in dtype.fields})
    if isinstance(dtype, pl.List):
        return pl.List(_exact_type(key, dtype.inner, keys))
    is_mixed = (dtype.is_numeric() and (key, True) in keys) or (
        dtype.is_float() and (key, False) in keys
    )
    return pl.String() if is_mixed else dtype


@contextmanager
def _naming_the_line(batch: Batch, name: str) -> Iterator[bytes]:
    """Gives the batch's lines to be parsed. Polars does not say which one is at fault."""
    texts = batch.rows.to_series()
    try:
        yield texts.str.join("\n").item().encode() or b"{}"
    except pl.exceptions.PolarsError as error:
        for text, line in zip(texts, batch.numbers, strict=True):
            _one_row(text, name, line)
        raise PokerError(f"{name} cannot be read as rows of JSON: {error}") from error
