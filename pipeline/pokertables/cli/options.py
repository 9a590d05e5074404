"""The options that commands share. A group of them reaches its command as one object."""

import inspect
import sys
from collections.abc import Callable, Iterable
from functools import wraps
from pathlib import Path
from typing import Any, TypeVar

import click

from pokertables import GAMES, Deck, PokerError
from pokertables.files.output import Output
from pokertables.progress import say
from pokertables.styles import Styles

Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]
Cards = TypeVar("Cards")
PATH = click.Path(path_type=Path, readable=False)


def _all(*options: Decorator) -> Decorator:
    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        for option in reversed(options):
            command = option(command)
        return command

    return decorate


def _group(make: Callable[..., dict[str, object]], *options: Decorator) -> Decorator:
    """In place of the options that `make` takes, the command gets the keywords that it gives."""

    def gather(command: Callable[..., Any]) -> Callable[..., Any]:
        @wraps(command)
        def run(**given: Any) -> Any:
            made = make(**{key: given.pop(key) for key in inspect.signature(make).parameters})
            return command(**given, **made)

        return run

    return _all(*options, gather)


def flag(name: str, help: str, **more: Any) -> Decorator:
    return click.option(name, is_flag=True, help=help, **more)


def number(name: str, default: int | None, help: str, metavar: str = "N", **more: Any) -> Decorator:
    return click.option(
        name, type=int, default=default, show_default=True, metavar=metavar, help=help, **more
    )


def text(name: str, metavar: str, help: str, **more: Any) -> Decorator:
    return click.option(name, metavar=metavar, help=help, **more)


def adding_up(name: str, metavar: str, separator: str, help: str) -> Decorator:
    """Given twice, its values add up: dropping the first would change the answer silently."""
    return text(
        name,
        metavar,
        help,
        multiple=True,
        callback=lambda _, __, texts: separator.join(texts) if texts else None,
    )


def _output(format: str | None, path: Path | None, excel: bool | None) -> dict[str, object]:
    if path:
        from pokertables.database.tables import refuse_writing_among_tables

        context = click.get_current_context()
        refuse_writing_among_tables(
            path, context.params.get("dir"), context.command.name == "build"
        )
    return {"out": Output(format, path, excel)}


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


def _tables(
    *only: Deck, decks: bool = False, short: bool = False, wilds: bool = False
) -> Decorator:
    """--dir, and the deck's options. Those not asked for are hidden, to be refused by name.

    A command that takes `only` one deck is given none.
    """

    def make(decks: int, short_deck: bool, jokers: int, wild: str | None) -> dict[str, object]:
        deck = Deck(decks, short_deck=short_deck, jokers=jokers, wild=wild)
        if only and deck not in only:
            takes = " or ".join(each.phrase for each in only)
            command = click.get_current_context().command_path
            raise PokerError(f"{deck.phrase} is not supported by `{command}`, which takes {takes}")
        return {} if len(only) == 1 else {"deck": deck}

    return _group(
        make,
        number("--decks", 1, "Shuffle this many decks together, up to 8.", hidden=not decks),
        flag("--short-deck", "Use six to ace only.", hidden=not short),
        number("--jokers", 0, "Add one or two wild jokers.", hidden=not wilds),
        text("--wild", "RANK", "Make a rank wild.", hidden=not wilds),
        click.option(
            "--dir",
            type=PATH,
            help="The tables folder; else POKERTABLES_DIR, ./output or your cache.",
        ),
    )


any_deck = _tables(decks=True, short=True, wilds=True)
natural_deck = _tables(decks=True, short=True)
standard_or_short_deck = _tables(Deck(), Deck(short_deck=True), short=True)
no_deck = _tables(Deck())


def _file(_: object, __: object, given: tuple[str, ...]) -> Path | None:
    if len(given) > 1:
        raise PokerError("give --file once; for several files, a glob in quotes: --file '*.csv'")
    return Path(given[0]) if given else None


def notation(help: str) -> Decorator:
    return text("--notation", "[code|id|uci]", help)


files = _all(
    click.option(
        "-f",
        "--file",
        multiple=True,
        callback=_file,
        metavar="FILE",
        help="csv, tsv, txt, parquet, xlsx or JSON, gzipped or not; a quoted glob; or - for stdin.",
    ),
    text("--sheet", "NAME", "The workbook's sheet, if several hold cards."),
    text("--encoding", "NAME", "The text's encoding, if it cannot be told."),
    flag("--force", "Let -o replace a file though the input is piped, and may come from it."),
    adding_up("--board-columns", "A,B", ",", "The board's columns."),
    notation("For cards as numbers: code (123 is Qh), id (0 to 51) or uci (suit,rank pairs)."),
    text("--street", "[preflop|flop|turn|river]", "Use the board only that far."),
    click.option(
        "--keep-going",
        "strict",
        flag_value=False,
        default=True,
        help="Fill a Problem column instead of stopping at a bad row.",
    ),
)
deal_columns = _all(
    text("--player-columns", "A,B", "One player's columns; repeat it for each.", multiple=True),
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


board_game = game(name for name, rules in GAMES.items() if rules.has_board)
played = click.option(
    "--played",
    type=PATH,
    help="The folder of played hands; else POKERTABLES_PLAYED or your data folder.",
)
board = adding_up("--board", "CARDS", " ", "The shared cards.")
dead = adding_up("--dead", "CARDS", " ", "Cards that cannot come.")
filters = _all(
    text("--player", "NAME", "A screen name.  [default: every hero]"),
    text("--site", "NAME", "Such as PokerStars."),
    text("--game", "NAME", "Such as holdem or omaha."),
    text("--currency", "CODE", "Such as USD or 'Tournament Chips'."),
    text("--stake", "STAKE", "Such as 'NL 0.50/1.00'; of a tournament, its buy-in."),
    text("--position", "NAME", "EP, LJ, HJ, CO, BTN, SB or BB."),
    text(
        "--since",
        "DATE",
        "From 2026-03-14, 2026-03 or '2026-03-14 18:30', on this computer's clock.",
    ),
    text("--until", "DATE", "To the end of that day, month or minute."),
)
where = text("--where", "SQL", "A condition, as in \"Class = 'AKs'\".")
stored = _all(played, output, no_deck)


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
