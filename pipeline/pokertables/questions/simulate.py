"""Dealing at random: single hands to set beside the exact counts, or tables of players."""

import secrets
from collections.abc import Iterator
from typing import Literal, TypedDict, Unpack, overload

import numpy as np
import polars as pl

from pokertables import progress
from pokertables.cards import numbers
from pokertables.cards.card import HandArray, Ints
from pokertables.cards.deck import Deck
from pokertables.cards.games import BOARD_SIZE, HAND_SIZE, HOLDEM
from pokertables.cards.hand_text import joined, spell_hands
from pokertables.cards.numbers import Notation
from pokertables.errors import MOST_SEED, PokerError, option, whole_number
from pokertables.kernels import pots
from pokertables.kernels.scorer import Scorer
from pokertables.models import kernel_inputs
from pokertables.questions.made_hands import BestHands
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

STYLES: Styles = {
    "Count": "count",
    "Expected": "rounded",
    "Observed": "percent",
    "Probability": "percent",
    "Z": "rounded",
    "Share": "percent",
    "StandardError": "percent",
}

MOST_DEALS = 1_000_000_000
_DEALS_AT_A_TIME = 20_000
_FEWEST_EXPECTED_FOR_Z = 5
[_HOLE_SIZE] = HOLDEM.hole_sizes


class _Keywords(TypedDict, total=False):
    players: int | None
    raw: bool
    notation: Notation | None
    deck: Deck | None
    dir: Dir


@overload
def simulate(
    deals: int = ...,
    size: int | None = ...,
    seed: int | None = ...,
    *,
    stream: Literal[False] = ...,
    **keywords: Unpack[_Keywords],
) -> pl.DataFrame: ...
@overload
def simulate(
    deals: int = ...,
    size: int | None = ...,
    seed: int | None = ...,
    *,
    stream: Literal[True],
    **keywords: Unpack[_Keywords],
) -> Iterator[pl.DataFrame]: ...
def simulate(
    deals: int = 100_000,
    size: int | None = None,
    seed: int | None = None,
    *,
    players: int | None = None,
    raw: bool = False,
    notation: Notation | None = None,
    stream: bool = False,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.DataFrame | Iterator[pl.DataFrame]:
    """Shuffle and deal hands of five cards, or of `size`, and Count each category.

    Observed is its share of the deals. Z is its distance from Expected in standard deviations,
    and null where under five are expected. With `players`, each deal is a table of Hold'em, and a
    category gets its Share of the winning hands, with the StandardError.

    `raw` gives the deals themselves: with `players`, a row a seat, with its Share of the pot. Their
    cards are numbers if a `notation` is given. `stream` gives the rows as a series of frames.
    """
    folder = Folder.find(dir, deck)
    folder.deck.refuse_wilds("simulate")
    cards = _cards_a_deal(size, players, folder.deck)
    whole_number(deals, option("deals"), 1, MOST_DEALS)
    notation = numbers.check_notation(notation)
    if notation and not raw:
        raise PokerError(f"{option('notation')} goes with {option('raw', True)}")
    if seed is None:
        seed = secrets.randbelow(1_000_000)
        progress.say(f"Repeat these deals with {option('seed', seed)}.")
    whole_number(seed, option("seed"), 0, MOST_SEED)
    scorer = kernel_inputs.scorer(folder)
    tables = (
        (numbered, _seated(dealt) if players else [dealt])
        for numbered, dealt in _shuffled(folder.deck, deals, cards, seed)
    )
    if raw:
        results = (_raw(scorer, numbered, hands, notation) for numbered, hands in tables)
        return results if stream else pl.concat(results)
    counts = np.zeros(len(scorer.hand_names) + 1, dtype=np.int64)
    for _, hands in tables:
        best = np.max([scorer.strengths(hand) for hand in hands], axis=0)
        counts += np.bincount(scorer.hand_orders[best], minlength=len(counts))
    counted = pl.DataFrame({"Hand": scorer.hand_names, "Count": counts[1:]}).reverse()
    rows = _shares(counted, deals) if players else _beside_exact(counted, deals, cards, folder)
    return iter([rows]) if stream else rows


def _cards_a_deal(size: int | None, players: int | None, deck: Deck) -> int:
    if players is None:
        size = HAND_SIZE if size is None else size
        deck.check_hand_size(size)
        return size
    whole_number(players, option("players"), 2, HOLDEM.most_players)
    if size not in (None, _HOLE_SIZE + BOARD_SIZE):
        raise PokerError(
            f"{option('players', players)} deals Hold'em, where a hand has seven cards: "
            f"leave out {option('size', size)}"
        )
    return _HOLE_SIZE * players + BOARD_SIZE


def _shuffled(deck: Deck, deals: int, size: int, seed: int) -> Iterator[tuple[Ints, HandArray]]:
    """Batches of deals, each with its number: the top cards after that much of a shuffle."""
    random = np.random.default_rng(seed)
    with progress.task("Dealing", deals) as task:
        for before in range(0, deals, _DEALS_AT_A_TIME):
            columns = np.arange(min(_DEALS_AT_A_TIME, deals - before))
            decks = np.array(deck.cards, dtype=np.uint8)[:, None].repeat(len(columns), axis=1)
            for place in range(size):  # Fisher-Yates, on every column at once.
                chosen = random.integers(place, deck.size, len(columns)) * len(columns) + columns
                decks[place], decks.ravel()[chosen] = decks.take(chosen), decks[place].copy()
            yield before + 1 + columns, decks[:size]
            task.advance(len(columns))


def _seated(dealt: HandArray) -> list[HandArray]:
    """Each player's hole cards, and then the board."""
    holes, board = dealt[:-BOARD_SIZE], dealt[-BOARD_SIZE:]
    return [np.vstack([hole, board]) for hole in np.split(holes, len(holes) // _HOLE_SIZE)]


def _raw(
    scorer: Scorer, deals: Ints, hands: list[HandArray], notation: Notation | None
) -> pl.DataFrame:
    """A row for each deal and player."""
    strengths = np.array([scorer.strengths(hand) for hand in hands])
    cards = np.stack(hands, axis=2).reshape(len(hands[0]), -1)
    best = BestHands(scorer, cards, strengths.T.ravel()).columns()
    if len(hands) == 1:
        return pl.DataFrame({"Deal": deals, "Cards": _written(cards, notation)}).hstack(best)
    hole = _written(np.sort(cards[:_HOLE_SIZE], axis=0)[::-1], notation)
    seats = {
        "Deal": deals.repeat(len(hands)),
        "Player": np.tile(np.arange(1, len(hands) + 1, dtype=np.int32), len(deals)),
        "Hole": hole if notation else hole.str.replace(" ", "", literal=True),
        "Board": _written(cards[_HOLE_SIZE:], notation),
    }
    shares = pots.shares(strengths[:, None]).T.ravel()
    return pl.DataFrame(seats).hstack(best).with_columns(Share=shares)


def _written(hands: HandArray, notation: Notation | None) -> pl.Series:
    return joined(hands, " ", numbers.spelling(notation)) if notation else spell_hands(hands)


def _shares(counted: pl.DataFrame, deals: int) -> pl.DataFrame:
    """Those who split a pot have the same category, so each deal counts once."""
    share = pl.col("Count") / deals
    return counted.with_columns(Share=share, StandardError=(share * (1 - share) / deals).sqrt())


def _beside_exact(counted: pl.DataFrame, deals: int, size: int, folder: Folder) -> pl.DataFrame:
    exact = (
        kernel_inputs.table(folder, "HandCounts").filter(Size=size).select("Hand", "Probability")
    )
    count, chance, expected = pl.col("Count"), pl.col("Probability"), pl.col("Probability") * deals
    return exact.join(counted, on="Hand", maintain_order="left").select(
        "Hand",
        "Count",
        Expected=expected,
        Observed=count / deals,
        Probability=chance,
        Z=pl.when(expected >= _FEWEST_EXPECTED_FOR_Z).then(
            (count - expected) / (expected * (1 - chance)).sqrt()
        ),
    )
