"""The SQL macros on long columns of a DuckDB table, with every input check on."""

import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

import polars as pl
from phevaluator import evaluate_cards

import pokertables
from benchmarks.timing import Figure, agree, medians

HANDS = 2_000_000
FLOP_DEALS = 10_000


def figures(scratch: Path) -> Iterator[Figure]:
    dealt = pokertables.simulate(HANDS, 7, seed=1, raw=True).select("Cards")
    packed = pl.col("Cards").str.replace_all(" ", "")
    columns = dealt.with_columns(
        Packed=packed,
        Hole=packed.str.slice(0, 4),
        Flop=pl.col("Cards").str.slice(6, 8),
        Opponent=packed.str.slice(10, 4),
    )
    connection = pokertables.connect()
    connection.from_arrow(columns.to_arrow()).create("dealt")
    connection.execute(f"create table few as from dealt limit {FLOP_DEALS}")

    def python(*arguments: str):
        return lambda: subprocess.run([sys.executable, *arguments], check=True, capture_output=True)

    connected, queried = medians(
        python("-c", "import pokertables; pokertables.connect()"),
        python("-m", "pokertables", "sql", "select 1"),
    )
    yield Figure("`connect()` in a new process", connected, None, '`sql "select 1"`', queried)

    def query(text: str):
        return lambda: connection.sql(text).fetchall()[0][0]

    lists = dealt["Cards"].str.split(" ").to_list()
    scorers = [
        query("select sum(hand_strength(Cards)) from dealt"),
        query("select sum(hand_strength(Packed)) from dealt"),
        lambda: sum(7463 - evaluate_cards(*hand) for hand in lists),
    ]
    sums: set[int] = set()
    *ours, peer = medians(*(lambda scorer=scorer: sums.add(scorer()) for scorer in scorers))
    agree(len(sums), 1)
    for spelling, seconds in zip(("`Ah Kd`", "`AhKd`"), ours, strict=True):
        yield Figure(
            f"SQL `hand_strength`, 2M hands spelt {spelling}", seconds, None, "phevaluator", peer
        )

    for macro in ("labels", "made_hand", "flush_draw", "straight_draw"):
        [seconds] = medians(query(f"select count({macro}(Hole, Flop)) from dealt"))
        yield Figure(f"SQL `{macro}`, 2M flops: {HANDS / seconds:,.0f} a second", seconds)

    [seconds] = medians(query("select avg(equity(Hole, Opponent, Flop)) from few"))
    yield Figure(f"SQL `equity`, 10,000 flops: {FLOP_DEALS / seconds:,.0f} a second", seconds)
