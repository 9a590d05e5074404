"""What a user hands over as rows, and how they are to be read."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from pokertables.cards import hand_text, numbers
from pokertables.cards.deals import Street, check_street
from pokertables.cards.games import HOLDEM, Game
from pokertables.cards.numbers import Notation
from pokertables.errors import PokerError, in_callers_terms, option, quoted
from pokertables.files.formats import Files

Rows = pl.DataFrame | pl.LazyFrame | os.PathLike[str] | Files
"""A frame, or the path of a file."""

Names = str | Sequence[str]
"""Column names, as a list or with commas."""

_FILE_ENDINGS = (".csv", ".tsv", ".txt", ".parquet", ".xlsx", ".json", ".jsonl", ".gz")


@dataclass(frozen=True, kw_only=True)
class Reading:
    """How rows are read. Each field is a keyword of the public functions."""

    columns: Names | None = None
    player_columns: Sequence[Names] | None = None
    board_columns: Names | None = None
    notation: Notation | None = None
    street: Street | None = None
    strict: bool = True
    skip_unknown: bool = False
    sheet: str | None = None
    encoding: str | None = None
    game: Game = HOLDEM

    def __post_init__(self) -> None:
        object.__setattr__(self, "notation", numbers.check_notation(self.notation))
        object.__setattr__(self, "street", check_street(self.street))
        if self.player_columns:
            check_player_count(len(hand_text.listed(self.player_columns)), self.game)

    def rows(self, given: object) -> Rows | None:
        """A path or any kind of frame; None for typed cards."""
        rows = _as_rows(given)
        if not isinstance(rows, os.PathLike | Files):
            self.refuse("sheet", "encoding", goes_with="a file")
        if rows is None:
            self.refuse("columns", "player_columns", "board_columns", "skip_unknown")
        return rows

    def refuse(self, *options: str, goes_with: str = "a file or a frame") -> None:
        for name in options:
            if getattr(self, name) not in (None, False, ()):
                raise PokerError(f"{option(name)} goes with {goes_with}")


def refuse_typed_options(**given: object) -> None:
    for name in filter(given.get, given):
        raise PokerError(f"{option(name)} goes with typed hands; it is not supported for a file")


def check_player_count(count: int, game: Game = HOLDEM) -> None:
    if not 2 <= count <= game.most_players:
        most = "ten" if game.most_players == 10 else game.most_players
        raise PokerError(f"give two to {most} players, not {count}")


def _as_rows(given: object) -> Rows | None:
    if isinstance(given, pl.DataFrame | pl.LazyFrame | os.PathLike | Files):
        return given
    if isinstance(given, pl.Series):
        return given.to_frame(given.name or "Cards")
    if hasattr(given, "columns") and hasattr(given, "__arrow_c_stream__"):  # pandas, pyarrow
        return _from_arrow(given)
    for text in given[:1] if isinstance(given, list | tuple) else [given]:
        if isinstance(text, str) and text.lower().endswith(_FILE_ENDINGS):
            how = in_callers_terms(command="with --file", python="as a Path")
            raise PokerError(f"{quoted(text)} is not cards: give a file {how}")
    return None


def _from_arrow(frame: Any) -> pl.DataFrame:
    import pyarrow as pa

    has_named_index = any(getattr(getattr(frame, "index", None), "names", ()))
    try:
        return pl.DataFrame(frame.reset_index() if has_named_index else frame)
    except (pa.ArrowException, ValueError) as error:
        raise PokerError(f"the frame cannot be converted to Polars: {error}") from error
