"""Read JSON: a row a line, or one document that holds the rows. Polars parses both as lines."""

import json
import re
import tempfile
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import IO, Any

import polars as pl

from pokertables.cards.games import HOLDEM
from pokertables.errors import PokerError
from pokertables.files.clues import contents, street_of
from pokertables.files.encoding import decoded
from pokertables.files.source import SAMPLE_ROWS, Batch, numbered, whole_lines
from pokertables.progress import say

_HOLE_CARDS = max(HOLDEM.hole_sizes)
_COMMENTS = re.compile(r"(?m)^[ \t]*(?:#|//|```).*")
# A flat list a line, such as ["Ah", "Kh"], is only cards in brackets.
_OPENING = (
    r'(?:\[\s*)*\{\s*"[^"\n]*"\s*:|\[\s*\[\s*["\d\[\]]|\[\s*\n\s*"|\[\s*"(?:[^"\s]{2,3} ?){5,}"'
)
_OBJECT_LINE = r'(?m)^\{\s*"[^"\n]+"\s*:.*\}\s*$'
_NOT_A_FLOAT = r'"[^"]*"\s*:[\s\[]*(?:true|false|-?\d{16,}\s*[,}\]])'
"""A key with a value that would change if its column were of floats."""


def is_json(opening: str) -> bool:
    """Whether the text is JSON, even below a title: as CSV, it would be cut through its cards."""
    text = _uncommented(opening)
    return bool(re.match(_OPENING, text) or re.search(_OBJECT_LINE, text))


def read(opening: str, rest: Iterable[str], name: str) -> Iterator[Batch]:
    first, _, below = _uncommented(opening).partition("\n")
    is_whole_row = first.rstrip().endswith(("}", "]")) and below.lstrip()[:1] not in ",]}"
    if is_whole_row or first[0] not in "[{":
        with tempfile.TemporaryFile() as file:  # It is read twice.
            file.writelines(map(str.encode, chain([opening], rest)))
            yield from _parsed(lambda: _lines_of(file, name), name)
        return
    document = _loaded(_COMMENTS.sub("", "".join([opening, *rest])), name, 1)
    rows = _rows_in(document, name) if isinstance(document, dict) else document
    texts = pl.Series(map(_as_line, rows), dtype=pl.String).to_frame()
    yield from _parsed(lambda: numbered([texts]), name)


def _uncommented(opening: str) -> str:
    return _COMMENTS.sub("", opening[:200_000]).strip()


def _loaded(text: str, name: str, first_line: int) -> Any:
    """Parse JSON, with the NaN that Python writes as null."""
    try:
        return json.loads(text, parse_constant=lambda _: None)
    except ValueError as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        cause = getattr(error, "msg", error)
        raise PokerError(f"{name}, line {line}: not JSON: {cause}") from error


def _rows_in(document: dict[str, Any], name: str) -> list[Any]:
    """The rows of an object: in its columns, its keys or a list within it. Or it is one row."""
    inner: Any = document
    keys: list[str] = []
    while isinstance(inner, dict) and inner:
        if all(len(contents(key).faces) > 2 for key in list(inner)[:SAMPLE_ROWS]):
            return [{"cards": key, "value": value} for key, value in inner.items()]
        if rows := _rows_of_columns(inner):
            return rows
        holding = [key for key, value in inner.items() if _count_cards(value)]
        holding = holding or [key for key, value in inner.items() if isinstance(value, list | dict)]
        if len(holding) != 1:
            break
        inner, keys = inner[holding[0]], keys + holding
    if not isinstance(inner, list):
        return [document]
    most = max(map(_count_cards, inner[:SAMPLE_ROWS]), default=0)
    if most <= _HOLE_CARDS and (most or not all(isinstance(row, list | dict) for row in inner)):
        return [document]
    say(f"{name}: reading the rows under {'.'.join(keys)}.")
    return inner


def _rows_of_columns(table: dict[str, Any]) -> list[Any]:
    """The rows of a frame that was saved by column: as lists, or by row number as pandas does."""
    first, *_ = columns = list(table.values())
    if not all(type(c) is type(first) and isinstance(c, list | dict) for c in columns):
        return []
    if isinstance(first, dict):
        if not all(map(str.isdecimal, first)) or any(c.keys() != first.keys() for c in columns):
            return []
        index = {} if list(first) == list(map(str, range(len(first)))) else {"index": list(first)}
        table = index | {key: [column[row] for row in first] for key, column in table.items()}
    else:  # One deal has lists too, of its players or of single cards.
        most = {key: max(map(_count_cards, c[:SAMPLE_ROWS]), default=0) for key, c in table.items()}
        has_singles = any(count == 1 and street_of(key) < 2 for key, count in most.items())
        is_deal = has_singles or sum(most.values()) <= _HOLE_CARDS
        if is_deal or len(table) < 2 or any(len(column) != len(first) for column in columns):
            return []
    return [dict(zip(table, row, strict=True)) for row in zip(*table.values(), strict=True)]


def _count_cards(value: Any) -> int:
    if isinstance(value, dict):
        is_card = any(key.lower() in ("suit", "s") for key in value)
        return 1 if is_card else _count_cards(list(value.values()))
    if isinstance(value, list):
        return sum(map(_count_cards, value[:SAMPLE_ROWS]))
    return len(contents(value).faces) if isinstance(value, str) and contents(value).is_cards else 0


def _as_line(row: Any) -> str:
    if not isinstance(row, dict):
        cells = row if isinstance(row, list) else [row]
        row = {f"column{number}": cell for number, cell in enumerate(cells, 1)}
    return json.dumps(row)


def _lines_of(file: IO[bytes], name: str) -> Iterator[Batch]:
    """Rewrite each line as an object in strict JSON, which is all that Polars takes."""
    file.seek(0)
    for first_line, text in whole_lines(decoded(file, name, "utf-8"), name):
        lines = pl.Series([text]).str.split("\n").explode().str.strip_chars()
        kept = (~lines.str.contains("^(?:$|#|//|```)")).arg_true()
        texts, numbers = lines[kept], kept + first_line
        others = texts.str.contains(r"^[^{]|[^}]$|NaN|Infinity").arg_true()
        if objects := [_as_line(_loaded(texts[row], name, numbers[row])) for row in others]:
            texts.scatter(others, objects)
        yield Batch(texts.to_frame(), numbers, "line")


def _parsed(lines: Callable[[], Iterable[Batch]], name: str) -> Iterator[Batch]:
    """Parse the lines, after a pass to find every key and its type: one may come late."""
    shapes, exact = [], set[str]()
    for batch in lines():
        shapes.append(_frame_of(batch, name, None))
        found = batch.rows.to_series().str.extract_all(_NOT_A_FLOAT).explode().drop_nulls()
        exact.update(found.str.replace(r"\d+\s*.$", "0").unique())
    try:
        schema = pl.concat(shapes, how="diagonal_relaxed").schema
    except pl.exceptions.PolarsError as error:
        raise PokerError(f"{name}: a key changes its type between rows: {error}") from error
    # Each such key, and whether its value was true or false.
    keys = {(json.JSONDecoder().raw_decode(text)[0], text.endswith("e")) for text in exact}
    schema = pl.Schema({key: _exact_type(key, dtype, keys) for key, dtype in schema.items()})
    for batch in lines():
        yield Batch(_frame_of(batch, name, schema), batch.numbers, batch.unit)


def _exact_type(key: str, dtype: Any, keys: set[tuple[str, bool]]) -> Any:
    """A type that changes no value: text for numbers beside true, or fractions beside long ids."""
    if isinstance(dtype, pl.Struct):
        return pl.Struct({f.name: _exact_type(f.name, f.dtype, keys) for f in dtype.fields})
    if isinstance(dtype, pl.List):
        return pl.List(_exact_type(key, dtype.inner, keys))
    is_mixed = (dtype.is_numeric() and (key, True) in keys) or (
        dtype.is_float() and (key, False) in keys
    )
    return pl.String() if is_mixed else dtype


def _frame_of(lines: Batch, name: str, schema: pl.Schema | None) -> pl.DataFrame:
    """The lines' rows; or with no `schema`, only their keys and types."""
    texts = lines.rows.to_series()
    data = texts.str.join("\n").item().encode() or b"{}"
    try:
        if schema is None:
            return pl.scan_ndjson(data, infer_schema_length=None).collect_schema().to_frame()
        if (rows := pl.read_ndjson(data, schema=schema)).height > max(len(texts), 1):
            raise pl.exceptions.ShapeError("a line has several rows")
    except pl.exceptions.PolarsError:  # Polars does not name the line at fault.
        for text, line in zip(texts, lines.numbers, strict=True):
            _loaded(text, name, line)
        raise
    return rows[: len(texts)]
