"""How a player's all-ins, hole cards and flops came, beside their exact chances."""

import math
from typing import Unpack

import polars as pl

from pokertables.questions.filters import Choice, Setting
from pokertables.styles import Styles

STYLES: Styles = {"Trials": "count", "Observed": "rounded", "Expected": "rounded", "Z": "rounded"}


def luck(player: str | None = None, **filters: Unpack[Setting]) -> pl.DataFrame:
    """What was Observed in a player's Trials, beside what the exact chances Expected.

    It takes the filters of `results` but `where`, which could choose hands by how they came out.
    Z is the distance from Expected in standard deviations, and null where under five are expected.
    """
    return Choice.of(player, filters, Setting).rows("Luck")


def luck_verdict(luck: pl.DataFrame) -> dict[str, object]:
    """The `furthest` row from Expected, and the `chance` that fair cards put any so far out."""
    rows = luck.drop_nulls("Z").sort(pl.col("Z").abs(), descending=True).to_dicts()
    if not rows:
        return {}
    of_one_row = math.erfc(abs(rows[0]["Z"]) / math.sqrt(2))
    return {"furthest": rows[0], "chance": 1 - (1 - of_one_row) ** len(rows)}
