"""Dealing at random, to set beside the exact counts."""

import secrets
from collections.abc import Iterator
from typing import Literal, TypedDict, Unpack, overload

import numpy as np
import polars as pl

from pokertables import progress
from pokertables.cards import numbers
from pokertables.cards.card import HandArray
from pokertables.cards.deck import Deck
from pokertables.cards.hand_text import spell_hands
from pokertables.cards.numbers import Notation
from pokertables.errors import MOST_SEED, PokerError, option, whole_number
from pokertables.models import kernel_inputs
from pokertables.questions.best_hands import BestHands
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

STYLES: Styles = {
    "Count": "count",
    "Expected": "rounded",
    "Observed": "percent",
    "Probability": "percent",
    "Z": "rounded",
}

MOST_DEALS = 1_000_000_000
_DEALS_AT_A_TIME = 20_000
_FEWEST_EXPECTED_FOR_Z = 5


class _Keywords(TypedDict, total=False):
    raw: bool
    notation: Notation | None
    deck: Deck | None
    dir: Dir


@overload
def simulate(
    deals: int = ...,
    size: int = ...,
    seed: int | None = ...,
    *,
    stream: Literal[False] = ...,
    **keywords: Unpack[_Keywords],
) -> pl.DataFrame: ...
@overload
def simulate(
    deals: int = ...,
    size: int = ...,
    seed: int | None = ...,
    *,
    stream: Literal[True],
    **keywords: Unpack[_Keywords],
) -> Iterator[pl.DataFrame]: ...
def simulate(
    deals: int = 100_000,
    size: int = 5,
    seed: int | None = None,
    *,
    raw: bool = False,
    notation: Notation | None = None,
    stream: bool = False,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame | Iterator[pl.DataFrame]:
    """Shuffle and deal, and compare each category's Count with the Expected one.

    Observed is its share of the deals. Z is its distance from Expected in standard deviations,
    and null where under five are expected. `raw` gives the deals themselves, with their
    Cards as numbers if a `notation` is given. `stream` gives the rows as a series of frames.
    """
    results = _simulation(deals, size, seed, raw, notation, Folder.find(dir, deck))
    return results if stream else pl.concat(results)


def _simulation(
    deals: int, size: int, seed: int | None, raw: bool, notation: Notation | None, folder: Folder
) -> Iterator[pl.DataFrame]:
    folder.deck.refuse_wilds("simulate")
    folder.deck.check_hand_size(size)
    whole_number(deals, option("deals"), 1, MOST_DEALS)
    notation = numbers.check_notation(notation)
    if notation and not raw:
        raise PokerError(f"{option('notation')} goes with {option('raw', True)}")
    if seed is None:
        seed = secrets.randbelow(1_000_000)
        progress.say(f"Repeat these deals with {option('seed', seed)}.")
    scorer = kernel_inputs.scorer(folder)
    counts = np.zeros(len(scorer.hand_names) + 1, dtype=np.int64)
    for before, hands in _shuffled(
        folder.deck, deals, size, whole_number(seed, option("seed"), 0, MOST_SEED)
    ):
        strengths = scorer.strengths(hands)
        counts += np.bincount(scorer.hand_orders[strengths], minlength=len(counts))
        if raw:
            yield pl.DataFrame(
                {
                    "Deal": np.arange(len(strengths), dtype=np.int64) + before + 1,
                    "Cards": _as_numbers(hands, notation) if notation else spell_hands(hands),
                }
            ).hstack(BestHands(scorer, hands, strengths).columns())
    if raw:
        return
    exact = kernel_inputs.table(folder, "HandCounts")
    chance, expected = pl.col("Probability"), pl.col("Probability") * deals
    count = pl.col("Hand").replace_strict(
        scorer.hand_names, counts[1:].tolist(), return_dtype=pl.Int64
    )
    yield exact.filter(Size=size).select(
        "Hand",
        Count=count,
        Expected=expected,
        Observed=count / deals,
        Probability=chance,
        Z=pl.when(expected >= _FEWEST_EXPECTED_FOR_Z).then(
            (count - expected) / (expected * (1 - chance)).sqrt()
        ),
    )


def _as_numbers(hands: HandArray, notation: Notation) -> pl.Series:
    spelling = numbers.spelling(notation)
    cards = (pl.Series(faces).replace_strict(spelling) for faces in hands)
    return pl.select(pl.concat_str(cards, separator=" ")).to_series()


def _shuffled(deck: Deck, deals: int, size: int, seed: int) -> Iterator[tuple[int, HandArray]]:
    random = np.random.default_rng(seed)
    cards = np.array(deck.cards, dtype=np.uint8)[:, None]
    with progress.task("Dealing", deals) as task:
        for before in range(0, deals, _DEALS_AT_A_TIME):
            count = min(_DEALS_AT_A_TIME, deals - before)
            yield before, _deal(random, np.repeat(cards, count, axis=1), size)
            task.advance(count)


def _deal(random: np.random.Generator, decks: HandArray, size: int) -> HandArray:
    """The top `size` cards of each column of `decks`, after that much of a Fisher-Yates shuffle.

    It shuffles `decks` in place.
    """
    cards, count = decks.shape
    columns = np.arange(count)
    for place in range(size):
        chosen = random.integers(place, cards, count)
        decks[place], decks[chosen, columns] = decks[chosen, columns], decks[place].copy()
    return decks[:size]
