"""odds, simplify and draw."""

import sys
from typing import Any

import click

import pokertables
from pokertables import GAMES
from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.files.output import Output
from pokertables.progress import say

_BAR_WIDTH = 22


def _bar(share: float) -> str:
    eighths = max(round(8 * _BAR_WIDTH * share), share > 0)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8]


@click.command()
@click.argument("cards", nargs=-1)
@options.board
@options.dead
@options.number("--size", 7, "How many cards the final hand is chosen from.", "5|6|7")
@options.game(name for name, game in GAMES.items() if game.rankings == ("high",))
@options.output
@options.natural_deck
def odds(
    cards: tuple[str, ...], size: int, game: str, out: Output, place: DeckAndDir, **keywords: Any
) -> None:
    """The exact chance of each hand, given the cards seen.

    With a --board, and always in Omaha, CARDS are the hole cards. In Hold'em they may be a class,
    such as AKs. BestScore is the highest Score still possible; compare hands by Strength.
    """
    found = pokertables.outlook(cards, size, game=game, **keywords, **place)
    rows = found.odds
    if out.is_for_people and sys.stdout.isatty():
        rows = rows.hstack([rows["Probability"].map_elements(_bar).alias("")])
    out.write(rows, options.styles_of(pokertables.odds))
    if out.is_for_people:
        rules = GAMES[game]
        hand = f"{rules.title}, by the river" if rules.must_play else f"A hand of {size} cards"
        say(f"\n{hand}; possible deals: {found.deals:,}.")
        say(f"Best hand still possible: {found.best}.")
        if found.improving is not None:
            named = " ".join(found.improving) or "none"
            say(f"Cards that raise the category, win or lose ({len(found.improving)}): {named}.")


@click.command()
@click.argument("cards", nargs=-1)
@options.output
@options.any_deck
def simplify(cards: tuple[str, ...], out: Output, place: DeckAndDir) -> None:
    """Count the hands that differ by more than suit names.

    Given five CARDS, it prints their unique hand. Compare hands by Strength, not by Score.
    """
    options.show(out, pokertables.simplify, cards=cards or None, **place)


@click.command()
@click.argument("cards", nargs=-1)
@options.number("--max-discards", 3, "How many cards may be changed, up to 5.")
@click.option("--goal", metavar="HAND", help="Rank by the chance of this hand or better.")
@options.flag("--summary", "Each hand's chance before the draw, and after it under best play.")
@options.output
@options.no_deck
def draw(cards: tuple[str, ...], out: Output, **keywords: Any) -> None:
    """Rank the holds of five CARDS in five-card draw.

    Beats is the chance of winning a showdown against one opponent with a fixed way of drawing,
    which is said under the table. It ignores betting.
    """
    options.show(out, pokertables.draw, cards or None, **keywords)
