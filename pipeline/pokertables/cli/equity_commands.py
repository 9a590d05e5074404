"""equity, hits and holdings."""

from pathlib import Path
from typing import Any

import click

import pokertables
from pokertables import GAMES
from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.files.output import Output


@click.command()
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@options.board
@options.dead
@click.option(
    "--by",
    metavar="[holding|next-card|flop]",
    help="A row for each holding of each range, for each next card, or for each flop.",
)
@options.game(name for name, game in GAMES.items() if game.has_board)
@options.number("--seed", 0, "For what would take too long to count, and is sampled.")
@options.files
@options.deal_columns
@options.output
@options.standard_or_short_deck
def equity(
    players: tuple[str, ...],
    board: str | None,
    file: Path | None,
    force: bool,
    out: Output,
    place: DeckAndDir,
    **keywords: Any,
) -> None:
    """Each player's share of the pot, in Hold'em or Omaha.

    A PLAYER is hole cards, such as AhKh, random, a range, or @FILE for a range kept in a file.
    A range is like QQ+,AK,KQo:0.5 or 15%, and in Omaha like 'AA$ds,KQJT-T987'. With --file, it
    adds the players' equity to every row. Beside typed PLAYERs, the file holds the boards.
    """
    given = list(map(options.player, players))
    out.refuse_replacing(player for player in given if isinstance(player, Path))
    rows = options.rows_given([] if file else given, file, out, force, "the players' cards")
    if file and given and board:
        raise pokertables.PokerError("give --board or a --file of boards, not both")
    arguments = (given, file) if file and given else (rows, board)
    options.show(out, pokertables.equity, *arguments, stream=True, **keywords, **place)


@click.command()
@click.argument("range", nargs=-1, required=True)
@options.board
@options.dead
@options.output
@options.no_deck
def hits(
    range: tuple[str, ...], board: str | None, dead: str | None, out: Output, dir: Path | None
) -> None:
    """How a range hits a board: its made hands and its draws.

    RANGE is two cards, a range such as QQ+,AK,KQo:0.5, or @FILE. With no --board it counts over
    all flops.
    """
    options.show(out, pokertables.hits, _range(range, out), board, dead, dir=dir)


@click.command()
@click.argument("range", nargs=-1, required=True)
@options.dead
@options.game(name for name, game in GAMES.items() if game.has_board)
@options.output
@options.standard_or_short_deck
def holdings(range: tuple[str, ...], out: Output, place: DeckAndDir, **keywords: Any) -> None:
    """What a range means: each of its holdings, with its class and weight.

    RANGE is written as for equity, or is @FILE.
    """
    options.show(out, pokertables.holdings, _range(range, out), **keywords, **place)


def _range(words: tuple[str, ...], out: Output) -> str | Path:
    given = options.player(" ".join(words))
    out.refuse_replacing([given] if isinstance(given, Path) else [])
    return given
