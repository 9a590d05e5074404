"""The scoring loops give the same answers compiled, uncompiled and with their indexes checked."""

import os
import subprocess
import sys

import pytest

COMPARE = """
import random, sys
import polars as pl
import pokertables
from pokertables import Deck
from pokertables.cards.card import NAMES

chance = random.Random(1)
odd = ["", "??", "Jk", "Steve", "10♥", "14s", "A", "🂱", "AhAh", "2c" * 30]

def texts(sizes):
    cells = (chance.sample(NAMES[:52], chance.choice(sizes)) for _ in range(60))
    return [" ".join(cards + chance.choices(odd, k=chance.random() < 0.3)) for cards in cells]

numbers = {name: chance.choices([*range(52), -1, 52, 2**62, None], k=60) for name in "abcdefg"}
cases = [
    ({"cards": texts([0, 5, 6, 7, 8])}, {}),
    ({"cards": texts([5, 6, 7])}, {"deck": Deck(jokers=1, wild=2)}),
    ({"cards": texts([5])}, {"game": "2-7"}),
    ({"hole": texts([2, 4, 5, 6, 7]), "board": texts([0, 3, 5])}, {"game": "omaha-hi-lo"}),
    (numbers, {"notation": "id"}),
]

def scored(copies):
    for columns, options in cases:
        frame = pl.concat([pl.DataFrame(columns)] * copies)
        yield pokertables.score(frame, frame.columns, strict=False, **options)

uncompiled = list(scored(1))
assert "numba" not in sys.modules
for few, many in zip(uncompiled, scored(200), strict=True):
    assert few["Strength"].count() > 5 and few["Problem"].count() > 5
    assert many.equals(pl.concat([few] * 200))
assert "numba" in sys.modules
"""

TYPED = """
import sys
import pokertables

for _ in range(50):
    assert pokertables.score("A♥ K♥ Q♥ J♥ 10♥")["Strength"].item() == 7462
    settled = pokertables.showdown(["Ah2hKcKd", "As2sQcQd"], "3c4d8sKhJs", game="omaha-hi-lo")
    assert settled["Share1"].item() == 0.75
assert "numba" not in sys.modules
"""


@pytest.mark.parametrize("program", [COMPARE, TYPED], ids=["compiled", "typed"])
def test_in_a_fresh_process(program):
    done = subprocess.run(
        [sys.executable, "-W", "error::RuntimeWarning", "-c", program],
        env=os.environ | {"NUMBA_BOUNDSCHECK": "1"},
        capture_output=True,
        text=True,
    )
    assert done.returncode == 0, done.stderr
