"""hits."""

from pathlib import Path

import click

import pokertables
from pokertables.cli import options
from pokertables.files.output import Output
from pokertables.questions.hits import STYLES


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
    given = options.player(" ".join(range))
    out.refuse_replacing([given] if isinstance(given, Path) else [])
    out.write(pokertables.hits(given, board, dead, dir=dir), STYLES)
