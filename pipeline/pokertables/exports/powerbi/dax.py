"""What a measure is. DAX cannot be run without Power BI, so the tests run a SQL twin of each."""

from dataclasses import dataclass

WHOLE, PERCENT, SHORT_PERCENT = "#,0", "0.000000%", "0.00%"


@dataclass(frozen=True)
class Measure:
    name: str
    tables: tuple[str, ...]
    """Those that it needs; it is filed under the first."""
    format: str | None
    """None for text."""
    meaning: str
    dax: str
