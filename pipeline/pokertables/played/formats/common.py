"""Steps that several formats take once their events are read."""

from collections.abc import Sequence

import polars as pl

from pokertables.played.formats.format import Kind, Reading
from pokertables.played.formats.lines import Rule, read_lines
from pokertables.played.formats.notation import FIRST_LINE

KIND = pl.col("Kind")


def read_every_line(texts: pl.DataFrame, body: pl.Expr, rules: Sequence[Rule]) -> Reading:
    """For a format that may state no pot: any line of the `body` that meets no rule is an event."""
    reading = read_lines(texts.with_columns(Whole="Text", Text=body), rules, suspect=".")
    kind = pl.when(KIND == Kind.NOTHING).then(Kind.NOT_UNDERSTOOD).otherwise(KIND)
    return Reading(reading.hands.with_columns(Text="Whole"), reading.events.with_columns(Kind=kind))


def of_hand(events: pl.DataFrame, figure: pl.Expr) -> pl.Expr:
    """For each row of hands, this figure of its events, or null if it has none of them."""
    found = events.group_by("TextIndex").agg(Figure=figure)
    return pl.col("TextIndex").replace_strict(
        found["TextIndex"], found["Figure"], default=None, return_dtype=found["Figure"].dtype
    )


def dead_button(events: pl.DataFrame) -> pl.Expr:
    """The seat before the first blind's, for a text that gives the button to no player."""
    posts = events.filter(KIND.is_in([Kind.SMALL_BLIND, Kind.BIG_BLIND]))
    return of_hand(posts, pl.col("Seat").first() - 1)


def problem(ending: str, words: str, *needed: str) -> pl.Expr:
    """The Problem of a text of lines, which has the fact `ending` once if it is one whole hand.

    `words` name that fact, and `needed` are the columns that its first line must have given.
    """
    is_unread = pl.any_horizontal(pl.col("HandId", *needed).is_null())
    return pl.coalesce(
        "Problem",
        pl.when(pl.col(ending).is_null()).then(pl.lit(f"cut off: it has no {words}")),
        pl.when(f"Repeats{ending}").then(pl.lit(f"run together: it has more than one {words}")),
        pl.when(is_unread).then("not understood: " + FIRST_LINE.str.head(200)),
    )
