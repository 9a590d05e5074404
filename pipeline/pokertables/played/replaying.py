"""From what the formats read to what the models need: frames in and out of the dealer's loop."""

from enum import IntEnum
from functools import partial

import numpy as np
import polars as pl

from pokertables.cards.card import NAMES
from pokertables.kernels.boards import Array
from pokertables.parallel import spans
from pokertables.played import dealing
from pokertables.played.dealing import CARD_BITS, NONE, Kind, Position, Rival
from pokertables.played.formats.format import Reading
from pokertables.played.formats.notation import CARD
from pokertables.played.variants import VARIANTS

_IN_CACHE = 4096
"""So many records stay in the processor's cache while their fields are copied one by one."""
_DECISIONS = {"1": "Fold-", "2": "Check-", "3": "Call-", "4": "Bet-", "5": "Raise-"}


def replayed(reading: Reading) -> dict[str, pl.DataFrame]:
    """Replay a reading, whose hands are numbered from 0, and give the models' inputs by name."""
    by_game = partial(pl.col("Game").replace_strict, list(VARIANTS), default=0)
    hands = reading.hands.with_columns(
        HoleSize=by_game([variant.hole_size for variant in VARIANTS.values()]),
        LowestCard=by_game([variant.deck.cards[0] for variant in VARIANTS.values()]),
        Events=np.bincount(reading.events["TextIndex"], minlength=reading.hands.height),
    )
    events = reading.events.select(
        "Kind",
        "Means",
        "Run",
        "IsAllIn",
        pl.col("Seat", "Amount").fill_null(NONE),
        Who=pl.when(pl.col("Player").is_not_null())
        .then(pl.col("Player").hash().reinterpret(signed=True))
        .otherwise(0),
        Cards=_packed(reading.events["Cards"]),
    )
    given = hands.select(
        pl.col("TextIndex", "Events", "HoleSize", "LowestCard", "BigBlind", "Button").fill_null(0),
        pl.col("HoldsUncalled").cast(pl.Int32).fill_null(NONE),
    )
    played = _records(given, dealing.HAND)
    seats = np.zeros(int((events["Kind"] == Kind.SEAT).sum()), dealing.SEAT)
    actions = np.zeros(int((events["Kind"] <= Kind.WAGER).sum()), dealing.ACTION)
    streets = np.zeros(3 * len(seats), dealing.STREET)
    acted, seen = dealing.play(played, _records(events, dealing.EVENT), seats, actions, streets)

    found = _frame(played).drop(given.columns)
    unread = found.select(pl.coalesce(pl.col("Unread", "Stranger").replace(NONE, None))).to_series()
    line = pl.col("Line").cast(pl.String).str.replace_many(_DECISIONS)
    return {
        "ReplayedHands": hands.hstack(found).with_columns(
            UnreadLine=reading.events["Words"].gather(unread), Board=_spelt(found["Board"])
        ),
        "ReplayedSeats": _frame(seats)
        .filter("IsDealtIn")
        .with_columns(
            _named("Position", Position), Player=pl.lit(reading.events["Player"]).gather("Event")
        ),
        "ReplayedActions": _frame(actions[:acted]).with_columns(
            _named("Deed", Kind),
            _named("Position", Position),
            _named("Aggressor", Rival),
            _named("EarlierAggressor", Rival),
        ),
        "ReplayedStreets": _frame(streets[:seen]).with_columns(
            pl.when(pl.col("Line") > 0).then(line.str.strip_suffix("-"))
        ),
    }


def load_the_dealer() -> None:
    kinds = dealing.HAND, dealing.EVENT, dealing.SEAT, dealing.ACTION, dealing.STREET
    dealing.play(*(np.zeros(0, fields) for fields in kinds))


def _records(rows: pl.DataFrame, fields: np.dtype[np.void]) -> Array:
    records, columns = np.zeros(rows.height, fields), {c.name: c.to_numpy() for c in rows}
    for span in spans(rows.height, _IN_CACHE):
        for name, column in columns.items():
            records[span][name] = column[span]
    return records


def _frame(records: Array) -> pl.DataFrame:
    columns = {
        name: np.empty(len(records), records.dtype[name]) for name in records.dtype.names or ()
    }
    for span in spans(len(records), _IN_CACHE):
        for name, column in columns.items():
            column[span] = records[span][name]
    return pl.DataFrame(columns)


def _named(column: str, values: type[IntEnum]) -> pl.Expr:
    """A column of the enumeration's numbers as its names: Small Blind, or BTN."""
    names = [v.name if values is Position else v.name.replace("_", " ").title() for v in values]
    return pl.lit(pl.Series(column, names, pl.Enum(names))).gather(column)


def _packed(cards: pl.Series) -> Array:
    """Each list of cards as one number. What is no card, such as ??, is left out."""
    names = cards.drop_nulls().str.replace_all("[^2-9TJQKAcdhs]+", "")
    octal = {name: f"{face + 1:02o}" for face, name in enumerate(NAMES)}
    digits = names.str.extract(f"^(?:{CARD}){{1,9}}$", 0).str.replace_many(octal)
    packed = digits.str.to_integer(base=8).fill_null(0)
    every = np.zeros(len(cards), np.int64)
    every[cards.is_not_null().to_numpy()] = packed.to_numpy()
    return every


def _spelt(boards: pl.Series) -> pl.Expr:
    names = pl.Series([None, *NAMES])
    cards = [names.gather(boards // 2 ** (CARD_BITS * place) % 2**CARD_BITS) for place in range(5)]
    spelt = pl.concat_str(map(pl.lit, cards[::-1]), separator=" ", ignore_nulls=True)
    return spelt.replace("", None)
