"""Deals of several players in users' rows, as showdown and equity both read them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import polars as pl

from pokertables.cards import cells, numbers, typed
from pokertables.cards.deals import Deals, check_street, read_deals
from pokertables.cards.deck import Deck
from pokertables.errors import PokerError
from pokertables.questions.hand_rows import Job, Verdict
from pokertables.readers.columns.deal_layout import of_deals
from pokertables.readers.columns.layout import Layout, Names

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
        raise PokerError(f"--{name} goes with typed hands; it is not supported for a file")


@dataclass(frozen=True)
class Reading:
    """How to find the deals in rows."""

    player_columns: Sequence[Names] | None = None
    board_columns: Names | None = None
    notation: str | None = None
    street: str | None = None
    strict: bool = True
    skip_unknown: bool = False

    def refuse(self, *options: str) -> None:
        """For typed hands, to which these options do not apply."""
        for name in options:
            if getattr(self, name):
                raise PokerError(f"--{name.replace('_', '-')} goes with a file or a frame")

    def job(self, judge: Callable[[Deals], Verdict], incomplete: str, deck: Deck) -> Job:
        notation, street = numbers.check_notation(self.notation), check_street(self.street)
        if self.player_columns:
            check_player_count(len(typed.listed(self.player_columns)))

        def find_layout(sample: pl.DataFrame) -> Layout:
            return of_deals(
                sample,
                self.player_columns,
                self.board_columns,
                notation,
                wants_board=street != "preflop",
            )

        def judge_rows(rows: pl.DataFrame, layout: Layout) -> Verdict:
            *players, board = (
                cells.read([rows[name] for name in names], layout.notation)
                for names in (*layout.players, layout.board)
            )
            return judge(read_deals(players, board, street, deck, skip_unknown=self.skip_unknown))

        if not self.skip_unknown:
            incomplete += " (--skip-unknown leaves out such a player)"
        return Job(find_layout, judge_rows, incomplete, self.strict)
