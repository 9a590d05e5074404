"""video-poker, and the commands under it."""

import sys
from pathlib import Path

import click

import pokertables
from pokertables.cli import argument_checks, options
from pokertables.errors import PokerError, quoted
from pokertables.files.output import Output
from pokertables.progress import say
from pokertables.video_poker import game_file
from pokertables.video_poker.analysis import STYLES, TIE_RULE
from pokertables.video_poker.game_file import Machine


@click.group(
    "video-poker",
    cls=argument_checks.Group,
    help="Video poker, exact under optimal play.\n\n"
    f"A GAME is a name from `games`, or your own TOML file. {TIE_RULE}",
)
def video_poker() -> None:
    pass


_pay = click.option(
    "--pay",
    multiple=True,
    metavar="LINE=PAY",
    help='Change a line\'s pay for one coin: "Full House=8". Repeatable.',
)


def _machine(game: str, changes: tuple[str, ...], out: Output) -> Machine:
    machine = game_file.load(game)
    out.refuse_replacing([game_file.find(game)])
    pays = {}
    for change in changes:
        line, is_split, pay = change.rpartition("=")
        if not is_split:
            raise PokerError(
                f'--pay {quoted(change)} is not a line and its pay, as in "Full House=8"'
            )
        pays[line] = pay
    if pays and machine.coins > 1:
        say(f"--pay is for one coin, although the file's pays are for {machine.coins}.")
    return machine.with_pays(pays)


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
    machine = _machine(game, pay, out)
    out.write(pokertables.video_poker.analyze(machine, summary=summary, dir=dir), STYLES)
    if out.is_for_people and sys.stdout.isatty() and not summary:
        click.echo()
        out.write(pokertables.video_poker.analyze(machine, summary=True, dir=dir), STYLES)
    if out.is_for_people:
        say(TIE_RULE)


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
    out.write(pokertables.video_poker.hold(_machine(game, pay, out), cards, dir=dir), STYLES)


@video_poker.command()
@click.argument("game")
@_pay
@options.output
@options.no_deck
def strategy(game: str, pay: tuple[str, ...], out: Output, dir: Path | None) -> None:
    """The best hold of every unique hand; write it with -o."""
    out.write(pokertables.video_poker.strategy(_machine(game, pay, out), dir=dir), STYLES)
