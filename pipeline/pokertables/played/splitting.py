"""From a file's characters to its hands' texts: first to blocks of whole hands, then in bulk."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import polars as pl

from pokertables.errors import PokerError
from pokertables.parallel import spans
from pokertables.played import formats, texts
from pokertables.played.formats.format import MOST_HAND_CHARACTERS, Format

_BLOCK_CHARACTERS = 2**23
"""A file up to this size is read whole, so its hands can tell its format about each other."""
_GROUPS = 12
"""Blocks are cut a group at a time, which uses the same memory again. Fresh memory is slow."""


class Block(NamedTuple):
    """Whole hands of one file."""

    File: str
    Line: int
    Text: str
    Head: str
    format: Format | None
    """None if the file holds no hands."""


def blocks(name: str, pieces: Iterable[str]) -> Iterator[Block]:
    """Cut a file's text between hands, into blocks of bounded size."""
    first: Block | None = None
    line, text = 1, ""
    try:
        for piece in pieces:
            if len(text := text + piece.replace("\0", "")) > _BLOCK_CHARACTERS:
                first = first or _first_block(name, text)
                cut = _place_to_cut(text, first.format or _PLAIN)
                yield first._replace(Line=line, Text=text[:cut])
                line, text = line + text.count("\n", 0, cut), text[cut:]
    except (PokerError, EOFError):  # A file that is still being written may end anywhere.
        if text:
            yield (first or _first_block(name, text))._replace(Line=line, Text=text)
        raise
    yield (first or _first_block(name, text))._replace(Line=line, Text=text)


def _first_block(name: str, text: str) -> Block:
    format = _WITH_FACTS if text.startswith(texts.FACTS) else formats.recognised(text)
    is_plain = format and not format.mark
    return Block(name, 1, "", text[: formats.HEAD_CHARACTERS], _PLAIN if is_plain else format)


def _place_to_cut(text: str, format: Format) -> int:
    start, tail = re.compile(format.start), len(text) - MOST_HAND_CHARACTERS
    if found := start.search(text, tail) or start.search(text, len(text) // 2):
        return found.start()
    return max(text.rfind("\n") + 1, tail)  # The last hand is too long however it is cut.


def split(given: list[Block]) -> pl.DataFrame:
    """Split blocks into texts. One that is too long is cut short, just past the limit."""
    found, text = [], pl.col("Text")
    for format in {block.format.name: block.format for block in given if block.format}.values():
        own = [block for block in given if block.format is format]
        groups = spans(len(own), len(own) // _GROUPS + 1)
        pieces = pl.concat(_pieces(own[group], format) for group in groups)
        rows = texts.in_schema(format.gather(pieces) if format.gather else pieces.filter("IsStart"))
        name = format.name if format.name in formats.FORMATS else None
        found.append(rows.with_columns(pl.col("Format").fill_null(pl.lit(name, pl.String))))
    rows = pl.concat(found).with_columns(text.str.strip_chars_end())
    if (rows["Text"].str.len_bytes() > MOST_HAND_CHARACTERS).any():
        return rows.with_columns(text.str.head(formats.most_characters(text) + 1))
    return rows


def _pieces(given: list[Block], format: Format) -> pl.DataFrame:
    """The blocks, cut wherever a text starts."""
    text, lines = pl.col("Text"), pl.col("Lines")
    marked = text.str.replace_all(format.start, "\0$0")
    columns = {"File": pl.String, "Line": pl.Int64, "Text": pl.String, "Head": pl.String}
    return (
        pl.DataFrame({name: [getattr(block, name) for block in given] for name in columns}, columns)
        .with_row_index("Block")
        .with_columns(marked.str.split("\0"))
        .explode("Text")
        .with_columns(Lines=text.str.count_matches("\n").cast(pl.Int64))
        .with_columns(pl.col("Line") + lines.cum_sum().over("Block") - lines)
        .select(*columns, IsStart=~pl.col("Block").is_first_distinct())
    )


def _plain_texts(pieces: pl.DataFrame) -> pl.DataFrame:
    """Keep the pieces that are hands. What precedes the first counts if it is the end of one."""
    is_an_end = pl.col("Text").str.contains(r"\*\*\* [A-Z -]+ \*\*\*")
    return pieces.filter(pl.col("IsStart") | is_an_end)


def _texts_with_facts(pieces: pl.DataFrame) -> pl.DataFrame:
    """Read the texts that `texts.as_one_text` wrote, each with the facts in its first line."""
    rows = pieces.filter("IsStart").with_columns(pl.col("Text").str.splitn("\n", 2))
    facts = pl.col("Text").struct[0].str.strip_prefix(texts.FACTS)
    return rows.with_columns(
        *(facts.str.json_path_match(f"$.{n}").alias(n) for n in ("Format", "Context", "Zone")),
        Line=pl.col("Line") + 1,
        Text=pl.col("Text").struct[1].fill_null(""),
    ).with_columns(ZoneFrom=pl.when(pl.col("Zone").is_not_null()).then(pl.lit("name")))


# Two kinds of file whose texts each have a format of their own.
_PLAIN = Format("plain", formats.PLAIN_START, pl.lit(None), gather=_plain_texts)
_WITH_FACTS = Format(
    "with facts", f"(?m)^{texts.FACTS}", pl.lit(None), mark=texts.FACTS, gather=_texts_with_facts
)
