"""luck."""

from pathlib import Path

import click

import pokertables
from pokertables.cli import options
from pokertables.files.output import Output
from pokertables.questions.luck import STYLES


@click.command()
@click.option("--player", metavar="NAME", help="A screen name.  [default: every hero]")
@options.played
@options.output
@options.no_deck
def luck(player: str | None, played: Path | None, out: Output, dir: Path | None) -> None:
    """Your all-ins, cards and flops, beside their chances.

    Z is the distance from Expected in standard deviations. Among thirty rows, expect one beyond 2.
    """
    out.write(pokertables.luck(player, played=played, dir=dir), STYLES)
