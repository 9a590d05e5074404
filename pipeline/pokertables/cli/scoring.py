"""score, showdown and simulate."""

from typing import Annotated

import typer

import pokertables
from pokertables.analysis import annotating, dealing, scoring, simulation
from pokertables.analysis.showdown import UNFINISHED, results, showdown_job
from pokertables.cli import reading
from pokertables.cli.options import Place, Size, command
from pokertables.errors import PokerError
from pokertables.files.output import Output
from pokertables.files.reading import Files
from pokertables.progress import say
from pokertables.warehouse.folder import Folder


@command()
def score(
    files: Files | None,
    out: Output,
    place: Place,
    hands: Annotated[
        list[str] | None, typer.Argument(help='Hands of five to seven cards: "7c 7d 7h 8s 8c".')
    ] = None,
    columns: reading.Columns = None,
    notation: reading.NotationOption = None,
    street: reading.StreetOption = None,
    keep_going: reading.KeepGoing = False,
) -> None:
    """Name and rank hands, typed or in a file. Compare them by Strength: Score ignores kickers."""
    reading.check_input(files, hands, out, "hands")
    strict = not keep_going
    if files:
        job = scoring.score_job(columns, notation, street, strict, Folder.find(**place))
        out.write(annotating.annotated(files, job))
    else:
        out.write(
            pokertables.score(
                hands or [], columns, notation=notation, street=street, strict=strict, **place
            )
        )


@command()
def showdown(
    files: Files | None,
    out: Output,
    place: Place,
    players: Annotated[
        list[str] | None, typer.Argument(help="Two to ten players: hole cards, or whole hands.")
    ] = None,
    board: reading.Board = None,
    summary: Annotated[
        bool, typer.Option("--summary", help="Count each player's wins and ties.")
    ] = False,
    player_columns: reading.PlayerColumns = None,
    board_columns: reading.BoardColumns = None,
    notation: reading.NotationOption = None,
    street: reading.StreetOption = None,
    keep_going: reading.KeepGoing = False,
) -> None:
    """Find the winners of a deal, or of every deal in a file."""
    reading.check_input(files, players, out, "the players' cards")
    strict = not keep_going
    if files:
        dealing.refuse_typed_options(board=board)
        job = showdown_job(
            Folder.find(**place), player_columns, board_columns, notation, street, strict
        )
        out.write(results(files, job, summary))
        return
    rows = pokertables.showdown(
        players or [],
        board,
        player_columns=player_columns,
        board_columns=board_columns,
        notation=notation,
        street=street,
        strict=strict,
        summary=summary,
        **place,
    )
    out.write(rows)
    if not summary and rows["Winners"].has_nulls():
        say(f"There is no winner: {UNFINISHED}. `pokertables equity` gives each player's chance.")


@command()
def simulate(
    out: Output,
    place: Place,
    deals: Annotated[int, typer.Option(help="How many hands to deal.")] = 100_000,
    size: Size = 5,
    seed: Annotated[int | None, typer.Option(help="The same seed repeats the same deals.")] = None,
    raw: Annotated[bool, typer.Option("--raw", help="Give the deals themselves.")] = False,
) -> None:
    """Shuffle and deal real cards, and compare the counts with the exact chances."""
    out.write(simulation.simulation(deals, size, seed, raw, Folder.find(**place)))
