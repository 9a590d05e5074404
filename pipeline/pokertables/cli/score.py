"""score, showdown and simulate."""

from typing import Any

import click

import pokertables
from pokertables.cli import options
from pokertables.cli.options import Place
from pokertables.progress import say
from pokertables.questions.rows import answered
from pokertables.questions.score import score_question
from pokertables.questions.showdown import UNFINISHED, results, showdown_question
from pokertables.questions.simulate import simulation
from pokertables.readers.files import Files
from pokertables.readers.reading import Reading, refuse_typed_options
from pokertables.warehouse.folder import Folder
from pokertables.writers.output import Output


@click.command()
@click.argument("hands", nargs=-1, metavar="[HAND]...")
@options.files
@options.columns("--columns", "The columns that hold the cards.")
@options.output
@options.any_deck
def score(
    hands: tuple[str, ...], files: Files | None, out: Output, place: Place, **reading: Any
) -> None:
    """Name and rank hands, typed or in a file.

    A HAND is five to seven cards, such as "7c 7d 7h 8s 8c". Compare hands by Strength: Score is
    the DAX model's, and ignores kickers.
    """
    options.check_input(files, hands, out, "hands")
    if files:
        out.write(answered(files, score_question(Folder.find(**place), Reading(**reading))))
    else:
        out.write(pokertables.score(hands, **reading, **place))


@click.command()
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@options.board
@options.flag("--summary", "Count each player's wins and ties instead.")
@options.files
@options.deal_columns
@options.output
@options.any_deck
def showdown(
    players: tuple[str, ...],
    board: str | None,
    summary: bool,
    files: Files | None,
    out: Output,
    place: Place,
    **reading: Any,
) -> None:
    """Find the winners of a deal, or of each in a file.

    Each of two to ten PLAYERs is two hole cards with a --board, or a whole hand without one.
    """
    options.check_input(files, players, out, "the players' cards")
    if files:
        question = showdown_question(Folder.find(**place), Reading(**reading))
        refuse_typed_options(board=board)
        out.write(results(files, question, summary))
        return
    rows = pokertables.showdown(players, board, summary=summary, **reading, **place)
    out.write(rows)
    if not summary and rows["Winners"].has_nulls():
        say(f"There is no winner: {UNFINISHED}. `pokertables equity` gives each player's chance.")


@click.command()
@options.number("--deals", 100_000, "How many hands to deal.")
@options.size(5)
@options.number("--seed", None, "The same seed repeats the same deals.")
@options.flag("--raw", "Give the deals themselves.")
@options.output
@options.natural_deck
def simulate(deals: int, size: int, seed: int | None, raw: bool, out: Output, place: Place) -> None:
    """Deal at random, and compare with the exact chances.

    Z is a count's distance from Expected in standard deviations, where five or more are expected.
    Compare --raw deals by Strength: Score ignores kickers.
    """
    out.write(simulation(deals, size, seed, raw, Folder.find(**place)))
