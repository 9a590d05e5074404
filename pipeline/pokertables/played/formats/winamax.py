"""Winamax's format. Its pot is after the rake, and holds the uncalled bet."""

import polars as pl

from pokertables.played.formats import notation
from pokertables.played.formats.common import problem
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.lines import PLAYER, Rule, read_lines
from pokertables.played.formats.notation import AMOUNT, CARD, CARDS, FIRST_LINE, MONEY, hundredths

_HAND_ID = FIRST_LINE.str.extract("HandId: #[-0-9]+", 0).str.strip_prefix("HandId: #")
_ALL_IN = "(?P<IsAllIn> and is all-in)?"
_DEEDS = {
    "calls": Kind.CALL,
    "bets": Kind.BET,
    "posts ante": Kind.ANTE,
    "posts small blind": Kind.SMALL_BLIND,
    "posts big blind": Kind.BIG_BLIND,
}
_RULES = [
    Rule(rf"Seat (?P<Seat>[1-9]|10): {PLAYER} \({AMOUNT}(?:, [^()]*)?\)", Kind.SEAT),
    Rule(f"{PLAYER} folds", Kind.FOLD),
    Rule(f"{PLAYER} checks", Kind.CHECK),
    *(Rule(f"{PLAYER} {words} {AMOUNT}{_ALL_IN}", kind) for words, kind in _DEEDS.items()),
    Rule(f"{PLAYER} posts small blind {AMOUNT} out of position", Kind.MISSED_BLIND),
    Rule(f"{PLAYER} posts big blind {AMOUNT} out of position", Kind.BIG_BLIND),
    Rule(f"{PLAYER} raises (?:{MONEY} )?to {AMOUNT}{_ALL_IN}", Kind.RAISE, Means.TO),
    Rule(f"Dealt to {PLAYER} {CARDS}", Kind.DEALT),
    Rule(rf"{PLAYER} shows {CARDS}(?: \([^()]*\))?", Kind.SHOW),
    Rule(f"{PLAYER} collected {AMOUNT} from (?:main |side )?pot(?: [0-9]+)?", Kind.COLLECT),
    *(
        Rule(rf"\*\*\* {kind.name} \*\*\*:? (?P<Cards>(?:\[{CARD}(?: {CARD})*\] ?){{1,2}})", kind)
        for kind in (Kind.FLOP, Kind.TURN, Kind.RIVER)
    ),
    Rule(f"Board: {CARDS}", Kind.BOARD),
    Rule(f"(?:Escape|Hold-up) to Pot: total {AMOUNT}", Kind.ADDED),
    Rule(
        r"Table:? '(?P<TableName>.*)' (?P<MaxSeats>[0-9]{1,2})-max(?: \([a-z ]+\))? "
        "Seat #(?P<Button>[0-9]{1,2}) is the button"
    ),
    Rule(rf"Total pot (?P<Pot>{MONEY}) \| (?:No rake|Rake (?P<Fees>{MONEY}))"),
]


def _read(texts: pl.DataFrame) -> Reading:
    reading = read_lines(texts, _RULES, suspect=" [a-z]+ .*[0-9]")
    title, fees = pl.col("Title"), hundredths(pl.col("Fees")).fill_null(0)
    stakes = title.str.extract(r"\((.*)\)")
    hands = reading.hands.with_columns(
        Site=pl.lit("Winamax"),
        HandId=_HAND_ID,
        Title=FIRST_LINE.str.extract(r" - [^-]* \([^()]*\) - ", 0),
        Time=notation.time(FIRST_LINE),
        Zone=FIRST_LINE.str.extract("[A-Z]+$", 0),
        TournamentId=pl.col("TableName").str.extract(r"\(([0-9]+)\)#[0-9]+$"),
        IsFast=FIRST_LINE.str.contains("(?i)^Winamax Poker - (?:Go Fast|Hold-up|Escape)"),
        IsAnonymous=pl.col("TableName").str.contains("(?i)incognito"),
        Pot=hundredths(pl.col("Pot")) + fees,
        Fees=fees,
        HoldsUncalled=True,
    )
    hands = notation.by_distinct(
        hands,
        "Title",
        notation.game_and_betting(title) | {"Currency": notation.currency(stakes)},
        notation.blinds(stakes),
    )
    return Reading(hands.with_columns(problem("Pot", "total pot", "Time", "Game")), reading.events)


WINAMAX = Format(
    name="Winamax", start="Winamax Poker - [^\n]*HandId", number="Winamax-" + _HAND_ID, read=_read
)
