"""The rules that find the card columns, in their order. docs/files.md states them for users."""

from dataclasses import replace

import polars as pl

from pokertables.cards.games import HAND_SIZE
from pokertables.errors import PokerError, in_callers_terms, option
from pokertables.files.columns import card_columns, named, roles
from pokertables.files.columns.fields import flattened
from pokertables.files.columns.layout import Layout
from pokertables.files.columns.leftovers import Leftovers
from pokertables.files.columns.sample import Doubt
from pokertables.files.reading import Reading


def find(rows: pl.DataFrame, reading: Reading, *, players: bool, ranges: bool) -> Layout:
    """From the first `rows`: one hand a row, or several `players`, who may hold `ranges`."""
    try:
        return _by_the_rules(rows, reading, players, ranges)
    except Doubt as doubt:
        raise cannot_tell(str(doubt), players=players) from None


def _by_the_rules(rows: pl.DataFrame, reading: Reading, players: bool, ranges: bool) -> Layout:
    # 1. Nested values are flattened, and a rank beside its suit is one card.
    fields, sample = flattened(rows, reading, players)

    # 2. Columns that the user names win.
    board = named.resolve(reading.board_columns, rows, sample) if reading.board_columns else ()
    if reading.columns is not None or reading.player_columns:
        return replace(named.layout_of(reading, rows, sample, board), fields=fields)

    # 3. A card column has a card heading, has cards in its cells, or is a sibling of one.
    names = card_columns.among(sample, ranges)

    # 4. A best five or a class only describes other columns, but a best five needs no board.
    best = card_columns.best_fives(sample, names)
    names = [name for name in names if name not in best]
    excused = card_columns.classes(sample, names) if ranges else []
    only_hole = not players and sample.size(*names) in sample.game.hole_sizes
    if best and only_hole and HAND_SIZE in sample.game.hand_sizes and not reading.street:
        excused, names = names, best
    names = [name for name in names if name not in excused]

    # 5. Roles come from headings, or else from sizes, in a shape that the game allows.
    layout = roles.of_deal(sample, names, board) if players else roles.of_hand(sample, names)
    if not players:
        roles.check_hand(sample, layout)

    # 6. No cards may be left over, in any row.
    return replace(layout, fields=fields, leftovers=Leftovers(sample, ranges, excused))


def cannot_tell(why: str, *, players: bool) -> PokerError:
    once = in_callers_terms(command=" (once a player)", python="")
    cure = f"{option('player_columns')}{once} and {option('board_columns')}"
    cure = cure if players else option("columns")
    return PokerError(f"cannot tell which columns to use: {why}. Name them with {cure}")
