"""results, stats, hands, replay and luck."""

from collections.abc import Callable
from functools import wraps
from typing import Any

import click

import pokertables
from pokertables.cli import options
from pokertables.files.output import Output
from pokertables.progress import say

_HANDS_SHOWN = 100
_FILTERS = [
    ("--player", "NAME", "A screen name.  [default: every hero]"),
    ("--site", "NAME", "Such as PokerStars."),
    ("--game", "NAME", "Such as holdem or omaha."),
    ("--currency", "CODE", "Such as USD or 'Tournament Chips'."),
    ("--stake", "STAKE", "Such as 'NL 0.50/1.00'; of a tournament, its buy-in."),
    ("--position", "NAME", "EP, LJ, HJ, CO, BTN, SB or BB."),
    (
        "--since",
        "DATE",
        "From 2026-03-14, 2026-03 or '2026-03-14 18:30', on this computer's clock.",
    ),
    ("--until", "DATE", "To the end of that day, month or minute."),
]
_where = click.option("--where", metavar="SQL", help="A condition, as in \"Class = 'AKs'\".")


def _filtered(command: Callable[..., None]) -> Callable[..., None]:
    for name, metavar, help in reversed(_FILTERS):
        command = click.option(name, metavar=metavar, help=help)(command)
    return command


def _stored(command: Callable[..., None]) -> Callable[..., None]:
    return options.played(options.output(options.no_deck(command)))


def _show(out: Output, function: Callable[..., Any], **keywords: Any) -> Any:
    import polars as pl  # Slow to import, and the help needs none.

    rows = function(**keywords)
    money = pl.col("^(ExpectedNet|Rake)$").round(2).cast(pl.Decimal(18, 2))
    for_people = [pl.col(pl.Datetime).dt.strftime("%F %T"), money] if out.is_for_people else []
    out.write(rows.with_columns(for_people), options.styles_of(function))
    return rows


@click.command()
@click.option("--by", metavar="[day|month|session|site|stake|position|class]", help="A row each.")
@options.flag("--tournaments", "Sum the tournaments' summaries, and give the Roi.")
@options.flag("--running", "The totals so far, after each hand or period: a graph's lines.")
@_filtered
@_where
@_stored
def results(out: Output, **keywords: Any) -> None:
    """What you won, in each game and currency.

    ShowdownNet is the blue line, and NonShowdownNet the red. A session ends after 30 idle minutes.
    """
    _show(out, pokertables.results, **keywords)


@click.command()
@click.option("--by", metavar="[position|stake|pot-type|texture]", help="A row each.")
@options.flag("--meanings", "Say what each statistic counts.")
@_filtered
@_where
@_stored
def stats(out: Output, **keywords: Any) -> None:
    """How often you raise, steal, c-bet and so on, beside the others.

    Low and High are the Share's 95% interval. OthersShare is everyone else's in the same hands.
    """
    _show(out, pokertables.stats, **keywords)


def _or_texts(command: Callable[..., None]) -> Callable[..., None]:
    """-o FILE.txt is for the hands' own texts, and not for the rows."""

    @wraps(command)
    def run(path: Any, **given: Any) -> None:
        texts = path if path and path.suffix.lower() == ".txt" else None
        command(path=None if texts else path, texts=texts, **given)

    return run


@click.command()
@options.number("--biggest", None, "The N biggest pots that you played for.")
@options.number(
    "--limit", None, f"At most N hands.  [default: {_HANDS_SHOWN} in a table, else all]"
)
@_filtered
@_where
@_or_texts
@_stored
def hands(out: Output, limit: int | None, **keywords: Any) -> None:
    """List your hands, the latest first.

    -o FILE.txt writes their own texts, which load reads back.
    """
    if texts := keywords["texts"]:
        count = pokertables.hands(limit=limit, **keywords)["HandKey"].n_unique()
        say(f"{texts} has the text of {count:,} hand{'s' * (count > 1)}.")
    elif not out.is_for_people or limit is not None or keywords["biggest"]:
        _show(out, pokertables.hands, limit=limit, **keywords)
    elif len(_show(out, pokertables.hands, limit=_HANDS_SHOWN, **keywords)) == _HANDS_SHOWN:
        say(f"These are the latest {_HANDS_SHOWN}. --limit gives more, and -o or --format csv all.")


@click.command()
@click.argument("hand")
@options.flag("--every-seat", "A row for each player at each moment, acting or not.")
@_stored
def replay(out: Output, **keywords: Any) -> None:
    """Step through the HAND that has this key or number.

    Pot and Stack are after the action. Equity is exact, where all who are in have known cards.
    """
    _show(out, pokertables.replay, **keywords)


@click.command()
@_filtered
@_stored
def luck(out: Output, **keywords: Any) -> None:
    """Your all-ins, cards and flops, beside their chances.

    Z is the distance from Expected in standard deviations. Among thirty rows, expect one beyond 2.
    """
    _show(out, pokertables.luck, **keywords)
