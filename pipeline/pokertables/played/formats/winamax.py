"""Winamax's format. Its pot is after the rake, and holds the uncalled bet."""

import polars as pl

from pokertables.played.formats import common, notation
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.lines import PLAYER, Rule, read_lines
from pokertables.played.formats.notation import AMOUNT, BOARD, CARD, CARDS, FIRST_LINE, MONEY

_HAND_ID = FIRST_LINE.str.extract("HandId: #[-0-9]+", 0).str.strip_prefix("HandId: #")
ALL_IN = "(?P<IsAllIn> and is all-in)?"
SUSPECT = " [a-z]+ .*[0-9]"
RULES = [
    Rule(rf"Seat [0-9]+: {PLAYER} \({AMOUNT}(?:, [^()]*)?\)(?: is sitting out)?", Kind.SEAT),
    Rule(f"{PLAYER} folds", Kind.FOLD),
    Rule(f"{PLAYER} checks", Kind.CHECK),
    *common.rules(f"{PLAYER} WORDS {AMOUNT}{ALL_IN}", common.DEEDS),
    Rule(f"{PLAYER} posts small blind {AMOUNT} out of position", Kind.MISSED_BLIND),
    Rule(f"{PLAYER} posts big blind {AMOUNT} out of position", Kind.BIG_BLIND),
    Rule(f"{PLAYER} raises (?:{MONEY} )?to {AMOUNT}{ALL_IN}", Kind.RAISE, Means.TO),
    Rule(rf"Dealt to {PLAYER} \[(?P<Cards>{CARD}(?: {CARD})+)\]", Kind.DEALT),
    Rule(rf"{PLAYER} shows {CARDS}(?: \([^()]*\))?", Kind.SHOW),
    Rule(f"{PLAYER} collected {AMOUNT} from (?:main |side )?pot[-0-9 ]*", Kind.COLLECT),
    *common.rules(rf"\*\*\* WORDS(?: (?P<Run>[123]))? \*\*\*:? {BOARD}", common.STREETS),
    Rule(f"Board(?::| 1)? {CARDS}", Kind.BOARD),
    Rule(f"(?:Escape|Hold-up) to Pot: total {AMOUNT}", Kind.ADDED),
    Rule(
        r"(?:Table:? ')?(?P<TableName>.*?)'? (?P<MaxSeats>[0-9]{1,2})-max(?: \([a-z ]+\))? "
        "Seat #(?P<Button>[0-9]{1,2}) is the button"
    ),
    Rule(rf"Total pot (?P<Pot>{MONEY}) \| (?:No rake|Rake (?P<Fees>{MONEY}))"),
]


def _read(texts: pl.DataFrame) -> Reading:
    reading = read_lines(texts, RULES, SUSPECT)
    fees = notation.hundredths(pl.col("Fees")).fill_null(0)
    title = FIRST_LINE.str.extract(r" - [^-]* \([^()]*\) - ", 0)
    hands = common.titled(reading.hands, title, r"\((.*)\)").with_columns(
        **common.headed("Winamax", _HAND_ID),
        TournamentId=pl.col("TableName").str.extract(r"\(([0-9]+)\)#[0-9]+$"),
        IsFast=FIRST_LINE.str.contains("(?i)^Winamax Poker - (?:Go Fast|Hold-up|Escape)"),
        Pot=notation.hundredths(pl.col("Pot")) + fees,
        Fees=fees,
        HoldsUncalled=True,
    )
    return Reading(hands.with_columns(common.unless_whole("Pot", "total pot")), reading.events)


WINAMAX = Format("Winamax", "Winamax Poker [-–] [^\n]*HandId", "Winamax-" + _HAND_ID, _read)
