"""equity."""

from pathlib import Path
from typing import Any

import click

import pokertables
from pokertables.cards import games
from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.files.formats import Files
from pokertables.files.output import Output
from pokertables.files.reading import Reading, refuse_typed_options
from pokertables.questions import equity_rows
from pokertables.questions.equity import BY, STYLES, By
from pokertables.questions.rows import styled
from pokertables.warehouse.folder import Folder


@click.command()
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@options.board
@options.dead
@click.option(
    "--by",
    type=click.Choice(BY, case_sensitive=False),
    help="A row for each holding of each range, or for each next card.",
)
@options.game
@options.number("--seed", 0, "For what would take too long to count, and is sampled.")
@options.files
@options.deal_columns
@options.output
@options.standard_or_short_deck
def equity(
    players: tuple[str, ...],
    board: str | None,
    dead: str | None,
    by: By | None,
    game: str,
    seed: int,
    files: Files | None,
    out: Output,
    place: DeckAndDir,
    **reading: Any,
) -> None:
    """Each player's share of the pot, in Hold'em or Omaha.

    A PLAYER is hole cards, such as AhKh, or random. In Hold'em it may be a range, such as
    QQ+,AK,KQo:0.5 or 15%, or @FILE for a range kept in a file. With --file, it adds the players'
    equity to every row.
    """
    options.check_input(files, players, out, "the players' cards")
    if files:
        refuse_typed_options(board=board, dead=dead, by=by)
        how = Reading(**reading, game=games.find(game))
        question = equity_rows.equity_question(Folder.find(**place), how, seed)
        out.write(*styled(files, question, equity_rows.STYLES))
        return
    given = list(map(options.player, players))
    out.refuse_replacing(player for player in given if isinstance(player, Path))
    rows = pokertables.equity(given, board, dead, by=by, game=game, seed=seed, **reading, **place)
    out.write(rows, STYLES)
