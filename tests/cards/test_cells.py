import random

import polars as pl
import pytest

from pokertables.cards import cells, spellings
from pokertables.cards.card import BAD, BLANK, UNKNOWN


def faces_in(column, notation=None):
    [read] = cells.read([column], notation)
    return [[face for face in cell if face != BLANK] for cell in read.faces.T.tolist()]


def test_reading_by_bytes_agrees_with_the_grammar():
    chance, short = random.Random(3), list(spellings.short_cards())
    pieces = [
        *spellings.SEPARATOR_MARKS,
        *spellings.RANK_SPELLINGS,
        *spellings.SUIT_SPELLINGS,
        *spellings.WHOLE_WORDS,
    ]
    texts = [
        "".join(chance.choice(chance.choice([short, short, pieces])) for _ in range(length))
        for length in chance.choices(range(8), k=4000)
    ] + pieces
    wanted = [list(map(spellings.face_of, spellings.tokens(text))) or [UNKNOWN] for text in texts]
    assert faces_in(pl.Series(texts)) == wanted


def test_slices_chunks_and_masked_cells():
    column = pl.concat([pl.Series(["2c", "As Ks"]), pl.Series(["3c", "2d 2h 2s"])], rechunk=False)
    masked = column.set(pl.Series([False, False, True, False]), None)
    assert faces_in(masked[1:]) == [[51, 47], [UNKNOWN], [1, 2, 3]]


@pytest.mark.parametrize("dtype", [pl.List(pl.Int8), pl.Array(pl.UInt64, 2)])
def test_lists_of_numbers(dtype):
    assert faces_in(pl.Series([[0, 51], [7, None]], dtype=dtype), "id") == [[0, 51], [7, UNKNOWN]]
    assert faces_in(pl.Series([[0, 52], None], dtype=dtype), "id") == [[0, BAD], [UNKNOWN]]
