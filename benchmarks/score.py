"""Scoring random hands, with every input check on."""

from collections.abc import Iterator
from itertools import starmap
from pathlib import Path

import holdem_hand_evaluator
import numpy as np
import pkrbot
import polars as pl
from phevaluator import evaluate_cards, evaluate_omaha_cards

import pokertables
from benchmarks.timing import Figure, agree, command, medians

CALLS = 100_000
HANDS = 3_000_000
OMAHA_HANDS = 1_000_000


def figures(scratch: Path) -> Iterator[Figure]:
    for size in (5, 7):
        yield _one_at_a_time(pokertables.simulate(CALLS, size, seed=1, raw=True)["Cards"].to_list())
    dealt = pokertables.simulate(HANDS, 7, seed=1, raw=True).select("Deal", "Cards")
    yield _from_numbers(dealt)
    yield from _from_text(dealt.select("Cards"))
    yield _omaha()
    yield from _files(dealt, scratch)


def _one_at_a_time(hands: list[str]) -> Figure:
    """Both start from the same text, and give a number."""

    def ours() -> list[int]:
        return [pokertables.hand_strength(hand) for hand in hands]

    def theirs() -> list[int]:
        return [evaluate_cards(*hand.split()) for hand in hands]

    agree(ours(), [7463 - rank for rank in theirs()])
    seconds, peer = medians(ours, theirs, runs=5)
    work = f"`hand_strength` in Python, {CALLS:,} calls on {len(hands[0].split())} cards"
    return Figure(work, seconds, None, "phevaluator", peer)


def _agree_on_order(ours: pl.LazyFrame, theirs: list[int]) -> None:
    agree(
        *(
            found.rank("dense").to_list()
            for found in (ours.collect()["Strength"], pl.Series(theirs))
        )
    )


def _from_numbers(dealt: pl.DataFrame) -> Figure:
    names = pokertables.scan("Cards").collect()["Card"].to_list()
    cards = (pl.col("Cards").str.slice(3 * place, 2).alias(f"c{place}") for place in range(7))
    numbers = dealt.select(c.replace_strict(names, range(52), return_dtype=pl.Int64) for c in cards)
    faces = list(map(pkrbot.Card, names))
    objects = [[faces[card] for card in hand] for hand in numbers.iter_rows()]
    query = numbers.lazy().select(pokertables.strength(*numbers.columns, notation="id"))
    _agree_on_order(query, list(map(pkrbot.evaluate, objects)))
    ours, peer = medians(query.collect, lambda: list(map(pkrbot.evaluate, objects)), runs=5)
    return Figure("Polars, 3M hands as card numbers", ours, None, "pkrbot", peer)


def _from_text(text: pl.DataFrame) -> Iterator[Figure]:
    packed = text["Cards"].str.replace_all(" ", "").to_list()
    symbols = text.select(pl.col("Cards").str.replace_many(list("cdhs"), list("♣♦♥♠")))
    queries = [frame.lazy().select(pokertables.strength("Cards")) for frame in (text, symbols)]

    def theirs() -> list[int]:
        return list(map(holdem_hand_evaluator.evaluate_hand, packed))

    for query in queries:
        _agree_on_order(query, theirs())
    plain, symbolic, peer = medians(*(query.collect for query in queries), theirs, runs=5)
    yield Figure("Polars, 3M hands as text", plain, None, "holdem-hand-evaluator", peer)
    yield Figure("Polars, 3M hands as `A♥ K♦ …`", symbolic, None, "the same, on plain text", peer)


def _omaha() -> Figure:
    decks = np.tile(np.arange(52, dtype=np.int8), (OMAHA_HANDS, 1))
    cards = np.random.default_rng(1).permuted(decks, axis=1)[:, :9]
    names = [*(f"board{n}" for n in range(1, 6)), *(f"hole{n}" for n in range(1, 5))]
    numbers, hands = pl.DataFrame(cards, dict.fromkeys(names, pl.Int64)), cards.tolist()
    query = numbers.lazy().select(pokertables.strength(*names, notation="id", game="omaha"))

    def theirs() -> list[int]:
        return list(starmap(evaluate_omaha_cards, hands))

    agree(query.collect()["Strength"].to_list(), [7463 - rank for rank in theirs()])
    ours, peer = medians(query.collect, theirs)
    return Figure("Polars, 1M Omaha hands as card numbers", ours, None, "phevaluator", peer)


def _files(dealt: pl.DataFrame, scratch: Path) -> Iterator[Figure]:
    for kind in ("csv", "parquet"):
        for copies in (1, 10):
            given, scored = scratch / f"given.{kind}", scratch / f"scored.{kind}"
            getattr(pl.concat([dealt.lazy()] * copies), f"sink_{kind}")(given)
            seconds, peak = command("score", "--file", given, "-o", scored)
            yield Figure(f"`score --file`, {3 * copies}M rows of {kind}", seconds, peak)
            scored.unlink()
