"""JSON: a row a line, or one document that holds the rows."""

import contextlib
import json
import re
from collections.abc import Iterator
from typing import IO, Any

import polars as pl

from pokertables.cards.games import HOLDEM
from pokertables.errors import PokerError
from pokertables.files import lines
from pokertables.files.columns.card_like import look
from pokertables.files.encoding import decoded
from pokertables.files.header import find_start
from pokertables.files.source import SAMPLE_ROWS, Batch, Source, numbered, slices
from pokertables.progress import say

_COMMENTS = re.compile(rf"(?m)^[ \t]*{lines.COMMENT}(?:(?<!\n).*)?")
# A flat list a line, such as ["Ah", "Kh"], is only cards in brackets.
_JSON = re.compile(
    r'(?:\[\s*)*\{\s*"[^"\n]*"\s*:|\[\s*\[\s*["\d\[\]]|\[\s*\n\s*"|\[\s*"(?:[^"\s]{2,3} ?){5,}"'
)
_NOT_SPACE = re.compile(r"\S")
_OBJECT_LINE = re.compile(r'(?m)^\{\s*"[^"\n]+"\s*:.*\}\s*$')


def _opening(source: Source) -> str:
    return _COMMENTS.sub("", source.opening[:200_000]).strip()


def recognises(source: Source) -> bool:
    """Even below a title: as CSV, such lines would be cut through their cards."""
    return bool(_JSON.match(_opening(source)) or _OBJECT_LINE.search(_opening(source)))


def read(source: Source) -> Iterator[Batch]:
    first, _, rest = _opening(source).replace("\r", "\n").partition("\n")
    is_whole_row = first.rstrip().endswith(("}", "]")) and rest.lstrip()[:1] not in ",]}"
    if is_whole_row or first[0] not in "[{":
        return _read_lines(source.spooled(piece.encode() for piece in source.text()), source.name)
    return _read_document("".join(source.text()), source.name)


def _read_document(text: str, name: str) -> Iterator[Batch]:
    values = _loaded(_COMMENTS.sub("", text), name, 1)
    try:
        rows = _rows_in(values[0], name) if len(values) == 1 else values
    except RecursionError as error:
        raise PokerError(f"{name} is nested too deeply") from error
    if all(isinstance(row, list) for row in rows):
        grid = [
            [c if c is None or isinstance(c, str) else json.dumps(c) for c in row]
            for row in rows[:SAMPLE_ROWS]
        ]
        header = grid[0] if grid and any(grid) and find_start(grid).header == 0 else None
        is_headed = (
            header
            and all(isinstance(cell, str) for cell in rows[0])
            and len(set(header)) == len(header)
        )
        if is_headed and all(len(row) <= len(rows[0]) for row in rows):
            rows = [dict(zip(rows[0], row, strict=False)) for row in rows[1:]]
    try:
        frame = pl.read_json(
            json.dumps(list(map(_as_object, rows))).encode(), infer_schema_length=None
        )
    except (pl.exceptions.PolarsError, TypeError) as error:
        raise PokerError(f"{name} is not a JSON list of rows: {error}") from error
    return numbered(slices(frame))


def _rows_in(document: Any, name: str) -> list[Any]:
    """An object is one row, unless all its cards are in one list of hands."""
    inner, keys = document, list[str]()
    while isinstance(inner, dict):
        outer = inner
        holding = [key for key, value in inner.items() if _cards_in(value)]
        holding = holding or [key for key, value in inner.items() if isinstance(value, list | dict)]
        if len(holding) != 1:
            break
        inner, keys = inner[holding[0]], keys + holding
    if not keys or not isinstance(inner, list):
        return document if isinstance(document, list) else [document]
    most = max(map(_cards_in, inner[:SAMPLE_ROWS]), default=0)
    if most > max(HOLDEM.hole_sizes) or (
        not most and all(isinstance(row, list | dict) for row in inner)
    ):
        if (
            len(outer) > 1
            and all(isinstance(v, list) and len(v) == len(inner) for v in outer.values())
            and all(isinstance(row, str) for row in inner)
        ):
            return [dict(zip(outer, row, strict=True)) for row in zip(*outer.values(), strict=True)]
        say(f"{name}: reading the rows under {'.'.join(keys)}.")
        return inner
    return [document]


def _cards_in(value: Any) -> int:
    if isinstance(value, dict):
        is_card = any(key.lower() in ("suit", "s") for key in value)
        return is_card + _cards_in(list(value.values()) * (not is_card))
    if isinstance(value, list):
        return sum(map(_cards_in, value[:SAMPLE_ROWS]))
    return len(look(value).faces) if isinstance(value, str) and look(value).is_cards else 0


def _as_object(row: Any) -> dict[str, Any]:
    if isinstance(row, dict):
        return row
    return {f"column{n}": cell for n, cell in enumerate(row if isinstance(row, list) else [row], 1)}


def _loaded(text: str, name: str, first_line: int) -> list[Any]:
    """The values one after another, as jq prints them, and without the NaN that Python writes."""
    decoder, values, end = json.JSONDecoder(parse_constant=lambda _: None), [], 0
    try:
        while start := _NOT_SPACE.search(text, end):
            value, end = decoder.raw_decode(text, start.start())
            values.append(value)
    except (ValueError, RecursionError) as error:
        line = first_line + getattr(error, "lineno", 1) - 1
        cause = getattr(error, "msg", error)
        raise PokerError(f"{name}, line {line}: not JSON: {cause}") from error
    return values


def _read_lines(file: IO[bytes], name: str) -> Iterator[Batch]:
    """A first pass finds every key, since one may appear only at the end."""
    shapes = [_parse(batch, name, None).clear() for batch in _line_batches(file, name)]
    try:
        schema = pl.concat(shapes, how="diagonal_relaxed").schema
    except pl.exceptions.PolarsError as error:
        raise PokerError(f"{name}: a key changes its type between lines: {error}") from error
    for batch in _line_batches(file, name):
        yield Batch(_parse(batch, name, schema), batch.numbers, "line")


def _line_batches(file: IO[bytes], name: str) -> Iterator[Batch]:
    file.seek(0)
    for block in lines.blocks(decoded(file, name, "utf-8"), name):
        texts = block.lines.str.strip_chars()
        if (kept := ~texts.str.contains(f"^(?:$|{lines.COMMENT})")).any():
            yield Batch(texts.filter(kept).to_frame(), kept.arg_true() + block.first)


def _parse(batch: Batch, name: str, schema: pl.Schema | None) -> pl.DataFrame:
    def parsed(texts: pl.Series) -> pl.DataFrame:
        data = texts.str.join("\n").item().encode()
        return pl.read_ndjson(data, schema=schema, infer_schema_length=None)

    def strict(text: str, line: int) -> str:
        value, *more = _loaded(text, name, line)
        if more or not isinstance(value, dict | list | str):
            raise PokerError(f"{name}, line {line}: not JSON with a row a line")
        return json.dumps(_as_object(value))

    texts = batch.rows.to_series()
    with contextlib.suppress(pl.exceptions.PolarsError):
        if texts.str.starts_with("{").all() and (rows := parsed(texts)).height == len(texts):
            return rows
    try:
        return parsed(pl.Series(map(strict, texts, batch.numbers)))
    except pl.exceptions.PolarsError as error:
        raise PokerError(f"{name} cannot be read as JSON lines: {error}") from error
