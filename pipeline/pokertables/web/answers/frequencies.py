"""Frequencies: how often each hand is dealt."""

import polars as pl
from starlette.datastructures import QueryParams

from pokertables.cards.deck import STANDARD, Deck
from pokertables.errors import PokerError, choose
from pokertables.models import kernel_inputs
from pokertables.warehouse.folder import Dir, Folder

_TITLES = {
    STANDARD: "52 cards",
    Deck(short_deck=True): "Short deck",
    Deck(2): "Two decks",
    Deck(6): "Six decks",
    Deck(jokers=1): "One joker",
    Deck(jokers=2): "Two jokers",
    Deck(wild=2): "Deuces wild",
}
_REDUCED_HANDS = {"5": "Five", "7": "Seven"}


def decks() -> list[dict[str, object]]:
    return [
        {"name": deck.name, "title": title, "sizes": deck.hand_sizes}
        for deck, title in _TITLES.items()
    ]


def frequencies(query: QueryParams, dir: Dir) -> object:
    """The rows of HandCounts, which itself would make five cards wait for the seven-card tables."""
    named = {deck.name: deck for deck in _TITLES}
    deck = named[choose(query.get("deck", STANDARD.name), named, "deck")]
    size = choose(query.get("size", "7"), _REDUCED_HANDS, "hand size")
    if int(size) not in deck.hand_sizes:
        raise PokerError(f"a hand of {size} cards is not supported with {_TITLES[deck].lower()}")
    table, count = _REDUCED_HANDS[size], pl.col("Count")
    return (
        kernel_inputs.table(Folder.find(dir, deck), table)
        .group_by("Hand")
        .agg(pl.max("Strength"), Count=pl.sum(f"{table}Equiv"))
        .sort("Strength", descending=True)
        .select(
            pl.lit(int(size)).alias("Size"),
            "Hand",
            count,
            Probability=count / count.sum(),
            OddsAgainst=(count.sum() - count) / count,
        )
        .to_dicts()
    )
