"""Building the tables."""

import statistics
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import polars as pl
from phevaluator import evaluate_cards

import pokertables
from benchmarks.timing import Figure, command, timed


def _peer_rows() -> list[tuple[int, ...]]:
    """The rows of Five_Full and of SevenM, as the peer's card numbers."""
    cards = [pl.col(f"Card{place}") for place in range(1, 6)]
    ids = (
        (card.str.head(2).str.strip_chars(".").cast(pl.Int32) - 2) * 4
        + pl.when(card.str.ends_with("S")).then(3).otherwise(place % 3)
        for place, card in enumerate(cards)
    )
    picks = pokertables.scan("SevenM").select(ids).collect()
    return [*combinations(range(52), 5), *picks.iter_rows()]


def figures(scratch: Path) -> Iterator[Figure]:
    rows = _peer_rows()

    def loop() -> None:
        for row in rows:
            evaluate_cards(*row)

    rounds = [(*command("build", "--dir", scratch / f"cold{run}"), timed(loop)) for run in range(3)]
    seconds, peak, peer = map(statistics.median, zip(*rounds, strict=True))
    yield Figure(
        "`build`, cold, with audits",
        seconds,
        peak,
        "phevaluator, scoring its 6.6M rows",
        peer,
        "1×",
    )
    yield Figure("`build`, nothing stale", *command("build", runs=5), target="well under 1 s")
    small = command("sql", "select count(*) from Five", runs=5)
    yield Figure("`sql`, a small query", *small, target="well under 1 s")
    eight = command("build", "--decks", 8, "--dir", scratch / "cold0")
    yield Figure("`build --decks 8`", *eight, target="60 s")
    full = command("build", "Seven_Full", "--dir", scratch / "cold0")
    yield Figure("`build Seven_Full`", *full, target="about 60 s")
