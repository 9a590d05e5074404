"""A row's columns as flat fields, in which a rank and its suit are one card."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

import polars as pl

from pokertables.cards.cells import MOST_PLACES
from pokertables.cards.spellings import RANK_SPELLINGS, SUIT_SPELLINGS
from pokertables.files.columns import headings
from pokertables.files.columns.card_like import look
from pokertables.files.columns.sample import Sample, most
from pokertables.files.reading import Reading

_RANK_OR_SUIT = r"(?i)rank|value|face|suit|card|[\W_]|(?<![a-z])[rsv](?![a-z])"


@dataclass(frozen=True)
class Fields:
    suits: Mapping[str, str] = field(default_factory=dict)
    """For a field of ranks, the field of their suits."""
    spread: Collection[str] = ()
    """Lists of texts in which each text is a player's."""

    def of(self, columns: Iterable[pl.Series], needed: Iterable[str] = ()) -> dict[str, pl.Series]:
        """Nested values are named like `players[1].cards`, and a card after its rank."""
        fields: dict[str, pl.Series] = {}
        for name, part in (part for column in columns for part in self._flat(column.name, column)):
            while name in fields:
                name += "_"
            fields[name] = part
        for rank, suit in self.suits.items():
            if rank in fields and suit in fields:
                fields[rank] = pl.select(_card(pl.lit(fields[rank]), pl.lit(fields.pop(suit))))[
                    :, 0
                ]
        for name in set(needed) - fields.keys():  # The lists of this batch are shorter.
            fields[name] = pl.repeat(None, len(part), dtype=pl.String, eager=True)
        return {
            name: part if part.name == name else part.alias(name) for name, part in fields.items()
        }

    def _flat(self, name: str, column: pl.Series) -> Iterator[tuple[str, pl.Series]]:
        inner = getattr(column.dtype, "inner", None)
        if column.dtype == pl.Struct:
            column = column.alias("")  # Polars takes a name such as ^x$ for a pattern.
            if card := _card_object(column.dtype, pl.first()):
                yield name, column.to_frame().select(card[0]).to_series()
            else:
                for part in column.struct.unnest():
                    yield from self._flat(f"{name}.{part.name}", part)
        elif inner is not None and (inner.is_nested() or name in self.spread):
            items = column.alias("").cast(pl.List(inner))
            if card := _card_object(inner, pl.element()):
                yield name, items.list.eval(card[0])
            else:
                longest = (
                    items.list.len().fill_null(0).clip(0, MOST_PLACES).to_numpy().max(initial=0)
                )
                for place in range(longest or 1):
                    item = items.list.get(place, null_on_oob=True)
                    yield from self._flat(f"{name}[{place + 1}]", item)
        else:
            yield name, column


def _card(rank: pl.Expr, suit: pl.Expr) -> pl.Expr:
    ranks, suits = (part.cast(pl.String).str.strip_chars() for part in (rank, suit))
    return pl.concat_str(ranks.str.strip_suffix(".0"), suits, ignore_nulls=True)


def _card_object(dtype: Any, value: pl.Expr) -> list[pl.Expr]:
    """The card, if the value is like {"rank": "K", "suit": "hearts"}."""
    keys = {
        key.name.lower(): key for key in getattr(dtype, "fields", []) if not key.dtype.is_nested()
    }
    return [
        _card(value.struct.field(keys[rank].name), value.struct.field(keys[suit].name))
        for rank in ("rank", "value", "face", "number", "r", "v")
        for suit in ("suit", "s")
        if rank in keys and suit in keys and keys[suit].dtype == pl.String
    ]


def flattened(rows: pl.DataFrame, reading: Reading, players: bool) -> tuple[Fields, Sample]:
    """How to flatten rows like these, and what they then show."""
    plain = Fields().of(rows)
    sample = Sample(plain, reading.notation, reading.game)
    lists = [name for name in plain if players and plain[name].dtype == pl.List(pl.String)]
    spread = [
        name
        for name in lists
        if any(len(look(first).faces) > 1 for first in plain[name].list.first())
        and not headings.names_board(name)
    ]
    fields = Fields(_suits_of_ranks(sample), tuple(spread))
    if fields != Fields():
        sample = Sample(fields.of(rows), reading.notation, reading.game)
    return fields, sample


def _suits_of_ranks(sample: Sample) -> dict[str, str]:
    """Paired by heading, as rank1 and suit1 are, or else by the side on which the ranks stand."""

    def holds(name: str, spellings: Collection[str]) -> bool:
        texts = [cell.text.lower().removesuffix(".0") for cell in sample.cells[name]]
        return most(text in spellings for text in texts)

    def card_of(name: str) -> str:
        return re.sub(_RANK_OR_SUIT, "", name).lower()

    names = list(sample.cells)
    suits = [name for name in names if holds(name, SUIT_SPELLINGS)]
    if len(suits) < 2 and not any(map(headings.names_cards, suits)):  # It may be C for call.
        return {}
    ranks = [name for name in names if holds(name, {"1", *RANK_SPELLINGS})]
    undealt = [name for name in names if not sample.cells[name]]
    suits += [name for name in undealt if "suit" in headings.words(name)]
    by_heading = {card_of(name): name for name in undealt + ranks if name not in suits}
    if pairs := {by_heading[card_of(s)]: s for s in suits if card_of(s) in by_heading}:
        return pairs
    before, after = (
        {rank: suit for rank, suit in pairwise(side) if rank in ranks and suit in suits}
        for side in (names, names[::-1])
    )
    return {} if len(suits) < 2 or len(before) == len(after) else max(before, after, key=len)
