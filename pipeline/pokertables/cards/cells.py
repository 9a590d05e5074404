"""A column of cells as cards, with no Python loop over its rows."""

from collections.abc import Sequence
from functools import cache
from itertools import count
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import polars as pl

from pokertables.cards import numbers, problems, spellings
from pokertables.cards.card import BAD, BLANK, JOKER, UNKNOWN, HandArray, Ints
from pokertables.cards.games import HAND_SIZE
from pokertables.cards.numbers import UCI_PAIR, Notation
from pokertables.errors import PokerError
from pokertables.loops import compiled_if_worthwhile, loop

MOST_PLACES = 24
"""A cell is read this far, which is past any hand."""

_BETWEEN_CARDS = BLANK
"""A reader's state is a face when it has just read one, and past BAD in the middle of a card."""

Bytes = npt.NDArray[np.uint8]


class Cells(NamedTuple):
    faces: HandArray
    """An empty cell has one UNKNOWN place."""
    problems: pl.Series | None = None
    """For each cell that holds a BAD place, why."""
    column: pl.Series | None = None
    notation: Notation | None = None
    """With `column`, how the cells were written, if in one column."""


def read(columns: Sequence[pl.Series], notation: Notation | None) -> list[Cells]:
    """The columns' cards in order: a Cells for each, or for each pair in the UCI notation."""
    if notation != "uci" or len(columns) <= 1:
        return [_read_column(c, notation)._replace(column=c, notation=notation) for c in columns]
    if len(columns) % 2:
        raise PokerError(
            f"the notation uci takes suit,rank pairs, but {len(columns)} columns hold cards"
        )
    return [_read_pair(*columns[place : place + 2]) for place in range(0, len(columns), 2)]


def as_text(column: pl.Series) -> pl.Series:
    if isinstance(column.dtype, pl.String):
        return column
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
    if notation:
        cells = None if notation == "uci" else _read_numbers(column, notation)
        return cells or _read_tokens(as_text(column), notation)
    if column.dtype.is_numeric():
        known = column.head(1000).cast(pl.Int64, strict=False).drop_nulls().to_list()
        if known:
            raise numbers.refusal(numbers.fitting(known))
    return _read_text(as_text(column))


def _read_pair(suits: pl.Series, ranks: pl.Series) -> Cells:
    keys = numbers.one_a_card([_whole_numbers(suits), _whole_numbers(ranks)], "uci")
    if keys and (cells := _read_numbers(keys[0], "uci")):
        return cells
    return _read_tokens(as_text(suits).fill_null("") + " " + as_text(ranks).fill_null(""), "uci")


def _whole_numbers(column: pl.Series) -> pl.Series:
    """Null for anything else."""
    if isinstance(column.dtype, pl.Int64):
        return column
    return (column if column.dtype.is_integer() else as_text(column)).cast(pl.Int64, strict=False)


@cache
def _face_by_number(notation: Notation) -> HandArray:
    faces = np.full(max(numbers.FACES_OF[notation]) + 2, BAD, dtype=np.uint8)
    faces[list(numbers.FACES_OF[notation])] = list(numbers.FACES_OF[notation].values())
    return faces


def _read_numbers(column: pl.Series, notation: Notation) -> Cells | None:
    """The quick way, if each cell is one card or empty, or all are equally long lists of such."""
    places = 1
    if isinstance(column.dtype, pl.List | pl.Array):
        lengths = column.arr.len() if column.dtype == pl.Array else column.list.len()
        is_even = not column.has_nulls() and lengths.n_unique() == 1
        places = lengths[0] if is_even and column.dtype.inner.is_integer() else 0
        if not 0 < places <= MOST_PLACES:
            return None
        column = column.explode()
    whole = _whole_numbers(column)
    if whole.null_count() > column.null_count():
        return None
    filled = whole.fill_null(min(numbers.FACES_OF[notation])) if whole.has_nulls() else whole
    faces = np.empty(len(filled), np.uint8)
    read_into = compiled_if_worthwhile(len(faces) // HAND_SIZE, _from_numbers)
    if read_into(_read_only(filled.to_numpy()), _face_by_number(notation), faces) == BAD:
        return None
    if whole.has_nulls():
        faces[whole.is_null().to_numpy()] = UNKNOWN
    return Cells(np.ascontiguousarray(faces.reshape(-1, places).T))


@loop
def _from_numbers(numbers: Ints, face_by_number: Bytes, faces: Bytes) -> int:
    """The table's last entry is for every number outside it. Returns the highest face."""
    outside, highest = np.uint64(len(face_by_number) - 1), np.uint8(0)
    for cell in range(len(faces)):
        faces[cell] = face_by_number[min(np.uint64(numbers[cell]), outside)]
    for cell in range(len(faces)):
        highest = max(highest, faces[cell])
    return int(highest)


def _read_only(array: npt.NDArray[Any]) -> npt.NDArray[Any]:
    """As most arrays from Polars are. A loop would be compiled again for the other kind."""
    array.flags.writeable = False
    return array


@cache
def _reading_steps() -> Bytes:
    """By byte and state, the next state: a tree of the short spellings and the separators."""
    steps = np.full((256, 256), BAD, dtype=np.uint8)
    states, unused = {b"": _BETWEEN_CARDS}, count(BAD + 1)
    meanings = spellings.short_cards() | dict.fromkeys(spellings.SEPARATOR_MARKS, _BETWEEN_CARDS)
    for spelling, meaning in meanings.items():
        letters = spelling.encode()
        states[letters] = meaning
        for length, letter in enumerate(letters):
            if letters[: length + 1] not in states:
                states[letters[: length + 1]] = next(unused)
            steps[states[letters[:length]], letter] = states[letters[: length + 1]]
    steps[:_BETWEEN_CARDS] = steps[_BETWEEN_CARDS]
    return steps.T.copy()


@loop
def _from_text(letters: Bytes, ends: Ints, steps: Bytes, faces: HandArray, counts: Bytes) -> None:
    """`steps` gives the next state by byte and state. A cell that it cannot read counts BAD."""
    for cell in range(len(counts)):
        state, count = np.uint8(_BETWEEN_CARDS), 0
        for place in range(np.uint64(ends[cell]), np.uint64(ends[cell + 1])):
            state = steps[letters[place], state]
            if state <= JOKER:
                if count < len(faces):
                    faces[count, cell] = state
                count += 1
        counts[cell] = count if state <= _BETWEEN_CARDS and count <= len(faces) else BAD


def _read_text(text: pl.Series) -> Cells:
    """The short spellings by their bytes, and whatever is left by the full grammar."""
    filled = text.fill_null("") if text.has_nulls() else text
    array = filled.rechunk().to_arrow(compat_level=pl.CompatLevel.oldest())
    _, offsets, data = array.buffers()
    ends = _read_only(np.frombuffer(offsets, np.int64, len(text) + 1, 8 * array.offset))
    letters = _read_only(np.frombuffer(data or b"", np.uint8))
    longest = int((ends[1:] - ends[:-1]).max(initial=0))
    faces = _empty(min(longest // 2 + 1, MOST_PLACES), len(text))
    counts = np.empty(len(text), dtype=np.uint8)
    compiled_if_worthwhile(len(text), _from_text)(letters, ends, _reading_steps(), faces, counts)
    if (most := int(counts.max(initial=1))) < BAD:
        return Cells(faces[:most])
    rest = np.flatnonzero(counts == BAD)
    by_grammar = _read_tokens(text.gather(rest), None)
    counts[rest] = places = len(by_grammar.faces)
    faces = with_places(faces, int(counts.max()))
    faces[:, rest] = BLANK
    faces[:places, rest] = by_grammar.faces
    if by_grammar.problems is None:
        return Cells(faces)
    return Cells(faces, no_problems(len(text)).scatter(rest, by_grammar.problems))


def _read_tokens(text: pl.Series, notation: Notation | None) -> Cells:
    """Split each cell into tokens, and look up each different token once."""
    pattern = spellings.NUMBER_TOKEN if notation else spellings.TOKEN
    if notation == "uci":
        pattern = rf"\d[\d.eE+]*[\s,;|]+\d[\d.eE+]*|{pattern}"
    lists = text.str.extract_all(pattern).list.head(MOST_PLACES)
    counts = lists.list.len().fill_null(0).to_numpy().astype(np.intp)
    found = lists.filter(counts > 0).explode()
    meanings = {token: _face_of(token, notation) for token in found.unique()}
    flat = found.replace_strict(meanings, return_dtype=pl.UInt8).to_numpy()
    rows = np.repeat(np.arange(len(text)), counts)
    faces = _empty(counts.max(initial=1), len(text))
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
    bad = pl.Series(filter(spellings.word_at_fault, words.explode().unique()), dtype=pl.String)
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


def _empty(places: int, cells: int) -> HandArray:
    faces = np.full((places, cells), BLANK, dtype=np.uint8)
    faces[0] = UNKNOWN
    return faces


def with_places(faces: HandArray, places: int) -> HandArray:
    """Cut short, or padded with blanks."""
    if places <= len(faces):
        return faces[:places]
    return np.vstack([faces, np.full((places - len(faces), faces.shape[1]), BLANK, np.uint8)])


def no_problems(rows: int) -> pl.Series:
    return pl.repeat(None, rows, dtype=pl.String, eager=True)
