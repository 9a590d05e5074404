"""odds and equity."""

import sys
from pathlib import Path
from typing import Annotated

import polars as pl
import typer

import pokertables
from pokertables.analysis import annotating, dealing
from pokertables.analysis.equity_rows import equity_job
from pokertables.analysis.odds import outlook
from pokertables.cli import reading
from pokertables.cli.options import Place, Size, command
from pokertables.files.output import Output
from pokertables.files.reading import Files
from pokertables.progress import say
from pokertables.warehouse.folder import Folder

_BAR_WIDTH = 22

Dead = Annotated[str, typer.Option(metavar="CARDS", help="Cards that cannot come.")]


def _bar(share: float) -> str:
    eighths = max(round(8 * _BAR_WIDTH * share), share > 0)
    return "█" * (eighths // 8) + " ▏▎▍▌▋▊▉"[eighths % 8]


@command()
def odds(
    out: Output,
    place: Place,
    cards: Annotated[
        list[str] | None, typer.Argument(help="The cards seen so far, if any.")
    ] = None,
    size: Size = 7,
    dead: Dead = "",
) -> None:
    """The exact chance of each final hand. BestScore ignores kickers: Strength ranks hands."""
    found = outlook(cards, size, dead, Folder.find(**place))
    rows = found.odds
    if out.is_for_people and sys.stdout.isatty():
        rows = rows.with_columns(pl.Series("", map(_bar, rows["Probability"])))
    out.write(rows)
    if out.is_for_people:
        say(f"\nA hand of {size} cards; possible deals: {found.deals:,}.")
        say(f"Best hand still possible: {found.best}.")
        if found.outs is not None:
            say(f"Outs ({len(found.outs)}): {' '.join(found.outs) or 'none'}.")


@command()
def equity(
    files: Files | None,
    out: Output,
    dir: Path | None,
    players: Annotated[
        list[str] | None,
        typer.Argument(help="Two to ten players: AhKh, or a range like QQ+,AK,KQo:0.5 or random."),
    ] = None,
    board: reading.Board = None,
    dead: Dead = "",
    seed: Annotated[int, typer.Option(help="For three or more ranges too wide to count.")] = 0,
    player_columns: reading.PlayerColumns = None,
    board_columns: reading.BoardColumns = None,
    notation: reading.NotationOption = None,
    street: reading.StreetOption = None,
    keep_going: reading.KeepGoing = False,
) -> None:
    """Each player's exact share of the pot in Hold'em, for one deal or every deal in a file."""
    reading.check_input(files, players, out, "the players' cards")
    if files:
        dealing.refuse_typed_options(board=board, dead=dead)
        job = equity_job(
            Folder.find(dir), player_columns, board_columns, notation, street, not keep_going
        )
        out.write(annotating.annotated(files, job))
        return
    dealing.refuse_file_options(
        player_columns=player_columns, board_columns=board_columns, notation=notation, street=street
    )
    out.write(pokertables.equity(players or [], board, dead, seed=seed, dir=dir))
