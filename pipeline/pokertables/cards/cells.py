"""A column of cells as cards, with no loop over its rows."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
import polars as pl

from pokertables.cards import numbers, problems, spellings
from pokertables.cards.card import BAD, BLANK, JOKER, UNKNOWN, Hands
from pokertables.cards.numbers import UCI_PAIR, Notation
from pokertables.errors import PokerError

MOST_PLACES = 24
"""A cell is read this far, which is past any hand."""


@dataclass(frozen=True)
class Cells:
    faces: Hands
    """An empty cell has one UNKNOWN place."""
    problems: pl.Series | None = None
    """For each cell that holds a BAD place, why."""


def read(columns: Sequence[pl.Series], notation: Notation | None) -> list[Cells]:
    """One Cells a column or, in the UCI notation, a pair of columns."""
    if notation != "uci" or len(columns) <= 1:
        return [_read_column(column, notation) for column in columns]
    if len(columns) % 2:
        raise PokerError(
            f"the notation uci takes suit,rank pairs, but {len(columns)} columns hold cards"
        )
    return [_read_pair(*columns[place : place + 2]) for place in range(0, len(columns), 2)]


def as_text(column: pl.Series) -> pl.Series:
    if isinstance(column.dtype, pl.List | pl.Array) and not column.dtype.inner.is_nested():
        items = column.cast(pl.List(column.dtype.inner)).cast(pl.List(pl.String))
        return items.list.eval(pl.element().fill_null("null")).list.join(" ")
    try:
        if not column.dtype.is_nested():
            return column.cast(pl.String)
    except pl.exceptions.PolarsError:
        pass
    raise PokerError(
        f"the column {column.name!r} is of type {column.dtype}, which cannot hold cards"
    )


def _read_column(column: pl.Series, notation: Notation | None) -> Cells:
    if notation is None and column.dtype.is_numeric() and column.count():
        known = column.head(1000).cast(pl.Int64, strict=False).drop_nulls().to_list()
        if known:
            raise numbers.refusal(numbers.fitting(known))
    if notation is None:
        return _read_text(as_text(column))
    if notation != "uci":
        whole = column if _fits_numpy(column) else as_text(column).cast(pl.Int32, strict=False)
        if whole.null_count() == column.null_count() and (cells := _read_integers(whole, notation)):
            return cells
    return _read_tokens(as_text(column), notation)


@cache
def _face_by_number(notation: Notation) -> Hands:
    faces = np.full(5 * UCI_PAIR, BAD, dtype=np.uint8)
    faces[list(numbers.FACES_OF[notation])] = list(numbers.FACES_OF[notation].values())
    return faces


def _fits_numpy(column: pl.Series) -> bool:
    return column.dtype.is_integer() and column.dtype not in (pl.Int128, pl.UInt128)


def _read_integers(column: pl.Series, notation: Notation) -> Cells | None:
    """The quick way, for a column in which every number is a card."""
    values = (column.fill_null(0) if column.has_nulls() else column).to_numpy()
    highest = int(values.view(f"u{values.itemsize}").max(initial=0))  # Negative ones look huge.
    if not len(values) or highest > min(5 * UCI_PAIR - 1, 2 ** (8 * values.itemsize - 1) - 1):
        return None
    if notation == "id" and highest < JOKER and not column.has_nulls():
        return Cells(values.astype(np.uint8)[None])
    faces = _face_by_number(notation).take(values.astype(np.intp, copy=False), mode="clip")
    if column.has_nulls():
        faces[column.is_null().to_numpy()] = UNKNOWN
    return Cells(faces[None]) if faces.max() < BAD else None


def _read_pair(suits: pl.Series, ranks: pl.Series) -> Cells:
    suit, rank = (as_text(column).cast(pl.Int64, strict=False) for column in (suits, ranks))
    if (suit.is_between(1, 4) & rank.is_between(1, 13)).fill_null(False).all() and (
        cells := _read_integers(suit * UCI_PAIR + rank, "uci")
    ):
        return cells
    return _read_tokens(as_text(suits).fill_null("") + " " + as_text(ranks).fill_null(""), "uci")


@cache
def _face_by_letters() -> Hands:
    """For two ASCII characters as one little-endian number."""
    faces = np.full(2**16, BAD, dtype=np.uint8)
    for rank in filter(str.isascii, spellings.SHORT_RANKS.keys() - {"10"}):
        for suit in filter(str.isascii, spellings.SHORT_SUITS):
            for name in (
                rank + suit,
                rank.upper() + suit,
                rank + suit.upper(),
                (rank + suit).upper(),
            ):
                faces[int.from_bytes(name.encode(), "little")] = spellings.face_of(name)
    return faces


def _read_fixed_width(text: pl.Series, length: int) -> Hands | None:
    """Cells of one length, read as `Ah Kd …` or `AhKd…` straight from their bytes."""
    letters = text.cast(pl.Binary).bin.reinterpret(dtype=pl.Array(pl.UInt8, length)).to_numpy()
    letters = np.ascontiguousarray(letters)
    step = 3 if length % 3 == 2 and (length == 2 or letters[0, 2] in b" ,") else 2
    if step == 2 and length % 2:
        return None
    places = (length + 1) // step
    pairs = np.ndarray((places, len(text)), "<u2", letters, strides=(step, length))
    faces = np.empty(pairs.shape, dtype=np.uint8)
    for place in range(places):
        _face_by_letters().take(pairs[place], out=faces[place], mode="clip")
        if step == 3 and place:
            faces[place][letters[:, 3 * place - 1] != letters[0, 2]] = BAD
    return faces


def _read_text(text: pl.Series) -> Cells:
    """The usual spellings by their bytes, and whatever is left by the full grammar."""
    lengths = text.str.len_bytes().fill_null(0).clip(0, 3 * MOST_PLACES).to_numpy()
    one_length = len(text) and lengths.min() == lengths.max()
    parts: list[tuple[np.ndarray, Hands]] = []
    unread = lengths > 0
    for length in lengths[:1] if one_length else np.flatnonzero(np.bincount(lengths)):
        if not 2 <= length < 3 * MOST_PLACES:
            continue
        rows = np.flatnonzero(lengths == length)
        faces = _read_fixed_width(text if one_length else text.gather(rows), int(length))
        if faces is not None and one_length and faces.max() < BAD:
            return Cells(faces)
        if faces is not None and (good := faces.max(axis=0) < BAD).any():
            parts.append((rows[good], faces[:, good]))
            unread[rows[good]] = False
    rest = np.flatnonzero(unread)
    by_grammar = _read_tokens(text.gather(rest), None)
    parts.append((rest, by_grammar.faces))
    faces = _empty(max(len(part) for _, part in parts), len(text))
    for rows, part in parts:
        faces[: len(part), rows] = part
    if by_grammar.problems is None:
        return Cells(faces)
    return Cells(faces, no_problems(len(text)).scatter(rest, by_grammar.problems))


def _read_tokens(text: pl.Series, notation: Notation | None) -> Cells:
    """Split each cell into tokens, and look up each different token once."""
    if text.is_empty():
        return Cells(_empty(1, 0))
    pattern = spellings.NUMBER_TOKEN if notation else spellings.TOKEN
    if notation == "uci":
        pattern = rf"\d[\d.eE+]*[\s,;|]+\d[\d.eE+]*|{pattern}"
    lists = text.str.extract_all(pattern).list.head(MOST_PLACES)
    counts = lists.list.len().fill_null(0).to_numpy().astype(np.intp)
    found = lists.filter(counts > 0).explode()
    meanings = {token: _face_of(token, notation) for token in found.unique()}
    flat = found.replace_strict(meanings, return_dtype=pl.UInt8).to_numpy()
    rows = np.repeat(np.arange(len(text)), counts)
    faces = _empty(max(counts.max(), 1), len(text))
    faces[np.arange(len(rows)) - (counts.cumsum() - counts)[rows], rows] = flat
    if BAD not in meanings.values():
        return Cells(faces)
    bad_rows, first = np.unique(rows[flat == BAD], return_index=True)
    words = found.filter(flat == BAD).gather(first) if notation else _words_at_fault(text[bad_rows])
    causes = {word: problems.not_a_card_in_cell(word, notation) for word in words.unique()}
    said = words.replace_strict(causes, return_dtype=pl.String)
    return Cells(faces, no_problems(len(text)).scatter(bad_rows, said))


def _words_at_fault(text: pl.Series) -> pl.Series:
    words = text.str.extract_all(spellings.WORD).list.head(MOST_PLACES)
    bad = words.explode().unique().to_list()
    bad = pl.Series(filter(spellings.word_at_fault, bad), dtype=pl.String)
    return words.list.filter(pl.element().is_in(bad.implode())).list.first()


def _face_of(token: str, notation: Notation | None) -> int:
    if notation is None:
        return spellings.face_of(token)
    if (parts := spellings.integers(token)) is None:
        is_unknown = all(spellings.face_of(word) == UNKNOWN for word in spellings.tokens(token))
        return UNKNOWN if is_unknown else BAD
    if notation == "uci" and (len(parts) != 2 or not 0 < parts[1] < UCI_PAIR):
        return BAD
    number = UCI_PAIR * parts[0] + parts[1] if notation == "uci" else parts[0]
    return numbers.FACES_OF[notation].get(number, BAD)


def _empty(places: int, cells: int) -> Hands:
    faces = np.full((places, cells), BLANK, dtype=np.uint8)
    faces[0] = UNKNOWN
    return faces


def no_problems(rows: int) -> pl.Series:
    return pl.repeat(None, rows, dtype=pl.String, eager=True)
