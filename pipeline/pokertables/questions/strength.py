"""Strength as a Polars expression."""

from collections.abc import Sequence
from functools import cache

import polars as pl

from pokertables.cards import games, numbers
from pokertables.cards.deals import read_hands
from pokertables.cards.deck import Deck
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError
from pokertables.files.card_columns import Layout, by_headings
from pokertables.kernels.lookup import Strengths
from pokertables.kernels.scorer import Scorer
from pokertables.questions.made_hands import LOW, best_hands, scorers_of, zero_as_null
from pokertables.questions.rows import parse, raise_first
from pokertables.warehouse.folder import Dir, Folder

_ROWS_AT_A_TIME = 131_072
"""Small enough for the processor's cache, and large enough that threads seldom trade the GIL."""


def strength(
    *columns: str | pl.Expr,
    notation: Notation | None = None,
    strict: bool = True,
    game: str = games.HOLDEM.name,
    deck: Deck | None = None,
    dir: Dir = None,
) -> pl.Expr:
    """A Polars expression for Strength, over one column of hands or several of cards.

    Too few known cards give null. A bad hand raises PokerError, or gives null if not `strict`.
    Cards written as numbers need a `notation`: "code", "id" or "uci". In a `game` with a split
    pot the expression makes two columns, Strength and LowStrength.
    """
    flat = [c for given in columns for c in (given if isinstance(given, list | tuple) else [given])]
    if not flat:
        raise PokerError("strength needs at least one column")
    # An expression such as pl.all() would otherwise run the function once a column.
    exprs = (pl.col(column) if isinstance(column, str) else column for column in flat)
    inputs = [pl.struct(expr) if expr.meta.has_multiple_outputs() else expr for expr in exprs]
    notation = numbers.check_notation(notation)
    rules, folder = games.find(game), Folder.find(dir, deck)
    scorers = scorers_of(rules, folder)
    names = ["Strength", f"{LOW}Strength"]

    layout_of = cache(lambda headings: by_headings(headings, notation))

    def of_any_cards(part: dict[str, pl.Series], layout: Layout) -> list[Strengths]:
        parsed = parse(part, layout)
        read = read_hands(parsed.players[0], parsed.board, None, folder.deck, rules)
        if strict:
            raise_first(read.bad, part.values())
        halves = best_hands(scorers, rules, read.hole, read.board, read.playable)
        return [half.strengths for half in halves]

    def of_part(part: dict[str, pl.Series]) -> pl.Series:
        layout = layout_of(tuple(part))
        halves = _of_card_numbers(part, layout, rules, scorers) or of_any_cards(part, layout)
        found = list(map(zero_as_null, names, halves))
        return pl.DataFrame(found).to_struct() if rules.is_split else found[0]

    def of_batch(given: Sequence[pl.Series]) -> pl.Series:
        rows, named = _named(given)
        if rows <= _ROWS_AT_A_TIME:
            return of_part(named)
        return pl.concat(
            of_part({name: column.slice(start, _ROWS_AT_A_TIME) for name, column in named.items()})
            for start in range(0, rows, _ROWS_AT_A_TIME)
        )

    # Polars widens the numbers, which it does faster than NumPy, and without the GIL.
    dtype = pl.Struct(dict.fromkeys(names, pl.Int16)) if rules.is_split else pl.Int16()
    mapped = pl.map_batches(inputs, of_batch, return_dtype=dtype, is_elementwise=True)
    return (mapped.struct.unnest() if rules.is_split else mapped.alias(names[0])).cast(pl.Int64)


def _of_card_numbers(
    part: dict[str, pl.Series], layout: Layout, game: games.Game, scorers: list[Scorer]
) -> list[Strengths]:
    """The quick way, for columns of integers. It gives nothing if any row needs a closer look."""
    own, board = (
        numbers.one_a_card([part[name] for name in names], layout.notation)
        for names in (*layout.players, layout.board)
    )
    if layout.notation is None or own is None or board is None:
        return []
    if len(own + board) not in game.hand_sizes or (board and len(own) not in game.hole_sizes):
        return []
    held = min(game.hole_sizes, default=0)
    halves = (scorer.strengths_of_numbers(own + board, layout.notation, held) for scorer in scorers)
    return [half for half in halves if half is not None]


def _named(given: Sequence[pl.Series]) -> tuple[int, dict[str, pl.Series]]:
    """How many rows there are, and the columns. Literals come as one row, and names can repeat."""
    batch = [
        c for s in given for c in (s.struct.unnest() if isinstance(s.dtype, pl.Struct) else [s])
    ]
    lengths = list(map(len, batch))
    rows = max(lengths) if all(lengths) else 0
    named: dict[str, pl.Series] = {}
    for column, length in zip(batch, lengths, strict=True):
        name = f"{column.name} {len(named) + 1}" if column.name in named else column.name
        named[name] = column if length == rows else column.new_from_index(0, rows)
    return rows, named
