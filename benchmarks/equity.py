"""Odds and equity, beside OMPEval. Neither side keeps an answer from one question to the next."""

import random
import statistics
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import polars as pl
from pokerfast.equity import equity as ompeval

import pokertables
from benchmarks.timing import Figure, agree, command, medians, timed

DECK = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]


def _race(players: list[str], board: str = "", dead: str = "", runs: int = 5) -> list[float]:
    answers: list[list[float]] = []
    times = medians(
        lambda: answers.append(pokertables.equity(players, board, dead)["Equity"].to_list()),
        lambda: answers.append(ompeval(players, board, dead)),
        runs=runs,
    )
    agree(max(abs(a - b) for a, b in zip(*answers[:2], strict=True)) < 1e-12, True)
    return times


def figures(scratch: Path) -> Iterator[Figure]:
    chance = random.Random(1)
    _race(["AhKh", "QsQd"])
    deals = [chance.sample(DECK, 5) for _ in range(300)]
    races = [_race([a + b, c + d], dead=dead, runs=1) for a, b, c, d, dead in deals]
    ours, peer = map(statistics.mean, zip(*races, strict=True))
    yield Figure("one preflop matchup with a dead card", ours, None, "OMPEval", peer, "0.5×")

    each = statistics.mean(timed(partial(ompeval, [a + b, c + d])) for a, b, c, d, _ in deals)
    built = command("build", "Matchups", "--force")
    yield Figure("`build Matchups`", *built, "OMPEval, 47,008 × its mean", 47_008 * each, "6×")

    for work, players, board, target in [
        ("`QQ+,AK` against `22+,AT+`, preflop", ["QQ+,AK", "22+,AT+"], "", "10×"),
        ("the same ranges on a flop", ["QQ+,AK", "22+,AT+"], "Qh7h2c", ""),
        ("`random` against `random` on a flop", ["random", "random"], "Qh7h2c", ""),
        ("`AA` against `KK` against `QQ`, preflop", ["AA", "KK", "QQ"], "", ""),
    ]:
        ours, peer = _race(players, board)
        yield Figure(work, ours, None, "OMPEval", peer, target)

    seen = [chance.sample(DECK, count) for count in range(8) for _ in range(5)]
    slowest = max(medians(*(partial(pokertables.odds, cards) for cards in seen)))
    yield Figure("`odds` in Python, the slowest of 0 to 7 seen cards", slowest, target="20 ms")

    rows = []
    for number in range(100_000):
        a, b, c, d, *board = chance.sample(DECK, 4 + (0, 3, 4, 5)[number % 4])
        rows.append((a + b, c + d, " ".join(board)))
    pl.DataFrame(rows, ["hero", "villain", "board"], orient="row").write_csv(scratch / "deals.csv")
    yield Figure(
        "`equity --file`, 100,000 heads-up rows, a quarter on each street",
        *command("equity", "--file", scratch / "deals.csv", "-o", scratch / "equities.csv"),
    )
