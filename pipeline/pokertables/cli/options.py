"""The options that commands share, and how a function becomes a command."""

import inspect
import os
import sys
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Annotated, Any, Literal, TypedDict

import typer

from pokertables.cards.deck import STANDARD, Deck
from pokertables.cli.reading import file_options
from pokertables.errors import PokerError
from pokertables.files.output import Output

app = typer.Typer(
    help="Every poker hand as a table: exact scores, odds and equity.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode="markdown",
    context_settings={"help_option_names": ["-h", "--help"]},
)


class Place(TypedDict):
    """Which tables to use, as the keyword arguments of a public function."""

    deck: Deck
    dir: Path | None


def _in(panel: str) -> Callable[..., Any]:
    return lambda *names, **more: typer.Option(*names, rich_help_panel=panel, **more)


_output, _tables = _in("Output"), _in("Tables")


def output_options(
    format: Annotated[
        Literal["table", "csv", "json"] | None,
        _output("--format", help="How to print the rows; as a table by default."),
    ] = None,
    output: Annotated[
        Path | None,
        _output("--output", "-o", help="Write a .parquet, .csv, .json or .xlsx file instead."),
    ] = None,
    excel: Annotated[
        bool, _output("--excel", help="Write CSV for Excel: with a BOM, and formulas escaped.")
    ] = False,
) -> Output:
    return Output(format, output, excel)


DirOption = Annotated[
    Path | None,
    _tables("--dir", help="The tables folder; else POKERTABLES_DIR, ./output, or your cache."),
]


def place_options(
    dir: DirOption = None,
    decks: Annotated[int, _tables(help="Shuffle this many decks together, 1 to 8.")] = 1,
    short_deck: Annotated[bool, _tables("--short-deck", help="Use six to ace only.")] = False,
    jokers: Annotated[int, _tables(help="Add 1 or 2 wild jokers (five cards only).")] = 0,
    wild: Annotated[
        str | None, _tables(metavar="RANK", help="Make a rank wild (five cards only).")
    ] = None,
) -> Place:
    return Place(deck=Deck(decks, short_deck=short_deck, jokers=jokers, wild=wild), dir=dir)


def dir_options(
    context: typer.Context,
    dir: DirOption = None,
    decks: Annotated[int, typer.Option(hidden=True)] = 1,
    short_deck: Annotated[bool, typer.Option("--short-deck", hidden=True)] = False,
    jokers: Annotated[int, typer.Option(hidden=True)] = 0,
    wild: Annotated[str | None, typer.Option(hidden=True)] = None,
) -> Path | None:
    """For a command that takes no deck, and says so when it is given one."""
    deck = place_options(dir, decks, short_deck, jokers, wild)["deck"]
    if deck != STANDARD:
        raise PokerError(f"{deck.options} is not supported by `{context.command_path}`")
    return dir


Size = Annotated[int, typer.Option(metavar="5|7", help="How many cards a hand has.")]

_GROUPS: dict[str, Callable[..., object]] = {
    "out": output_options,
    "files": file_options,
    "place": place_options,
    "dir": dir_options,
}


def command(parent: typer.Typer = app) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Register a command. A parameter named files, out, place or dir stands for that group of options."""

    def register(function: Callable[..., None]) -> Callable[..., None]:
        own = inspect.signature(function).parameters
        groups = {
            name: inspect.signature(_GROUPS[name]).parameters for name in own if name in _GROUPS
        }

        @wraps(function)
        def run(**given: Any) -> None:
            made = {
                name: _GROUPS[name](**{option: given.pop(option) for option in options})
                for name, options in groups.items()
            }
            try:
                function(**given, **made)
            except BrokenPipeError:  # The reader has seen enough, as `| head` does.
                os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())

        parameters = [parameter for name, parameter in own.items() if name not in groups]
        parameters += [parameter for options in groups.values() for parameter in options.values()]
        keywords = [parameter.replace(kind=parameter.KEYWORD_ONLY) for parameter in parameters]
        run.__signature__ = inspect.Signature(keywords)  # type: ignore[attr-defined]
        run.__annotations__ = {parameter.name: parameter.annotation for parameter in keywords}
        return parent.command()(run)

    return register
