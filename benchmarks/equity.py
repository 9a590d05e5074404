"""Odds and equity, beside peers. Neither side keeps an answer from one question to the next."""

import random
import statistics
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

import poker_equity
import polars as pl
from pokerfast.equity import equity as ompeval
from xiapl import card, simulation
from xiapl.range import Range

import pokertables
from benchmarks.timing import Figure, agree, command, medians, timed

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
FLOP, TWO_RANGES = "Qh7h2c", ["QQ+,AK", "22+,AT+"]

Peer = Callable[[list[str], str, str], list[float]]


def _xiapl(players: list[str], board: str, _dead: str) -> list[float]:
    mask = sum(1 << card.Card.from_string(board[n : n + 2]).id for n in range(0, len(board), 2))
    found = simulation.calculate_range_equity(
        *map(Range.from_string, players),
        mask,
        simulation.SimulationOptions.exact(),
        simulation.RangeEquityMode.AggregateOnly,
    )
    return [found.hero_aggregate_equity, found.villain_aggregate_equity]


def _omaha(game: str, players: list[str], board: str, dead: str) -> list[float]:
    found = poker_equity.exact_from_text(game.replace("-", "_"), players, board, dead)
    return [player["equity"] for player in found["players"]]


def _race(
    players: list[str],
    board: str = "",
    dead: str = "",
    runs: int = 5,
    peer: Peer = ompeval,
    game: str = "holdem",
) -> list[float]:
    def ours() -> list[float]:
        return pokertables.equity(players, board, dead, game=game)["Equity"].to_list()

    theirs = partial(peer, players, board, dead)
    agree(max(abs(a - b) for a, b in zip(ours(), theirs(), strict=True)) < 1e-9, True)
    return medians(ours, theirs, runs=runs)


def figures(scratch: Path) -> Iterator[Figure]:
    chance = random.Random(1)
    deals = [chance.sample(DECK, 5) for _ in range(300)]
    races = [_race([a + b, c + d], dead=dead, runs=1) for a, b, c, d, dead in deals]
    ours, peer = map(statistics.mean, zip(*races, strict=True))
    yield Figure("one preflop matchup with a dead card", ours, None, "OMPEval", peer)

    each = statistics.mean(timed(partial(ompeval, [a + b, c + d])) for a, b, c, d, _ in deals)
    pokertables.build("Matchups")
    built = command("build", "Matchups", "--force")
    yield Figure("`build Matchups`", *built, "OMPEval, 47,008 × its mean", 47_008 * each)

    for players, board, runs in [
        (TWO_RANGES, "", 5),
        (TWO_RANGES, FLOP, 51),
        (["random", "random"], FLOP, 3),
        (["AA", "KK", "QQ"], "", 11),
        (["QQ+,AK", "TT,99,88,AQs", "76s,65s"], "", 3),
        ([*TWO_RANGES, "87s,76s,65s,KQs"], FLOP, 11),
        (["AKs", "KQs", "QJs", "JTs", "T9s", "98s"], "", 3),
    ]:
        ours, peer = _race(players, board, runs=runs)
        work = " against ".join(f"`{player}`" for player in players)
        yield Figure(f"{work}, {'on a flop' if board else 'preflop'}", ours, None, "OMPEval", peer)
        if (players, board) == (TWO_RANGES, FLOP):
            ours, peer = _race(players, board, runs=runs, peer=_xiapl)
            yield Figure("the same", ours, None, "xiapl", peer)

    for game in ("omaha", "omaha-hi-lo"):
        deals = [chance.sample(DECK, 8) for _ in range(3)]
        races = [
            _race(["".join(d[:4]), "".join(d[4:])], runs=1, peer=partial(_omaha, game), game=game)
            for d in deals
        ]
        ours, peer = map(statistics.mean, zip(*races, strict=True))
        yield Figure(f"one preflop matchup in `{game}`", ours, None, "poker-equity", peer)

    seen = [chance.sample(DECK, count) for count in range(8) for _ in range(5)]
    slowest = max(medians(*(partial(pokertables.odds, cards) for cards in seen)))
    yield Figure("`odds` in Python, the slowest of 0 to 7 seen cards", slowest)

    rows = []
    for number in range(100_000):
        a, b, c, d, *board = chance.sample(DECK, 4 + (0, 3, 4, 5)[number % 4])
        rows.append((a + b, c + d, " ".join(board)))
    pl.DataFrame(rows, ["hero", "villain", "board"], orient="row").write_csv(scratch / "deals.csv")
    yield Figure(
        "`equity --file`, 100,000 heads-up rows, a quarter on each street",
        *command("equity", "--file", scratch / "deals.csv", "-o", scratch / "equities.csv", runs=3),
    )
