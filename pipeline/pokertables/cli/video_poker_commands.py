"""video-poker, and the commands under it."""

import os
import sys
from functools import partial
from pathlib import Path

import click

import pokertables
from pokertables.cli import argument_checks, options
from pokertables.errors import PokerError, quoted, user_path
from pokertables.files.output import Output
from pokertables.progress import collected_remarks, say


@click.group("video-poker", cls=argument_checks.Group)
def video_poker() -> None:
    """Video poker, exact under optimal play.

    A GAME is a name from `games`, or your own TOML file. Of holds worth the same, the one that
    keeps more cards is played, then the higher cards.
    """


_pay = click.option(
    "--pay",
    multiple=True,
    metavar="LINE=PAY",
    help='Change a line\'s pay for one coin: "Full House=8". Repeatable.',
)


def _pays(game: str, changes: tuple[str, ...], out: Output) -> dict[str, str]:
    """The changed pays, once it is clear that `out` will not replace the game's file."""
    out.refuse_replacing(filter(os.path.exists, [user_path(game)]))
    pays = {}
    for change in changes:
        line, is_split, pay = change.rpartition("=")
        if not is_split:
            raise PokerError(
                f'--pay {quoted(change)} is not a line and its pay, as in "Full House=8"'
            )
        pays[line] = pay
    return pays


@video_poker.command()
@options.output
def games(out: Output) -> None:
    """List the games that ship."""
    out.write(pokertables.video_poker.games())


@video_poker.command()
@click.argument("game")
@_pay
@options.flag("--summary", "One row for the whole game.")
@options.output
@options.no_deck
def analyze(game: str, pay: tuple[str, ...], summary: bool, out: Output, dir: Path | None) -> None:
    """How often each line pays, and its share of the return."""
    analysis = partial(pokertables.video_poker.analyze, game, _pays(game, pay, out), dir=dir)
    styles = options.styles_of(analysis.func)
    out.write(analysis(summary=summary), styles)
    if out.is_for_people and sys.stdout.isatty() and not summary:
        click.echo()
        with collected_remarks():  # They have been said.
            out.write(analysis(summary=True), styles)
    if out.is_for_people:
        say(pokertables.TIE_RULE)


@video_poker.command()
@click.argument("game")
@click.argument("cards", nargs=-1, required=True)
@_pay
@options.output
@options.no_deck
def hold(
    game: str, cards: tuple[str, ...], pay: tuple[str, ...], out: Output, dir: Path | None
) -> None:
    """All 32 holds of five cards, and what each is worth."""
    options.show(out, pokertables.video_poker.hold, game, cards, _pays(game, pay, out), dir=dir)


@video_poker.command()
@click.argument("game")
@_pay
@options.output
@options.no_deck
def strategy(game: str, pay: tuple[str, ...], out: Output, dir: Path | None) -> None:
    """The best hold of every unique hand; write it with -o."""
    options.show(out, pokertables.video_poker.strategy, game, _pays(game, pay, out), dir=dir)
