"""What a format of hand histories is. It recognises, splits and reads; all else is shared."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

import polars as pl

from pokertables.played.dealing import Kind as Kind, Means as Means

MOST_HAND_CHARACTERS = 2**16

Columns = Mapping[str, tuple[pl.DataType, Any]]
"""Each column's type, and its value where a format leaves it out."""

_TEXT, _FLAG = pl.String(), pl.Boolean()
_MONEY, _NUMBER, _CODE = pl.Int64(), pl.Int32(), pl.Int8()

HANDS: Columns = {
    "TextIndex": (_NUMBER, None),
    "Problem": (_TEXT, None),  # What the format itself knows to be wrong, beginning with a cause.
    "Site": (_TEXT, None),
    "HandId": (_TEXT, None),
    "Time": (pl.Datetime("us"), None),  # As written.
    "Zone": (_TEXT, None),  # As written. If there is none, the file's applies.
    "Game": (_TEXT, None),  # One of VARIANTS.
    "Betting": (_TEXT, None),
    "SmallBlind": (_MONEY, None),  # All money is in hundredths. Blinds default to those posted.
    "BigBlind": (_MONEY, None),
    "Currency": (_TEXT, "Play Money"),  # Of a cash game.
    "TournamentId": (_TEXT, None),
    "TableName": (_TEXT, None),
    "MaxSeats": (_NUMBER, None),
    "Button": (_NUMBER, None),  # Its seat. Seats are numbered in the order of play.
    "Pot": (_MONEY, None),  # With the fees in it.
    "Fees": (_MONEY, None),  # If they are not stated, they are what the winnings leave over.
    "HoldsUncalled": (_FLAG, False),  # Whether the pot and winnings do; null if winnings may.
    "MayOmitWinnings": (_FLAG, False),  # Then the cards settle a hand that states none.
    "WithholdsCashOut": (_FLAG, False),  # Whether a player who cashed out collects no pot.
    "IsRanked": (_FLAG, True),  # False where the site may rank the game otherwise than we do.
    "IsFast": (_FLAG, False),
    "IsAnonymous": (_FLAG, False),  # Whether the site made up every name but Hero.
}
EVENTS: Columns = {
    "TextIndex": (_NUMBER, None),
    "Kind": (_CODE, None),
    "Player": (_TEXT, None),
    "Seat": (_NUMBER, None),  # Of a SEAT, and of any other event that names no Player.
    "Amount": (_MONEY, None),
    "Means": (_CODE, Means.ADDS.value),
    "Cards": (_TEXT, None),  # As in Ah Td, with anything or nothing between them.
    "Run": (_CODE, 1),  # Of a street: 1 to 3.
    "IsAllIn": (_FLAG, False),  # Needed only at a cap, or where the amount is implied.
    "Words": (_TEXT, None),  # To quote, if the event is not understood.
}
SUMMARIES: Columns = {
    **{name: HANDS[name] for name in ["TextIndex", "Problem", "Site", "TournamentId", "Game"]},
    **{name: HANDS[name] for name in ["Time", "Zone"]},
    **dict.fromkeys(["Name", "Currency", "Player"], (_TEXT, None)),
    **dict.fromkeys(["Entries", "Entrants", "Place"], (_NUMBER, None)),
    **dict.fromkeys(["BuyIn", "Fees", "Prize", "Bounties", "TicketWon"], (_MONEY, None)),
    "EntryCost": (_MONEY, None),
    "IsOneEntry": (_FLAG, False),  # Whether each of a Player's entries has its own summary.
}


@dataclass(frozen=True)
class Reading:
    """What some texts state: a row of `hands` for each, and its `events` in order."""

    hands: pl.DataFrame
    events: pl.DataFrame


@dataclass(frozen=True)
class Format:
    name: str
    """It is stored with each text, so it never changes."""
    start: str
    """Where a text begins, even if it is cut off. Python and Polars both read the pattern."""
    number: pl.Expr
    """From Text and Context, what all texts of one hand share, and few others: its site and number.

    It is null where there is none. Then only equal texts are one hand.
    """
    read: Callable[[pl.DataFrame], Reading] | None = None
    """From TextIndex, Text and Context, to HANDS and EVENTS. No text may make it raise."""
    summarise: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    """In place of `read`, for tournament summaries: to a row of SUMMARIES for each."""
    mark: str | None = None
    """What the head of a file shows, if the whole file is of this format, as XML is.

    With none, `start` matches from the beginning of a line, and a file may mix such formats.
    """
    gather: Callable[[pl.DataFrame], pl.DataFrame] | None = None
    """For a format with a mark: from a file's pieces to its texts, each with a Context if it needs
    anything from the rest of its file. Pieces have File, Line, Text, the file's Head, and IsStart,
    which is false for what precedes the first start. By default that is dropped.
    """
    zone_of_file: Callable[[pl.DataFrame], pl.Series] | None = None
    """For each text, the zone that its File's name implies, or null."""
    most_characters: int = MOST_HAND_CHARACTERS
    bulk: int = 1
    """How many of its characters count as one towards a batch, where most are indents."""


def as_declared(rows: pl.DataFrame, columns: Columns) -> pl.DataFrame:
    """Give rows just these columns. Only HoldsUncalled keeps a null in place of its default."""
    rows = rows.with_columns(
        pl.lit(default, kind).alias(name)
        for name, (kind, default) in columns.items()
        if name not in rows.columns
    )
    return rows.select(
        pl.col(name).cast(kind, strict=False).fill_null(default)
        if default is not None and name != "HoldsUncalled"
        else pl.col(name).cast(kind, strict=False)
        for name, (kind, default) in columns.items()
    )
