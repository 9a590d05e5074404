"""score, showdown and simulate."""

from pathlib import Path
from typing import Any

import click

import pokertables
from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.files.output import Output


@click.command()
@click.argument("hands", nargs=-1, metavar="[HAND]...")
@options.board
@options.game()
@options.flag("--labels", "Add the made hand, the draws and their details.")
@options.files
@options.columns("--columns", "The columns that hold the cards.")
@options.output
@options.any_deck
def score(
    hands: tuple[str, ...],
    file: Path | None,
    force: bool,
    out: Output,
    place: DeckAndDir,
    **keywords: Any,
) -> None:
    """Name and rank hands, typed or in a file.

    A HAND is five to seven cards, such as "7c 7d 7h 8s 8c", or hole cards with a --board. Compare
    hands by Strength: Score is the DAX model's, and ignores kickers.
    """
    given = options.rows_given(hands, file, out, force, "hands")
    out.write(pokertables.score(given, stream=True, **keywords, **place))


@click.command()
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@options.board
@options.game()
@options.flag("--summary", "Count each player's wins and ties instead.")
@options.files
@options.deal_columns
@options.output
@options.any_deck
def showdown(
    players: tuple[str, ...],
    file: Path | None,
    force: bool,
    out: Output,
    place: DeckAndDir,
    **keywords: Any,
) -> None:
    """Find the winners of a deal, or of each in a file.

    Each of two to ten PLAYERs is hole cards with a --board, or a whole hand without one.
    """
    given = options.rows_given(players, file, out, force, "the players' cards")
    options.show(out, pokertables.showdown, given, stream=bool(file), **keywords, **place)


@click.command()
@options.number("--deals", 100_000, "How many times to deal.")
@options.number("--size", None, "How many cards a hand has: five, unless told.", "5|7")
@options.number("--players", None, "Deal Hold'em to two to ten, and count the winning hands.")
@options.number("--seed", None, "The same seed repeats the same deals.")
@options.flag("--raw", "Give the deals themselves.")
@options.notation("Write the --raw cards as numbers, as `score --notation` reads them.")
@options.output
@options.natural_deck
def simulate(out: Output, place: DeckAndDir, **keywords: Any) -> None:
    """Deal at random, and compare with the exact chances.

    Z is a count's distance from Expected in standard deviations, where five or more are expected.
    With --players, each category gets its Share of the winning hands, and --raw a row a seat.
    Compare --raw deals by Strength.
    """
    options.show(out, pokertables.simulate, stream=True, **keywords, **place)
