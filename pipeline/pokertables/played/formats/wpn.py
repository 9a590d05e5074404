"""The Winning Poker Network's format since 2019, as ACR writes it. Its pot is after the fees."""

import polars as pl

from pokertables.played.formats import notation
from pokertables.played.formats.common import KIND, of_hand, problem
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.lines import PLAYER, Rule, read_lines
from pokertables.played.formats.notation import AMOUNT, CARD, CARDS, FIRST_LINE, MONEY, hundredths

_HAND_ID = FIRST_LINE.str.extract("[0-9]+", 0)
_ALL_IN = "(?P<IsAllIn> and is all-in)?"
_SUMMED_UP = rf"Seat [0-9]+: {PLAYER}(?: \((?:button|small blind|big blind)\))*"
_DEEDS = {
    "calls": Kind.CALL,
    "bets": Kind.BET,
    "posts ante": Kind.ANTE,
    "posts the small blind": Kind.SMALL_BLIND,
    "posts(?: the big blind)?": Kind.BIG_BLIND,
    "posts dead": Kind.BOTH_BLINDS,
}
_RULES = [
    Rule(rf"Seat (?P<Seat>[1-9]|10): {PLAYER} \({AMOUNT}\)(?: is sitting out)?", Kind.SEAT),
    Rule(f"{PLAYER} folds", Kind.FOLD),
    Rule(f"{PLAYER} checks", Kind.CHECK),
    *(Rule(f"{PLAYER} {words} {AMOUNT}{_ALL_IN}", kind) for words, kind in _DEEDS.items()),
    Rule(f"{PLAYER} raises {MONEY} to {AMOUNT}{_ALL_IN}", Kind.RAISE, Means.TO),
    Rule(f"{PLAYER} (?P<IsAllIn>caps) {AMOUNT}", Kind.WAGER),
    Rule(f"{PLAYER} (?:posts )?straddles? {AMOUNT}{_ALL_IN}", Kind.STRADDLE),
    Rule(rf"Dealt to {PLAYER} \[(?P<Cards>{CARD}(?: {CARD})+)\]", Kind.DEALT),  # One is a draw.
    Rule(rf"{PLAYER} shows {CARDS}(?: \([^()]*\))?", Kind.SHOW),
    Rule(f"{_SUMMED_UP} mucked {CARDS}", Kind.SEEN),
    Rule(f"{PLAYER} collected {AMOUNT} from (?:main|side) pot[-0-9 ]*", Kind.COLLECT),
    Rule(
        f"{_SUMMED_UP} (?:did not show|showed {CARDS}) and won {AMOUNT}(?: with .*)?", Kind.COLLECT
    ),
    *(
        Rule(
            rf"\*\*\* {kind.name}(?: (?P<Run>[123]))? \*\*\* "
            rf"(?P<Cards>(?:\[{CARD}(?: {CARD})*\] ?){{1,2}})",
            kind,
        )
        for kind in (Kind.FLOP, Kind.TURN, Kind.RIVER)
    ),
    Rule(f"Board(?: 1)? {CARDS}", Kind.BOARD),
    Rule(
        "(?:Table ')?(?P<TableName>.*?)'? (?P<MaxSeats>[0-9]{1,2})-max "
        "Seat #(?P<Button>[0-9]{1,2}) is the button"
    ),
    Rule(rf"Total pot (?P<Pot>{MONEY})(?P<Fees>(?: \| (?:Rake|JP Fee) {MONEY})*)"),
]


def _read(texts: pl.DataFrame) -> Reading:
    reading = read_lines(texts, _RULES, suspect=" [a-z]+ .*[0-9]")
    title = pl.col("Title").str.replace("All-in or Fold", "No", literal=True)
    stakes = title.str.extract(f"{MONEY}/{MONEY}", 0)
    hands = reading.hands.with_columns(
        Site=pl.lit("WPN"),
        HandId=_HAND_ID,
        Title=FIRST_LINE.str.extract(r" - [^-]*\([^()]*Limit\) - [^-]*", 0),
        Time=notation.time(FIRST_LINE),
        Zone=FIRST_LINE.str.extract("[A-Z]+$", 0),
        TournamentId=FIRST_LINE.str.extract("Tournament #([0-9]+)"),
        IsFast=pl.col("TableName").str.starts_with("Blitz Poker"),
        HoldsUncalled=~pl.col("Text").str.contains("\nUncalled bet (", literal=True),  # A walk.
    )
    hands = notation.by_distinct(hands, "Fees", {"Taken": notation.total(pl.col("Fees"))})
    hands = notation.by_distinct(
        hands.with_columns(Pot=hundredths(pl.col("Pot")) + pl.col("Taken"), Fees="Taken"),
        "Title",
        notation.game_and_betting(title) | {"Currency": notation.currency(stakes)},
        notation.blinds(stakes),
    )
    # Only the summary tells of a pot won with no showdown. Of any other, it may leave out a part.
    is_told = (KIND == Kind.COLLECT) & pl.col("Words").str.contains(" pot[-0-9 ]*$")
    has_told = of_hand(reading.events.filter(is_told), pl.len()).is_not_null()
    events = reading.events.filter((KIND != Kind.COLLECT) | is_told | ~has_told)
    return Reading(hands.with_columns(problem("Pot", "total pot", "Time", "Game")), events)


WPN = Format(name="WPN", start="(?:Game )?Hand #[0-9]{5,} - ", number="WPN-" + _HAND_ID, read=_read)
