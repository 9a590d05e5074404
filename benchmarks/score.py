"""Scoring random seven-card hands, with every input check on."""

from collections.abc import Iterator
from pathlib import Path

import holdem_hand_evaluator
import pkrbot
import polars as pl
from phevaluator import evaluate_cards

import pokertables
from benchmarks.timing import Figure, agree, command, medians

HANDS = 3_000_000


def _places(values: list[int]) -> list[int]:
    return pl.Series(values).rank("dense").to_list()


def figures(scratch: Path) -> Iterator[Figure]:
    dealt = pokertables.simulate(HANDS, 7, seed=1, raw=True)
    text, order = dealt.select("Cards"), dealt["Strength"].rank("dense").to_list()
    names = pokertables.scan("Cards").collect()["Card"].to_list()
    split = text["Cards"].str.split(" ")
    numbers = pl.DataFrame(
        {
            f"c{n}": split.list.get(n).replace_strict(names, range(52), return_dtype=pl.Int64)
            for n in range(7)
        }
    )

    faces = list(map(pkrbot.Card, names))
    objects = [[faces[card] for card in hand] for hand in numbers.iter_rows()]
    by_number = numbers.lazy().select(pokertables.strength(*numbers.columns, notation="id"))
    agree(by_number.collect().to_series().to_list(), dealt["Strength"].to_list())
    agree(order, _places(list(map(pkrbot.evaluate, objects))))
    ours, peer = medians(by_number.collect, lambda: list(map(pkrbot.evaluate, objects)), runs=5)
    yield Figure("Polars, 3M hands as card numbers", ours, None, "pkrbot", peer, "4×")
    objects.clear()

    evaluate, packed = (
        holdem_hand_evaluator.evaluate_hand,
        text["Cards"].str.replace_all(" ", "").to_list(),
    )
    by_text = text.lazy().select(pokertables.strength("Cards"))
    agree(
        by_text.collect().to_series().rank("dense").to_list(), _places(list(map(evaluate, packed)))
    )
    ours, peer = medians(by_text.collect, lambda: list(map(evaluate, packed)), runs=5)
    yield Figure("Polars, 3M hands as text", ours, None, "holdem-hand-evaluator", peer, "2×")

    symbols = (
        text.lazy().select(pl.col("Cards").str.replace_many(list("cdhs"), list("♣♦♥♠"))).collect()
    )
    [ours] = medians(lambda: symbols.select(pokertables.strength("Cards")), runs=1)
    yield Figure(
        "Polars, 3M hands in a rarer spelling (`A♥`)", ours, None, "the same, on plain text", peer
    )

    connection, lists = pokertables.connect(), split.head(2_000_000).to_list()
    connection.from_arrow(text.head(len(lists)).to_arrow()).create("dealt")
    total = connection.sql("select sum(hand_strength(Cards)) from dealt")
    sums: list[int] = []
    ours, peer = medians(
        lambda: sums.append(total.fetchall()[0][0]),
        lambda: sums.append(sum(7463 - evaluate_cards(*hand) for hand in lists)),
    )
    agree(len(set(sums)), 1)
    yield Figure("SQL `hand_strength`, 2M hands as text", ours, None, "phevaluator", peer, "3×")

    hand = lists[0]
    ours, peer = medians(lambda: pokertables.score(hand), lambda: evaluate_cards(*hand), runs=101)
    yield Figure("`score`, one hand in Python", ours, None, "phevaluator", peer)
    lists.clear()

    for kind in ("csv", "parquet"):
        for copies, target in ((1, ""), (10, "10× the above")):
            given, scored = scratch / f"given.{kind}", scratch / f"scored.{kind}"
            getattr(pl.concat([dealt.lazy().select("Deal", "Cards")] * copies), f"sink_{kind}")(
                given
            )
            seconds, peak = command("score", "--file", given, "-o", scored)
            yield Figure(
                f"`score --file`, {3 * copies}M rows of {kind}", seconds, peak, target=target
            )
            scored.unlink()
