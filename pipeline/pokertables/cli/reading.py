"""The options of the commands that read users' files."""

from typing import Annotated, Any

import typer

from pokertables.cards.deals import Street
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError
from pokertables.files.output import Output
from pokertables.files.reading import Files


def _option(*names: str, **more: Any) -> Any:
    return typer.Option(*names, rich_help_panel="Input", **more)


def file_options(
    file: Annotated[
        str | None,
        _option(
            "--file",
            "-f",
            help="A csv, tsv, txt, parquet, xlsx or JSON lines file (gzipped too), "
            "a quoted glob, or - for stdin.",
        ),
    ] = None,
    sheet: Annotated[
        str | None, _option(help="The workbook's sheet, if several hold cards.")
    ] = None,
    encoding: Annotated[
        str | None, _option(help="The text's encoding, if not Unicode or Windows-1252.")
    ] = None,
) -> Files | None:
    if file is None and (sheet or encoding):
        raise PokerError("--sheet and --encoding go with --file")
    return None if file is None else Files(file, sheet, encoding)


def check_input(files: Files | None, typed: object, out: Output, what: str) -> None:
    if bool(files) == bool(typed):
        raise PokerError(f"give {what} or --file, not both" if files else f"give {what}, or --file")
    if files:
        out.spare(files.paths)


NotationOption = Annotated[
    Notation | None,
    _option(
        case_sensitive=False,
        help="For cards as numbers: code (123 is Qh), id (0 to 51) or uci (suit,rank pairs).",
    ),
]
StreetOption = Annotated[
    Street | None, _option(case_sensitive=False, help="Use the board only that far.")
]
KeepGoing = Annotated[
    bool, _option("--keep-going", help="Fill a Problem column instead of stopping at a bad row.")
]
Columns = Annotated[str | None, _option(metavar="A,B", help="The columns that hold the cards.")]
PlayerColumns = Annotated[
    list[str] | None, _option(metavar="A,B", help="One player's columns; repeat it for each.")
]
BoardColumns = Annotated[str | None, _option(metavar="A,B", help="The board's columns.")]
Board = Annotated[str | None, typer.Option(metavar="CARDS", help="The shared cards.")]
