"""How a range hits the flop."""

from collections.abc import Iterator
from pathlib import Path

import pokertables
from benchmarks.timing import Figure, command


def figures(scratch: Path) -> Iterator[Figure]:
    pokertables.build("FlopHands")
    yield Figure("`hits random`, over all flops", *command("hits", "random", runs=5))
    yield Figure("`hits random` on one flop", *command("hits", "random", "--board=Qh7h2c", runs=5))
