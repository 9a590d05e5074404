"""Calling macros on a column of arguments."""

from functools import cache

import polars as pl

import pokertables
from pokertables.cards.deck import STANDARD


@cache
def connection(deck):
    """One a deck. It has the slow tables too."""
    return pokertables.connect("Matchups,HoleCards,FlopHands" * (deck == STANDARD), deck=deck)


def on_rows(db, call, rows, names):
    """The result of `call` for each row, in order. `names` is the columns', with spaces between."""
    frame = pl.DataFrame(rows, dict.fromkeys(names.split(), pl.String), orient="row")
    query = f"select {call} from given order by index"
    found = db.from_arrow(frame.with_row_index().to_arrow()).query("given", query).fetchall()
    return [row if len(row) > 1 else row[0] for row in found]


def value(db, call):
    return db.execute(f"select {call}").fetchall()[0][0]
