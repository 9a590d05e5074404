"""Building the tables."""

import statistics
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import polars as pl
from phevaluator import evaluate_cards
from xiapl import simulation
from xiapl.card import Card
from xiapl.range import Range

import pokertables
from benchmarks.timing import Figure, agree, command, timed
from pokertables.cards.holdings import classes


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
        "`build`, cold, with audits", seconds, peak, "phevaluator, scoring its 6.6M rows", peer
    )
    yield Figure("`build`, nothing stale", *command("build", runs=5))
    yield Figure("`build --decks 8`", *command("build", "--decks", 8, "--dir", scratch / "cold0"))
    yield Figure("`build Seven_Full`", *command("build", "Seven_Full", "--dir", scratch / "cold0"))
    yield from _first_use(scratch / "cold0", scratch / "cold1")


def _first_use(warm_up: Path, folder: Path) -> Iterator[Figure]:
    """The first folder gets the loops compiled. The second has only the default tables."""
    command("build", "FlopHands", "OmahaHoleCardOdds", "--dir", warm_up)
    ours = command("build", "FlopHands", "--dir", folder)
    flops = pokertables.scan("Flops", dir=folder).collect()
    sample = flops.sample(5, seed=1).select("FlopIndex", "ExampleFlop").rows()
    peer = statistics.mean(_xiapl_seconds(*flop, folder) for flop in sample) * flops.height
    work = "`build FlopHands`, with the preflop tables that audit it"
    yield Figure(work, *ours, f"xiapl, from its time for {len(sample)} flops", peer)
    omaha = command("build", "OmahaHoleCardOdds", "--dir", folder)
    yield Figure("`build OmahaHoleCardOdds`, with `OmahaHoleCards`", *omaha)


def _xiapl_seconds(index: int, flop: str, folder: Path) -> float:
    """The peer's time for every holding's equity on one flop."""
    anything, found = Range.from_string(",".join(classes())), []
    board, exact = _xiapl_mask(flop.split()), simulation.SimulationOptions.exact()
    seconds = timed(
        lambda: found.extend(
            simulation.calculate_range_equity(anything, anything, board, exact).hero
        )
    )
    theirs = {holding.combo_mask: holding.equity for holding in found}
    ours = pokertables.scan("FlopHands", dir=folder).filter(FlopIndex=index)
    for hole, equity in ours.select("ExampleHole", "Equity").collect().rows():
        agree(round(equity - theirs[_xiapl_mask([hole[:2], hole[2:]])], 9), 0)
    return seconds


def _xiapl_mask(cards: list[str]) -> int:
    return sum(1 << Card.from_string(name).id for name in cards)
