"""odds and equity."""

import sys
from pathlib import Path
from typing import Any

import click
import polars as pl

import pokertables
from pokertables.cli import options
from pokertables.cli.options import Place
from pokertables.progress import say
from pokertables.questions import deal_rows, hand_rows
from pokertables.questions.equity_rows import equity_job
from pokertables.questions.odds import outlook
from pokertables.readers.files import Files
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
    out.write(rows)
    if out.is_for_people:
        say(f"\nA hand of {size} cards; possible deals: {found.deals:,}.")
        say(f"Best hand still possible: {found.best}.")
        if found.outs is not None:
            say(f"Outs ({len(found.outs)}): {' '.join(found.outs) or 'none'}.")


@click.command()
@click.argument("players", nargs=-1, metavar="[PLAYER]...")
@options.board
@options.dead
@options.number("--seed", 0, "For three or more ranges that are too wide to count.")
@options.files
@options.deal_columns
@options.output
@options.no_deck
def equity(
    players: tuple[str, ...],
    board: str | None,
    dead: str | None,
    seed: int,
    files: Files | None,
    out: Output,
    dir: Path | None,
    **reading: Any,
) -> None:
    """Each player's share of the pot in Hold'em.

    Each of two to ten PLAYERs is two cards, such as AhKh, or a range, such as QQ+,AK,KQo:0.5 or
    random. With --file, whose players are cards and not ranges, it adds their equity to every row.
    """
    options.check_input(files, players, out, "the players' cards")
    if files:
        deal_rows.refuse_typed_options(board=board, dead=dead)
        out.write(
            hand_rows.annotated(files, equity_job(Folder.find(dir), deal_rows.Reading(**reading)))
        )
    else:
        out.write(pokertables.equity(players, board, dead, seed=seed, dir=dir, **reading))
