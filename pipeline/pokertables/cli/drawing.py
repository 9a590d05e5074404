"""simplify, draw and video-poker."""

import sys
from pathlib import Path
from typing import Annotated

import typer

import pokertables
from pokertables import video_poker
from pokertables.analysis.draw import ABOUT_BEATS
from pokertables.analysis.video_poker import TIE_RULE
from pokertables.cli.options import Place, app, command
from pokertables.errors import PokerError, quoted
from pokertables.files import games as game_files
from pokertables.files.aligned import percent
from pokertables.files.output import Output
from pokertables.progress import say

FiveCards = Annotated[list[str] | None, typer.Argument(help="Five cards.")]
Game = Annotated[str, typer.Argument(help="A name from `video-poker games`, or a TOML file.")]
Pay = Annotated[
    list[str] | None,
    typer.Option(
        metavar="LINE=PAY", help='Change a line\'s pay per coin: "Full House=8". Repeatable.'
    ),
]


@command()
def simplify(out: Output, place: Place, cards: FiveCards = None) -> None:
    """Count the hands that differ by more than suit names, or find the one for five cards."""
    rows = pokertables.simplify(cards or None, **place)
    out.write(rows)
    if not cards:
        hands, deals = rows.select("UniqueHands", "Deals").sum().row(0)
        say(
            f"{hands:,} unique hands stand for {deals:,} deals: {percent(1 - hands / deals)} of the work is saved."
        )


@command()
def draw(
    out: Output,
    dir: Path | None,
    cards: FiveCards = None,
    max_discards: Annotated[int, typer.Option(help="How many cards may be changed, 0 to 5.")] = 3,
    goal: Annotated[
        str | None, typer.Option(metavar="HAND", help="Rank by the chance of this hand or better.")
    ] = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Each hand's chance before and after a best draw.")
    ] = False,
) -> None:
    """Rank the holds of a five-card draw hand by the chance of winning. It ignores betting."""
    out.write(pokertables.draw(cards or None, max_discards, goal=goal, summary=summary, dir=dir))
    say(ABOUT_BEATS)


group = typer.Typer(help=f"Video poker, exact under optimal play. {TIE_RULE}", no_args_is_help=True)
app.add_typer(group, name="video-poker")


def _pays(game: str, changes: list[str] | None, out: Output) -> dict[str, str]:
    if (path := game_files.find(game)).is_file():
        out.spare([path])
    pays = {}
    for change in changes or ():
        line, is_split, pay = change.rpartition("=")
        pays[line] = pay
        if not is_split:
            raise PokerError(
                f'--pay {quoted(change)} is not a line and its pay, as in "Full House=8"'
            )
    if pays and (coins := game_files.load(game).coins) > 1:
        say(f"--pay is for one coin, although the file's pays are for {coins}.")
    return pays


@command(group)
def games(out: Output) -> None:
    """List the games that ship."""
    out.write(video_poker.games())


@command(group)
def analyze(
    out: Output,
    dir: Path | None,
    game: Game,
    pay: Pay = None,
    summary: Annotated[bool, typer.Option("--summary", help="One row for the whole game.")] = False,
) -> None:
    """How often each line pays, and its share of the game's return."""
    pays = _pays(game, pay, out)
    out.write(video_poker.analyze(game, pays, summary=summary, dir=dir))
    if out.is_for_people and sys.stdout.isatty() and not summary:
        print(flush=True)
        out.write(video_poker.analyze(game, pays, summary=True, dir=dir))
    if out.is_for_people:
        say(TIE_RULE)


@command(group)
def hold(
    out: Output,
    dir: Path | None,
    game: Game,
    cards: Annotated[list[str], typer.Argument(help="The five cards dealt.")],
    pay: Pay = None,
) -> None:
    """All 32 holds of a hand, with their expected values and what each costs against the best."""
    out.write(video_poker.hold(game, cards, _pays(game, pay, out), dir=dir))


@command(group)
def strategy(out: Output, dir: Path | None, game: Game, pay: Pay = None) -> None:
    """The best hold and its value for every unique hand. Write it to a file with -o."""
    out.write(video_poker.strategy(game, _pays(game, pay, out), dir=dir))
