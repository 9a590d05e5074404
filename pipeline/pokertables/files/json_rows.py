"""JSON lines, and a JSON list of row objects."""

import json
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from pokertables.errors import PokerError
from pokertables.files import lines
from pokertables.files.source import Batch, numbered, slices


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
    texts = batch.rows.to_series()
    try:
        rows = pl.read_ndjson(
            texts.str.join("\n").item().encode(), schema=schema, infer_schema_length=None
        )
        if rows.height == len(texts):
            return rows
        cause = "it does not have one object a line"
    except pl.exceptions.PolarsError as error:
        cause = str(error).splitlines()[0]
    for number, text in zip(batch.numbers, texts, strict=True):
        try:
            if not isinstance(json.loads(text), dict):
                raise PokerError(f"{name}, line {number}: not a JSON object")
        except (json.JSONDecodeError, RecursionError) as error:
            raise PokerError(
                f"{name}, line {number}: not JSON: {getattr(error, 'msg', error)}"
            ) from error
    raise PokerError(f"{name} cannot be read as JSON lines: {cause}")
