"""score, showdown and simulate."""

from typing import Any

import click

import pokertables
from pokertables.cards import games
from pokertables.cards.numbers import FACES_OF, Notation
from pokertables.cli import options
from pokertables.cli.options import DeckAndDir
from pokertables.files.formats import Files
from pokertables.files.output import Output
from pokertables.files.reading import Reading, refuse_typed_options
from pokertables.progress import say
from pokertables.questions import showdown as showdowns, simulate as simulations
from pokertables.questions.rows import answered, styled
from pokertables.questions.score import score_question
from pokertables.warehouse.folder import Folder


@click.command()
@click.argument("hands", nargs=-1, metavar="[HAND]...")
@options.board
@options.game
@options.flag("--labels", "Add what hole cards make on the board, and their draws.")
@options.files
@options.columns("--columns", "The columns that hold the cards.")
@options.output
@options.any_deck
def score(
    hands: tuple[str, ...],
    board: str | None,
    game: str,
    labels: bool,
    files: Files | None,
    out: Output,
    place: DeckAndDir,
    **reading: Any,
) -> None:
    """Name and rank hands, typed or in a file.

    A HAND is five to seven cards, such as "7c 7d 7h 8s 8c", or hole cards with a --board. Compare
    hands by Strength: Score is the DAX model's, and ignores kickers.
    """
    options.check_input(files, hands, out, "hands")
    if files:
        refuse_typed_options(board=board)
        how = Reading(game=games.find(game), **reading)
        out.write(answered(files, score_question(Folder.find(**place), how, labels)))
    else:
        out.write(
            pokertables.score(hands, board=board, game=game, labels=labels, **reading, **place)
        )


@click.command()
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@options.board
@options.game
@options.flag("--summary", "Count each player's wins and ties instead.")
@options.files
@options.deal_columns
@options.output
@options.any_deck
def showdown(
    players: tuple[str, ...],
    board: str | None,
    game: str,
    summary: bool,
    files: Files | None,
    out: Output,
    place: DeckAndDir,
    **reading: Any,
) -> None:
    """Find the winners of a deal, or of each in a file.

    Each of two to ten PLAYERs is hole cards with a --board, or a whole hand without one.
    """
    options.check_input(files, players, out, "the players' cards")
    if files:
        how = Reading(game=games.find(game), **reading)
        question = showdowns.showdown_question(Folder.find(**place), how)
        refuse_typed_options(board=board)
        if summary:
            out.write(showdowns.summarised(answered(files, question, alone=True)), showdowns.STYLES)
        else:
            out.write(*styled(files, question, showdowns.STYLES))
        return
    rows = pokertables.showdown(players, board, game=game, summary=summary, **reading, **place)
    out.write(rows, showdowns.STYLES)
    if not summary and rows["Winners"].has_nulls():
        chances = " `pokertables equity` gives each player's chance." if board else ""
        say(f"There is no winner: {showdowns.UNFINISHED}.{chances}")


@click.command()
@options.number("--deals", 100_000, "How many hands to deal.")
@options.size(5)
@options.number("--seed", None, "The same seed repeats the same deals.")
@options.flag("--raw", "Give the deals themselves.")
@click.option(
    "--notation",
    type=click.Choice(list(FACES_OF), case_sensitive=False),
    help="Write the --raw cards as numbers, as `score --notation` reads them.",
)
@options.output
@options.natural_deck
def simulate(
    deals: int,
    size: int,
    seed: int | None,
    raw: bool,
    notation: Notation | None,
    out: Output,
    place: DeckAndDir,
) -> None:
    """Deal at random, and compare with the exact chances.

    Z is a count's distance from Expected in standard deviations, where five or more are expected.
    Compare --raw deals by Strength: Score ignores kickers.
    """
    dealt = simulations.simulation(deals, size, seed, raw, notation, Folder.find(**place))
    out.write(dealt, simulations.STYLES)
