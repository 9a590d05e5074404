"""odds."""

import sys

import click
import polars as pl

from pokertables.cards import games
from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.files.output import Output
from pokertables.progress import say
from pokertables.questions.odds import STYLES, SUPPORTED, outlook
from pokertables.warehouse.folder import Folder

_BAR_WIDTH = 22


def _bar(share: float) -> str:
    eighths = max(round(8 * _BAR_WIDTH * share), share > 0)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8]


@click.command()
@click.argument("cards", nargs=-1)
@options.board
@options.dead
@options.number("--size", 7, "How many cards the final hand is chosen from.", "5|6|7")
@options.game(SUPPORTED)
@options.output
@options.natural_deck
def odds(
    cards: tuple[str, ...],
    board: str | None,
    dead: str | None,
    size: int,
    game: str,
    out: Output,
    place: DeckAndDir,
) -> None:
    """The exact chance of each hand, given the cards seen.

    With a --board, and always in Omaha, CARDS are the hole cards. BestScore is the highest Score
    still possible. Score ignores kickers: compare hands by Strength.
    """
    rules = games.find(game)
    found = outlook(cards, size, dead, Folder.find(**place), board, rules)
    rows = found.odds
    if out.is_for_people and sys.stdout.isatty():
        rows = rows.with_columns(pl.Series("", map(_bar, rows["Probability"])))
    out.write(rows, STYLES)
    if out.is_for_people:
        hand = f"{rules.title}, by the river" if rules.must_play else f"A hand of {size} cards"
        say(f"\n{hand}; possible deals: {found.deals:,}.")
        say(f"Best hand still possible: {found.best}.")
        if found.improving is not None:
            named = " ".join(found.improving) or "none"
            say(f"Cards that raise the category, win or lose ({len(found.improving)}): {named}.")
