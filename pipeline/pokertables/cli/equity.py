"""equity."""

from pathlib import Path
from typing import Any

import click

import pokertables
from pokertables.cli import options
from pokertables.questions.equity_rows import equity_question
from pokertables.questions.rows import answered
from pokertables.readers.files import Files
from pokertables.readers.reading import Reading, refuse_typed_options
from pokertables.warehouse.folder import Folder
from pokertables.writers.output import Output


@click.command()
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@options.board
@options.dead
@options.number("--seed", 0, "For three or more ranges that are too wide to count.")
@options.files
@options.deal_columns
@options.output
@options.no_deck
def equity(
    players: tuple[str, ...],
    board: str | None,
    dead: str | None,
    seed: int,
    files: Files | None,
    out: Output,
    dir: Path | None,
    **reading: Any,
) -> None:
    """Each player's share of the pot in Hold'em.

    Each of two to ten PLAYERs is two cards, such as AhKh, or a range, such as QQ+,AK,KQo:0.5 or
    random. With --file, whose players are cards and not ranges, it adds their equity to every row.
    """
    options.check_input(files, players, out, "the players' cards")
    if files:
        question = equity_question(Folder.find(dir), Reading(**reading))
        refuse_typed_options(board=board, dead=dead)
        out.write(answered(files, question))
    else:
        out.write(pokertables.equity(players, board, dead, seed=seed, dir=dir, **reading))
