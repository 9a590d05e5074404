"""The options that commands share. A group of them reaches its command as one object.

The help imports every command, so neither they nor this may import Polars before they run.
"""

import inspect
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any, TypedDict, TypeVar

import click

from pokertables import GAMES, Deck, PokerError
from pokertables.errors import user_path
from pokertables.files.output import Output
from pokertables.progress import say
from pokertables.styles import Styles

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Cards = TypeVar("Cards")
PATH = click.Path(path_type=Path, readable=False)


class DeckAndDir(TypedDict):
    """Which tables to use, as the keyword arguments of a public function."""

    deck: Deck
    dir: Path | None


def _all(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _group(name: str, make: Callable[..., object], *options: Decorator) -> Decorator:
    """The command gets `make(…)` of these options as its parameter `name`."""

    def gather(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def run(**given: Any) -> Any:
            made = make(**{key: given.pop(key) for key in inspect.signature(make).parameters})
            return command(**given, **{name: made})

        return run

    return _all(*options, gather)


def flag(name: str, help: str, **more: Any) -> Decorator:
    return click.option(name, is_flag=True, help=help, **more)


def number(name: str, default: int | None, help: str, metavar: str = "N", **more: Any) -> Decorator:
    return click.option(
        name, type=int, default=default, show_default=True, metavar=metavar, help=help, **more
    )


def columns(name: str, help: str) -> Decorator:
    return _adding_up(name, "A,B", ",", help)


def _adding_up(name: str, metavar: str, separator: str, help: str) -> Decorator:
    """Given twice, its values add up: dropping the first would change the answer silently."""
    return click.option(
        name,
        multiple=True,
        metavar=metavar,
        help=help,
        callback=lambda _, __, texts: separator.join(texts) if texts else None,
    )


def _output(format: str | None, path: Path | None, excel: bool | None) -> Output:
    if path:
        from pokertables.database.tables import refuse_writing_among_tables

        context = click.get_current_context()
        refuse_writing_among_tables(
            path, context.params.get("dir"), context.command.name == "build"
        )
    return Output(format, path, excel)


def show(out: Output, function: Callable[..., Any], /, *arguments: Any, **keywords: Any) -> None:
    """Print what a public function returns, as its module declares: see styles.py."""
    rows, module = function(*arguments, **keywords), sys.modules[function.__module__]
    out.write(rows, module.styles(rows) if hasattr(module, "styles") else styles_of(function))
    if hasattr(module, "remarks"):
        for remark in module.remarks(rows, **keywords):
            say(remark)


def styles_of(function: Callable[..., Any]) -> Styles | None:
    return getattr(sys.modules[function.__module__], "STYLES", None)


output = _group(
    "out",
    _output,
    click.option(
        "--format",
        type=click.Choice(["table", "csv", "json"], case_sensitive=False),
        help="How to print the rows.  [default: table]",
    ),
    click.option(
        "-o", "--output", "path", type=PATH, help="Write a .parquet, .csv, .json or .xlsx file."
    ),
    click.option(
        "--excel/--no-excel",
        default=None,
        help="Write CSV with a BOM and formulas escaped, or as the exact text.  "
        "[default: formulas are escaped in a file]",
    ),
)


def _place(
    dir: Path | None, decks: int, short_deck: bool, jokers: int, wild: str | None
) -> DeckAndDir:
    return DeckAndDir(deck=Deck(decks, short_deck=short_deck, jokers=jokers, wild=wild), dir=dir)


def _one_of(decks: list[Deck], place: DeckAndDir) -> DeckAndDir:
    if (deck := place["deck"]) not in decks:
        takes = " or ".join(each.phrase for each in decks)
        command = click.get_current_context().command_path
        raise PokerError(f"{deck.phrase} is not supported by `{command}`, which takes {takes}")
    return place


@wraps(_place)
def _standard_or_short(**given: Any) -> DeckAndDir:
    return _one_of([Deck(), Deck(short_deck=True)], _place(**given))


@wraps(_place)
def _dir_alone(**given: Any) -> Path | None:
    return _one_of([Deck()], _place(**given))["dir"]


def _place_options(*, decks: bool, short: bool, wilds: bool) -> list[Decorator]:
    """Options that a command does not support are hidden but known, to be refused by name."""
    return [
        number("--decks", 1, "Shuffle this many decks together, up to 8.", hidden=not decks),
        flag("--short-deck", "Use six to ace only.", hidden=not short),
        number("--jokers", 0, "Add one or two wild jokers.", hidden=not wilds),
        click.option("--wild", metavar="RANK", help="Make a rank wild.", hidden=not wilds),
        click.option(
            "--dir",
            type=PATH,
            help="The tables folder; else POKERTABLES_DIR, ./output or your cache.",
        ),
    ]


any_deck = _group("place", _place, *_place_options(decks=True, short=True, wilds=True))
natural_deck = _group("place", _place, *_place_options(decks=True, short=True, wilds=False))
standard_or_short_deck = _group(
    "place", _standard_or_short, *_place_options(decks=False, short=True, wilds=False)
)
no_deck = _group("dir", _dir_alone, *_place_options(decks=False, short=False, wilds=False))


def _file(_: object, __: object, given: tuple[str, ...]) -> Path | None:
    if len(given) > 1:
        raise PokerError("give --file once; for several files, a glob in quotes: --file '*.csv'")
    return Path(given[0]) if given else None


def notation(help: str) -> Decorator:
    return click.option("--notation", metavar="[code|id|uci]", help=help)


files = _all(
    click.option(
        "-f",
        "--file",
        multiple=True,
        callback=_file,
        metavar="FILE",
        help="csv, tsv, txt, parquet, xlsx or JSON, gzipped or not; a quoted glob; or - for stdin.",
    ),
    click.option("--sheet", metavar="NAME", help="The workbook's sheet, if several hold cards."),
    click.option("--encoding", metavar="NAME", help="The text's encoding, if it cannot be told."),
    flag("--force", "Let -o replace a file though the input is piped, and may come from it."),
    columns("--board-columns", "The board's columns."),
    notation("For cards as numbers: code (123 is Qh), id (0 to 51) or uci (suit,rank pairs)."),
    click.option(
        "--street", metavar="[preflop|flop|turn|river]", help="Use the board only that far."
    ),
    click.option(
        "--keep-going",
        "strict",
        flag_value=False,
        default=True,
        help="Fill a Problem column instead of stopping at a bad row.",
    ),
)
deal_columns = _all(
    click.option(
        "--player-columns",
        multiple=True,
        metavar="A,B",
        help="One player's columns; repeat it for each.",
    ),
    flag("--skip-unknown", "Leave out a player with no known cards, as folded or not seated."),
)


def game(supported: Iterable[str] = GAMES) -> Decorator:
    """The help lists those `supported`. The others are known, to be refused by name."""
    return click.option(
        "--game",
        type=click.Choice(list(GAMES), case_sensitive=False),
        metavar=f"[{'|'.join(supported)}]",
        default="holdem",
        show_default=True,
        help="The rules by which hands are made and the pot is won.",
    )


played = click.option(
    "--played",
    type=PATH,
    help="The folder of played hands; else POKERTABLES_PLAYED or your data folder.",
)
board = _adding_up("--board", "CARDS", " ", "The shared cards.")
dead = _adding_up("--dead", "CARDS", " ", "Cards that cannot come.")


def player(text: str) -> str | Path:
    """@FILE names a range that is kept in a file."""
    return user_path(text[1:]) if text.startswith("@") and text[1:] else text


def rows_given(
    cards: Cards, file: Path | None, out: Output, force: bool, what: str
) -> Cards | Path:
    """The typed cards or the file, once it is clear that `out` will not replace that file."""
    if file and cards:
        raise PokerError(f"give {what} or --file, not both. A glob needs quotes: --file '*.csv'")
    if not file and not cards:
        raise PokerError(f"give {what}, or --file")
    if file:
        from pokertables.files.reading import paths

        out.refuse_replacing(paths(file), or_a_pipes_source=not force)
    return file or cards
