"""Deals of several players in users' rows, as showdown and equity both read them."""

from collections.abc import Callable, Sequence

import polars as pl

from pokertables.analysis.annotating import Job, Verdict
from pokertables.cards import cells, numbers, typed
from pokertables.cards.deals import Deals, check_street, read_deals
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError
from pokertables.files import layout as layouts
from pokertables.files.layout import Layout, Names

MOST_PLAYERS = 10


def check_player_count(count: int) -> None:
    if not 2 <= count <= MOST_PLAYERS:
        raise PokerError(f"give two to ten players, not {count}")


def typed_players(players: object) -> list[str]:
    texts = list(map(typed.as_text, typed.listed(players)))
    check_player_count(len(texts))
    return texts


def refuse_typed_options(**given: object) -> None:
    for name in filter(given.get, given):
        raise PokerError(f"--{name} goes with typed hands; a file's cards come from its columns")


def refuse_file_options(**given: object) -> None:
    for name in filter(given.get, given):
        raise PokerError(f"--{name.replace('_', '-')} goes with a file or a frame")


def deal_job(
    judge: Callable[[Deals], Verdict],
    incomplete: str,
    deck: Deck,
    player_columns: Sequence[Names] | None,
    board_columns: Names | None,
    notation: str | None,
    street: str | None,
    strict: bool,
) -> Job:
    known_notation, known_street = numbers.check_notation(notation), check_street(street)
    if player_columns:
        check_player_count(1 if isinstance(player_columns, str) else len(player_columns))

    def judge_rows(rows: pl.DataFrame, layout: Layout) -> Verdict:
        *players, board = (
            cells.read([rows[name] for name in names], layout.notation)
            for names in (*layout.players, layout.board)
        )
        return judge(read_deals(players, board, known_street, deck))

    return Job(
        lambda sample: layouts.of_deals(sample, player_columns, board_columns, known_notation),
        judge_rows,
        incomplete,
        strict,
    )
