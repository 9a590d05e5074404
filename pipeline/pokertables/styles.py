"""How a column prints for people. It is declared with the column, and never guessed."""

from collections.abc import Mapping
from typing import Literal

Style = Literal["percent", "fine percent", "count", "rounded", "figure"]
"""42.26%; 99.5439%; 2,598,960; 1,234.57; 19.51468. A column with no style prints as it is."""

Styles = Mapping[str, Style]
"""By column name. A module that makes result columns declares theirs as STYLES.

Or it has a function `styles(rows)`. Its `remarks(rows, **keywords)`, if it has one, gives what the
command says under the rows.
"""
