"""Studying a million played hands: whole commands, from cold."""

from collections.abc import Iterator
from pathlib import Path

import pokertables
from benchmarks.load import store_of
from benchmarks.timing import Figure, command

_HANDS = 1_000_000
_COMMANDS = [
    "results --by stake",
    "results --by session",
    "stats",
    "stats --by position",
    "hands",
    "hands --biggest 20",
]


def figures(scratch: Path) -> Iterator[Figure]:
    store = store_of(_HANDS, scratch)
    for line in _COMMANDS:
        seconds, peak = command(*line.split(), "--played", store, runs=3)
        yield Figure(f"`{line}`, over a million hands", seconds, peak)
    all_in = pokertables.hands(where="AllInStreet = 'Preflop'", limit=1, played=store)["HandKey"]
    seconds, peak = command("replay", all_in.item(), "--played", store, runs=3)
    yield Figure("`replay`, a preflop all-in among them", seconds, peak)
