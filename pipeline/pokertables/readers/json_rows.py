"""JSON lines, and a JSON list of row objects."""

import contextlib
import json
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from pokertables.errors import PokerError
from pokertables.readers import lines
from pokertables.readers.source import Batch, numbered, slices


def read_list(path: Path, name: str) -> Iterator[Batch]:
    try:
        rows = pl.read_json(path.read_bytes(), infer_schema_length=None)
    except (pl.exceptions.PolarsError, TypeError) as error:
        raise PokerError(f"{name} is not a JSON list of row objects: {error}") from error
    return numbered(slices(rows))


def read_lines(path: Path, name: str) -> Iterator[Batch]:
    """`path` is UTF-8. A first pass finds every key, since one may appear only at the end."""
    shapes = [_parse(batch, name, None).clear() for batch in _line_batches(path, name)]
    try:
        schema = pl.concat(shapes, how="diagonal_relaxed").schema
    except pl.exceptions.PolarsError as error:
        raise PokerError(f"{name}: a key changes its type between lines: {error}") from error
    for batch in _line_batches(path, name):
        yield Batch(_parse(batch, name, schema), batch.numbers, "line")


def _line_batches(path: Path, name: str) -> Iterator[Batch]:
    before = 0
    with path.open("rb") as file:
        for block in lines.blocks(file, name, "utf-8"):
            texts = pl.Series("Line", lines.split_lines(block)).str.strip_chars()
            if (kept := texts != "").any():
                yield Batch(texts.filter(kept).to_frame(), kept.arg_true() + before + 1)
            before += len(texts)


def _parse(batch: Batch, name: str, schema: pl.Schema | None) -> pl.DataFrame:
    def parsed(texts: pl.Series) -> pl.DataFrame:
        data = texts.str.join("\n").item().encode()
        return pl.read_ndjson(data, schema=schema, infer_schema_length=None)

    texts = batch.rows.to_series()
    with contextlib.suppress(pl.exceptions.PolarsError):
        if (rows := parsed(texts)).height == len(texts):
            return rows
    places = (f"{name}, line {number}" for number in batch.numbers)
    try:
        return parsed(pl.Series(map(_strict, texts, places)))
    except pl.exceptions.PolarsError as error:
        raise PokerError(f"{name} cannot be read as JSON lines: {error}") from error


def _strict(text: str, place: str) -> str:
    """The line without the NaN that Python writes; or an error that says where it is wrong."""
    try:
        row = json.loads(text, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        raise PokerError(
            f"{place}: not JSON with an object a line: {getattr(error, 'msg', error)}"
        ) from error
    if not isinstance(row, dict):
        raise PokerError(f"{place}: not a JSON object")
    return json.dumps(row)
