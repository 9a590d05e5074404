"""How tables and columns are declared. The build, the audits, the docs and the exports read it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, TypeAlias

from pokertables.cards.deck import STANDARD, Deck
from pokertables.styles import Style
from pokertables.warehouse import macros, sqlfiles

if TYPE_CHECKING:  # Polars is slow to import, and a declaration does not need it.
    import polars as pl

_STYLES: dict[str, Style] = {
    "weight": "count",
    "count": "count",
    "share": "percent",
    "odds": "rounded",
}

SqlType = Literal[
    "INTEGER", "BIGINT", "DOUBLE", "DECIMAL(18, 2)", "VARCHAR", "BOOLEAN", "TIMESTAMP"
]


@dataclass(frozen=True)
class Column:
    name: str
    type: SqlType
    meaning: str
    role: Literal["label", "weight", "count", "share", "odds"] = "label"
    """A weight alone may be summed over its whole table. A share runs from 0 to 1."""

    @property
    def style(self) -> Style | None:
        return _STYLES.get(self.role)


Built = Literal[
    "always", "with the standard deck", "on first use", "by name", "by load", "as a step"
]
"""A step is built for the tables that read it, and is never published."""
Rows: TypeAlias = "pl.DataFrame | Iterable[pl.DataFrame]"


@dataclass(frozen=True, eq=False)
class Table:
    """Made by the Polars function `rows` if it has one, else by its SQL model, <name>.sql."""

    name: str
    grain: str
    """What one row is."""
    columns: tuple[Column, ...]
    key: tuple[str, ...] = ()
    """By default, the first column."""
    key_has_gaps: bool = False
    """For an index that is computed from the cards, and so does not count the rows."""
    references: Mapping[str, str] = field(default_factory=dict)
    """For each column that refers to another table's key, that table."""
    rows: Callable[..., Rows] | None = None
    """A function of the deck and the `inputs`. It gives the rows, whole or in batches."""
    inputs: tuple[str, ...] = ()
    """For `rows` alone: a SQL model's inputs are the tables that its text names."""
    built: Built = "always"
    decks: Literal["any", "no wild cards", "standard"] = "any"
    size: Callable[[Deck], int] | None = None
    """The number of rows, for a table that is slow to build or can be too large."""
    catalog: Mapping[str, "Table"] = field(default_factory=dict, repr=False)
    """Every table, by name. `linked` fills it in."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", self.key or (self.columns[0].name,))

    def exists_for(self, deck: Deck) -> bool:
        allowed = {"any": True, "no wild cards": not deck.has_wilds, "standard": deck == STANDARD}
        return allowed[self.decks]

    def refusal(self, deck: Deck) -> str | None:
        """Why the deck cannot have this table, if it cannot."""
        if self.exists_for(deck):
            return None
        needs = "the standard deck" if self.decks == "standard" else "a deck with no wild cards"
        return f"{self.name} is not supported with {deck.phrase}: it needs {needs}"

    def is_default_for(self, deck: Deck) -> bool:
        usual = ("always", "with the standard deck") if deck == STANDARD else ("always",)
        return self.built in usual and self.exists_for(deck)

    @property
    def is_numbered(self) -> bool:
        """Whether the key counts the rows from 1: an index, or an index and a card's position."""
        is_index = self.key[0].endswith("Index") and not self.key_has_gaps
        return is_index and self.key[1:] in ((), ("Position",))

    @property
    def schema(self) -> "pl.Schema":
        import polars as pl

        dtypes = {
            "INTEGER": pl.Int32(),
            "BIGINT": pl.Int64(),
            "DOUBLE": pl.Float64(),
            "DECIMAL(18, 2)": pl.Decimal(18, 2),
            "VARCHAR": pl.String(),
            "BOOLEAN": pl.Boolean(),
            "TIMESTAMP": pl.Datetime("us"),
        }
        return pl.Schema({column.name: dtypes[column.type] for column in self.columns})

    @property
    def model(self) -> str:
        [file] = (f for f in sqlfiles.listing("models") if f.endswith(f"/{self.name}.sql"))
        return sqlfiles.read(file)

    def as_declared(self, query: str) -> str:
        """SQL for the query's rows, in this table's types. An enumeration stays one, for speed."""
        casts = (
            c.name if c.type == "VARCHAR" else f"{c.name}::{c.type} as {c.name}"
            for c in self.columns
        )
        return f"select {', '.join(casts)} from ({query})"

    @property
    def audit_files(self) -> list[str]:
        return [file for file in sqlfiles.listing("models") if f"/{self.name}.audit." in file]

    def reads(self, deck: Deck) -> list["Table"]:
        """The tables that its rows are made from."""
        if self.rows:
            return [self.catalog[name] for name in self.inputs]
        return self.named_in(self.model, deck)

    def named_in(self, sql: str, deck: Deck) -> list["Table"]:
        """The other tables that some SQL selects from, itself or through its macros."""
        names = sqlfiles.relations(sql) | macros.relations_of(sqlfiles.calls(sql), deck)
        return [table for name, table in self.catalog.items() if name in names - {self.name}]


def linked(tables: Iterable[Table]) -> dict[str, Table]:
    """The tables by name, each able to find the others."""
    catalog: dict[str, Table] = {}
    for table in tables:
        if table.name in catalog:
            raise ValueError(f"two tables are declared as {table.name}")
        catalog[table.name] = replace(table, catalog=catalog)
    return catalog


def split_names(names: str | Iterable[str]) -> list[str]:
    """The tables' names as a user gave them. Any may be a list with commas."""
    listed = ",".join([names] if isinstance(names, str) else names).split(",")
    return [name for name in listed if name.strip()]
