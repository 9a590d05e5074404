"""How soon SQL starts, and the macros on long columns, with every input check on."""

import compileall
import subprocess
import sys
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path

import polars as pl
from phevaluator import Card, evaluate_cards

import pokertables
from benchmarks.timing import Figure, agree, medians
from pokertables.warehouse.folder import Folder

SAMPLES = Path(__file__).parents[1] / "tests" / "samples"
HANDS = 2_000_000
FLOP_DEALS = 10_000
FLUSH_RANKS = range(323, 1600)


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

    yield from _starts(scratch)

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

    joined, inner = medians(
        query("select count(*) from dealt join Five on Strength = hand_strength(Cards)"),
        query(
            "select count(*) from (select hand_strength(Cards) as Strength from dealt) "
            "join Five using (Strength)"
        ),
    )
    yield Figure("SQL join on `hand_strength`, 2M hands", joined, None, "by an inner query", inner)

    for macro in ("labels", "made_hand", "flush_draw", "straight_draw"):
        [seconds] = medians(query(f"select count({macro}(Hole, Flop)) from dealt"))
        yield Figure(f"SQL `{macro}`, 2M flops: {HANDS / seconds:,.0f} a second", seconds)

    [seconds] = medians(query("select avg(equity(Hole, Opponent, Flop)) from few"))
    yield Figure(f"SQL `equity`, 10,000 flops: {FLOP_DEALS / seconds:,.0f} a second", seconds)

    yield _odds(connection, 5, 2_000)
    yield _odds(connection, 6, 20_000)


def _starts(scratch: Path) -> Iterator[Figure]:
    """A new process and one small query, beside plain DuckDB on the same parquet."""

    def python(*arguments: object):
        command = [sys.executable, *map(str, arguments)]
        return lambda: subprocess.run(command, check=True, capture_output=True)

    compileall.compile_dir(Path(pokertables.__file__).parent, quiet=1)  # As an install does.
    store = scratch / "sql-played"
    pokertables.load(SAMPLES / "store_faults" / "mine.txt", played=store)
    for table, column, files in [
        ("Five", "Hand", Folder.find().path / "Five.parquet"),
        ("PlayedSeats", "Player", store / "tables" / "PlayedSeats" / "*.parquet"),
    ]:
        query = f"select {column}, count(*) from {table} group by all"
        plain = query.replace(table, f"'{files}'")
        connect = f"import pokertables; pokertables.connect(played={str(store)!r})"
        *ours, peer = medians(
            python("-m", "pokertables", "sql", query, "--played", store),
            python("-c", f"{connect}.sql({query!r}).fetchall()"),
            python("-c", f"import duckdb; duckdb.connect().sql({plain!r}).fetchall()"),
            runs=9,
        )
        for way, seconds in zip(("`sql`", "`connect()`"), ours, strict=True):
            yield Figure(f"{way}, a small query of `{table}`", seconds, None, "plain DuckDB", peer)
    yield Figure("`--help`", *medians(python("-m", "pokertables", "--help"), runs=9))


def _odds(connection, size: int, rows: int) -> Figure:
    seen = f"select left(Cards, {3 * size}) as Cards from dealt limit {rows}"
    connection.execute(f"create or replace table seen as {seen}")
    hands = [hand for (hand,) in connection.table("seen").fetchall()]
    counted = "select sum(Count) filter (Hand = 'Flush') from seen, odds(Cards)"
    flushes: set[int] = set()
    ours, peer = medians(
        lambda: flushes.add(connection.sql(counted).fetchall()[0][0]),
        lambda: flushes.add(sum(map(_flushes, hands))),
    )
    agree(len(flushes), 1)
    work = f"SQL `odds`, {rows:,} rows of {size} cards: {rows / ours:,.0f} a second"
    return Figure(work, ours, None, "phevaluator, dealing each runout", peer)


def _flushes(hand: str) -> int:
    """How many runouts end in a flush, by the peer's ranks."""
    seen = [Card.to_id(card) for card in hand.split()]
    runouts = combinations(set(range(52)).difference(seen), 7 - len(seen))
    return sum(evaluate_cards(*seen, *runout) in FLUSH_RANKS for runout in runouts)
