"""Reshape a row so that each field holds plain cards, and holds them once (rule 2)."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, pairwise
from typing import Any

import polars as pl

from pokertables.cards import ranges, spellings
from pokertables.cards.cells import MOST_PLACES, as_text
from pokertables.files import clues
from pokertables.files.sample import Sample


@dataclass(frozen=True)
class Flattening:
    """How a row's columns become flat fields, named like `players[1].cards`."""

    suits: Mapping[str, str] = field(default_factory=dict)
    """For a field of ranks, the field of their suits."""
    spread: Collection[str] = ()
    """Lists of texts in which each text is a player's."""
    earlier: Mapping[str, str] = field(default_factory=dict)
    """For a street that repeats the board so far, the street before it. The river comes first."""

    def of(self, columns: Iterable[pl.Series], needed: Iterable[str] = ()) -> dict[str, pl.Series]:
        fields: dict[str, pl.Series] = {}
        for name, part in chain(*(_flat(each.name, each, self.spread) for each in columns)):
            while name in fields:
                name += "_"
            fields[name] = part
        for rank, suit in self.suits.items():
            if rank in fields and suit in fields:
                card = _card(pl.lit(fields[rank]), pl.lit(fields.pop(suit)))
                fields[rank] = pl.select(card).to_series()
        for street, before in self.earlier.items():
            fields[street] = _without_start(fields[street], fields[before])
        for name in set(needed) - fields.keys():  # The lists of this batch are shorter.
            fields[name] = pl.repeat(None, len(part), dtype=pl.String, eager=True)
        return {name: each.alias(name) for name, each in fields.items()}


def find(fields: Mapping[str, pl.Series], sample: Sample) -> Flattening:
    """What is still to be done to fields whose structs are flat already."""
    spread = [
        name
        for name, column in fields.items()
        if sample.holds.startswith("deal") and not clues.mentions_board(name)
        if column.dtype == pl.List(pl.String)
        if any(len(clues.contents(first).faces) > 1 for first in column.list.first())
    ]
    streets = [name for name in fields if clues.is_street(name) and clues.street_of(name)]
    earlier = {
        street: before
        for street, before in pairwise(sorted(streets, key=clues.street_of, reverse=True))
        if sample.size(street) == sample.size(before) + 1 > 1 and sample.overlap([street], [before])
    }
    return Flattening(_suits_of_ranks(sample), tuple(spread), earlier)


def _flat(name: str, column: pl.Series, spread: Collection[str]) -> Iterator[tuple[str, pl.Series]]:
    inner = getattr(column.dtype, "inner", None)
    if column.dtype == pl.Struct:
        column = column.alias("")  # Polars takes a name such as ^x$ for a pattern.
        if (text := _object_text(column.dtype, pl.first())) is not None:
            yield name, column.to_frame().select(text).to_series()
        else:
            for part in column.struct.unnest():
                yield from _flat(f"{name}.{part.name}", part, spread)
    elif inner is not None and (inner.is_nested() or name in spread):
        items = column.alias("").cast(pl.List(inner))
        if (text := _object_text(inner, pl.element())) is not None:
            yield name, items.list.eval(text)
        else:
            longest = items.list.len().fill_null(0).clip(0, MOST_PLACES).to_numpy().max(initial=1)
            for place in range(longest):
                item = items.list.get(place, null_on_oob=True)
                yield from _flat(f"{name}[{place + 1}]", item, spread)
    else:
        yield name, column


def _object_text(dtype: Any, value: pl.Expr) -> pl.Expr | None:
    """The text of an object that is a card, {"rank": "K", "suit": "h"}, or a range, {"AA": 1}."""
    types = {key.name: key.dtype for key in getattr(dtype, "fields", [])}
    keys = {name.lower(): name for name in types if not types[name].is_nested()}
    ranks = [keys[key] for key in ("rank", "value", "face", "number", "r", "v") if key in keys]
    suits = [keys[key] for key in ("suit", "s") if key in keys and types[keys[key]] == pl.String]
    if ranks and suits:
        return _card(value.struct.field(ranks[0]), value.struct.field(suits[0]))
    if keys and len(keys) == len(types) and all(ranges.is_range(f"{name}:1") for name in types):
        terms = (f"{name}:" + value.struct.field(name).cast(pl.String) for name in types)
        return pl.concat_str(terms, separator=",", ignore_nulls=True)
    return None


def _card(rank: pl.Expr, suit: pl.Expr) -> pl.Expr:
    ranks, suits = (part.cast(pl.String).str.strip_chars() for part in (rank, suit))
    return pl.concat_str(ranks.str.strip_suffix(".0"), suits, separator=" ", ignore_nulls=True)


def _without_start(whole: pl.Series, start: pl.Series) -> pl.Series:
    """Take the earlier cards off a street. If they differ they stay, and the row is refused."""
    ours, theirs = (
        pl.lit(as_text(each)).str.extract_all(spellings.TOKEN) for each in (whole, start)
    )
    is_repeated = ours.list.head(count := theirs.list.len().fill_null(0)) == theirs
    rest = pl.when(is_repeated).then(ours.list.slice(count)).otherwise(ours)
    return pl.select(rest.list.join(" ")).to_series()


def _suits_of_ranks(sample: Sample) -> dict[str, str]:
    """Pair columns of ranks with their suits: by heading, as rank1 and suit1, or else by side."""

    def holding(known: Collection[str]) -> list[str]:
        return [
            name
            for name, column in sample.cells.items()
            if clues.most(cell.text.lower().removesuffix(".0") in known for cell in column)
        ]

    def card_of(name: str) -> str:
        return re.sub(r"rank|value|face|suit|card|[\W_]|(?<![a-z])[rsv](?![a-z])", "", name.lower())

    suits = holding(spellings.SUIT_SPELLINGS)
    if len(suits) < 2 and not any(map(clues.mentions_cards, suits)):  # It may be C for call.
        return {}
    ranks, names = holding({"1", *spellings.RANK_SPELLINGS}), list(sample.cells)
    undealt = [name for name in names if not sample.cells[name]]
    suits += [name for name in undealt if "suit" in clues.words(name)]
    by_heading = {card_of(name): name for name in undealt + ranks if name not in suits}
    if pairs := {by_heading[card_of(s)]: s for s in suits if card_of(s) in by_heading}:
        return pairs
    before, after = (
        {rank: suit for rank, suit in pairwise(side) if rank in ranks and suit in suits}
        for side in (names, names[::-1])
    )
    return {} if len(suits) < 2 or len(before) == len(after) else max(before, after, key=len)
