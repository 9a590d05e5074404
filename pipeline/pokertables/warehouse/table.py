"""What the catalog says of a table."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Literal

import polars as pl

from pokertables.cards.deck import STANDARD, Deck
from pokertables.warehouse.columns import Column

Read = Callable[[str], pl.DataFrame]
"""Reads one of a table's inputs, by name."""


@dataclass(frozen=True, eq=False)
class Table:
    """A table is made by `rows` in Polars if it has that, else by sql/models/<name>.sql."""

    name: str
    grain: str
    """What one row is."""
    columns: tuple[Column, ...]
    key: tuple[str, ...]
    references: Mapping[str, str] = field(default_factory=dict)
    """For each column that refers to another table's key, that table."""
    inputs: tuple[str, ...] = ()
    rows: Callable[[Deck, Read], Iterable[pl.DataFrame]] | None = None
    sources: Mapping[str, Callable[[Deck], pl.DataFrame]] = field(default_factory=dict)
    """Frames that the SQL model reads besides its inputs."""
    expand: Callable[[Deck, pl.DataFrame], Iterable[pl.DataFrame]] | None = None
    """Makes the rows from the SQL model's result, where that has each distinct row once."""
    built: Literal["always", "with the standard deck", "on first use", "by name"] = "always"
    decks: Literal["any", "no wild cards", "standard"] = "any"
    size: Callable[[Deck], int] | None = None
    """The number of rows, for a table that can be too large to build."""
    is_lookup: bool = False
    """Made for programs to join, not for people to read."""

    def exists_for(self, deck: Deck) -> bool:
        return {
            "any": True,
            "no wild cards": not deck.has_wilds,
            "standard": deck == STANDARD,
        }[self.decks]

    def is_default_for(self, deck: Deck) -> bool:
        wanted = self.built == "always" or (
            self.built == "with the standard deck" and deck == STANDARD
        )
        return wanted and self.exists_for(deck)

    @property
    def is_numbered(self) -> bool:
        """Whether the key counts the rows from 1: an index, or an index and a card's position."""
        return self.key[0].endswith("Index") and self.key[1:] in ((), ("Position",))

    @property
    def schema(self) -> pl.Schema:
        return pl.Schema({column.name: column.dtype for column in self.columns})
