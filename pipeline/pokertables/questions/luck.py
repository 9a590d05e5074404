"""How a player's all-ins, hole cards and flops came, beside their exact chances."""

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
