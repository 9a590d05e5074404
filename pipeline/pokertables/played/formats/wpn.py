"""The Winning Poker Network's format since 2019, as ACR writes it. Its play reads as Winamax's."""

import polars as pl

from pokertables.played.formats import common, notation, winamax
from pokertables.played.formats.common import KIND, TEXT
from pokertables.played.formats.format import Format, Kind, Reading
from pokertables.played.formats.lines import PLAYER, Rule, read_lines
from pokertables.played.formats.notation import AMOUNT, CARDS, FIRST_LINE, MONEY

_HAND_ID = FIRST_LINE.str.extract("[0-9]+", 0)
_SUMMARY = rf"Seat [0-9]+: {PLAYER}(?: \((?:button|small blind|big blind)\))*"
_POSTS = {"posts": Kind.BIG_BLIND, "posts dead": Kind.BOTH_BLINDS, "straddles?": Kind.STRADDLE}
_RULES = [
    Rule(rf"Total pot (?P<Pot>{MONEY})(?P<Fees>(?: \| (?:Rake|JP Fee) {MONEY})*)"),
    *winamax.RULES,
    *common.rules(f"{PLAYER} WORDS {AMOUNT}{winamax.ALL_IN}", _POSTS),
    Rule(f"{PLAYER} (?P<IsAllIn>caps) {AMOUNT}", Kind.WAGER),
    Rule(f"{_SUMMARY} mucked {CARDS}", Kind.SEEN),
    Rule(f"{_SUMMARY} (?:did not show|showed {CARDS}) and won {AMOUNT}(?: with .*)?", Kind.COLLECT),
]


def _read(texts: pl.DataFrame) -> Reading:
    reading = read_lines(texts, _RULES, winamax.SUSPECT)
    title = FIRST_LINE.str.extract(r" - [^-]*\([^()]*Limit\) - [^-]*", 0)
    title = title.str.replace("All-in or Fold", "No", literal=True)
    hands = notation.by_distinct(reading.hands, "Fees", {"Taken": notation.total(pl.col("Fees"))})
    hands = common.titled(hands, title, f"({MONEY}/{MONEY})").with_columns(
        **common.headed("WPN", _HAND_ID),
        TournamentId=FIRST_LINE.str.extract("Tournament #([0-9]+)"),
        IsFast=pl.col("TableName").str.starts_with("Blitz Poker"),
        Pot=notation.hundredths(pl.col("Pot")) + pl.col("Taken"),
        Fees="Taken",
        HoldsUncalled=~TEXT.str.contains("\nUncalled bet (", literal=True),  # A walk's does.
    )
    # Only the summary tells of a pot won with no showdown. Of any other, it may leave out a part.
    is_told = (KIND == Kind.COLLECT) & pl.col("Words").str.contains(" pot[-0-9 ]*$")
    is_untold = common.of_hand(reading.events.filter(is_told), pl.len()).is_null()
    events = reading.events.filter((KIND != Kind.COLLECT) | is_told | is_untold)
    return Reading(hands.with_columns(common.unless_whole("Pot", "total pot")), events)


WPN = Format("WPN", "(?:Game )?Hand #[0-9]{5,} [-–] ", "WPN-" + _HAND_ID, _read)
