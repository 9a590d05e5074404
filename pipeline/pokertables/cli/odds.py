"""odds."""

import sys

import click
import polars as pl

from pokertables.cli import options
from pokertables.cli.options import Place
from pokertables.progress import say
from pokertables.questions.odds import STYLES, outlook
from pokertables.warehouse.folder import Folder
from pokertables.writers.output import Output

_BAR_WIDTH = 22


def _bar(share: float) -> str:
    eighths = max(round(8 * _BAR_WIDTH * share), share > 0)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8]


@click.command()
@click.argument("cards", nargs=-1)
@options.size(7)
@options.dead
@options.output
@options.natural_deck
def odds(cards: tuple[str, ...], size: int, dead: str | None, out: Output, place: Place) -> None:
    """The exact chance of each hand, given the cards seen.

    BestScore is the highest Score still possible. Score ignores kickers: compare hands by Strength.
    """
    found = outlook(cards, size, dead, Folder.find(**place))
    rows = found.odds
    if out.is_for_people and sys.stdout.isatty():
        rows = rows.with_columns(pl.Series("", map(_bar, rows["Probability"])))
    out.write(rows, STYLES)
    if out.is_for_people:
        say(f"\nA hand of {size} cards; possible deals: {found.deals:,}.")
        say(f"Best hand still possible: {found.best}.")
        if found.outs is not None:
            say(
                f"Cards that raise the category, win or lose ({len(found.outs)}): {' '.join(found.outs) or 'none'}."
            )
