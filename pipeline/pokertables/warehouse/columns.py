"""A column's declaration: its type, its meaning, and how it prints."""

from dataclasses import dataclass
from typing import Literal

import polars as pl

from pokertables.styles import Style

_STYLES: dict[str, Style] = {
    "weight": "count",
    "count": "count",
    "share": "percent",
    "odds": "rounded",
}

SqlType = Literal[
    "INTEGER", "BIGINT", "DOUBLE", "DECIMAL(18, 2)", "VARCHAR", "BOOLEAN", "TIMESTAMP"
]
_POLARS_TYPES: dict[SqlType, pl.DataType] = {
    "INTEGER": pl.Int32(),
    "BIGINT": pl.Int64(),
    "DOUBLE": pl.Float64(),
    "DECIMAL(18, 2)": pl.Decimal(18, 2),
    "VARCHAR": pl.String(),
    "BOOLEAN": pl.Boolean(),
    "TIMESTAMP": pl.Datetime("us"),
}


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

    @property
    def dtype(self) -> pl.DataType:
        return _POLARS_TYPES[self.type]
