"""Many hands as text, written straight into Arrow's buffers."""

import numpy as np
import polars as pl

from pokertables.cards.card import BLANK, NAMES, Hands

_LETTER_PAIRS = np.frombuffer("".join(NAMES).encode(), dtype="<u2")


def spell_hands(hands: Hands) -> pl.Series:
    """A hand that begins with a blank is null.

    >>> spell_hands(np.array([[0], [51]], dtype=np.uint8)).to_list()
    ['2c As']
    """
    import pyarrow as pa

    size, count = hands.shape
    if count == 0:
        return pl.Series(dtype=pl.String)
    width = 3 * size - 1
    text = np.full(count * width, ord(" "), dtype=np.uint8)
    for place, faces in enumerate(hands):
        pairs = np.ndarray(count, "<u2", text, offset=3 * place, strides=(width,))
        pairs[:] = _LETTER_PAIRS.take(faces, mode="clip")
    offsets = np.arange(0, len(text) + 1, width, dtype=np.int64)
    is_hand = np.packbits(hands[0] != BLANK, bitorder="little")
    buffers = [pa.py_buffer(is_hand), pa.py_buffer(offsets), pa.py_buffer(text)]
    return pl.Series(pa.Array.from_buffers(pa.large_string(), count, buffers))


def read_spelt(texts: pl.Series) -> Hands:
    """Our own hands of one size, back from `spell_hands`. Nothing is checked.

    >>> read_spelt(pl.Series(["2c As"])).tolist()
    [[0], [51]]
    """
    face_by_pair = np.zeros(2**16, dtype=np.uint8)
    face_by_pair[_LETTER_PAIRS] = range(len(NAMES))
    pairs = np.frombuffer(texts.str.join().item().encode().replace(b" ", b""), dtype="<u2")
    hands: Hands = face_by_pair[pairs].reshape(len(texts), -1).T.copy()
    return hands
