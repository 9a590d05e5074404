"""simplify and draw."""

from pathlib import Path

import click

import pokertables
from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.files.output import Output
from pokertables.files.rounding import percent
from pokertables.progress import say
from pokertables.questions.draw import ABOUT_BEATS, ABOUT_SUMMARY, styles
from pokertables.questions.simplify import STYLES


@click.command()
@click.argument("cards", nargs=-1)
@options.output
@options.any_deck
def simplify(cards: tuple[str, ...], out: Output, place: DeckAndDir) -> None:
    """Count the hands that differ by more than suit names.

    Given five CARDS, it prints their unique hand. Compare hands by Strength: Score ignores kickers.
    """
    rows = pokertables.simplify(cards or None, **place)
    out.write(rows, STYLES)
    if not cards:
        hands, deals = rows.select("UniqueHands", "Deals").sum().row(0)
        say(
            f"{hands:,} unique hands stand for {deals:,} deals: "
            f"{percent(1 - hands / deals)} of the work is saved."
        )


@click.command(help=f"Rank the holds of five CARDS in five-card draw.\n\n{ABOUT_BEATS}")
@click.argument("cards", nargs=-1)
@options.number("--max-discards", 3, "How many cards may be changed, up to 5.")
@click.option("--goal", metavar="HAND", help="Rank by the chance of this hand or better.")
@options.flag("--summary", "Each hand's chance before the draw, and after it under best play.")
@options.output
@options.no_deck
def draw(
    cards: tuple[str, ...],
    max_discards: int,
    goal: str | None,
    summary: bool,
    out: Output,
    dir: Path | None,
) -> None:
    rows = pokertables.draw(cards or None, max_discards, goal=goal, summary=summary, dir=dir)
    out.write(rows, styles(rows))
    say(ABOUT_SUMMARY if summary else ABOUT_BEATS)
