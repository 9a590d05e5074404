"""The format of Ignition, Bovada and Bodog. Players go by position, and their cards are given."""

import polars as pl

from pokertables.played.formats import common, notation
from pokertables.played.formats.common import KIND, TEXT
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.lines import PLAYER, Rule
from pokertables.played.formats.notation import AMOUNT, BOARD, CARDS, FIRST_LINE, MONEY

_START = "(?:Ignition|Bovada|Bodog)[.A-Za-z]* Hand #[0-9]+(?:: [A-Z]{2}| )"
_HAND_ID = FIRST_LINE.str.extract("#[0-9]+", 0).str.strip_prefix("#")
_HOW = r"(?: chip info)?(?: ?\([A-Za-z -]+\))?"  # As in Folds (timeout).
_DEEDS = common.DEEDS | {
    "all-in": Kind.WAGER,
    "posts chip": Kind.BIG_BLIND,
    "posts dead chip": Kind.BOTH_BLINDS,
    "return uncalled portion of bet": Kind.RETURN,
    "hand result(?:-side pot)?": Kind.COLLECT,
}
_COMINGS = (
    r"(?:Enter|Leave)\(Auto\)|(?:Seat|Table) [a-z -]+|Re-join|Sit out|Stand|Ranking [0-9]+"
    "|(?:Table deposit|Set dealer|Draw for dealer|Prize|Mucks|Does not show).*"
)
_RULES = [
    Rule(rf"Seat [0-9]{{1,6}}: {PLAYER} \({AMOUNT} in chips\)", Kind.SEAT),
    Rule(f"{PLAYER} : Card dealt to a spot {CARDS}", Kind.SEEN),
    Rule(rf"{PLAYER} : Folds?{_HOW}(?: & [Ss]hows \[[^:]*\])?", Kind.FOLD),
    Rule(f"{PLAYER} : Checks{_HOW}", Kind.CHECK),
    *common.rules(f"{PLAYER} : WORDS{_HOW} {AMOUNT}", _DEEDS),
    Rule(f"{PLAYER} : (?:Raises|All-in){_HOW} {MONEY} to {AMOUNT}", Kind.RAISE, Means.TO),
    Rule(rf"{PLAYER} : BOUNTY PRIZE \[{AMOUNT}\]", Kind.BOUNTY),
    Rule(f"{PLAYER} : Showdown[^:]*", Kind.SHOW),  # Its cards are the best five.
    Rule(f"{PLAYER} : (?:{_COMINGS})"),
    *common.rules(rf"\*\*\* WORDS \*\*\* {BOARD}", common.STREETS),
    Rule(r"Board \[(?P<Cards>[^\]]*)\]", Kind.BOARD),
    Rule(rf"Total Pot\((?P<Pot>{MONEY})\)"),
    Rule(r"\*\*\* (?P<End>SUMMARY) \*\*\*"),
    Rule(rf"(?:\*\*\* HOLE CARDS \*\*\*|(?:Table|Player|Seating) Info: .*|{_COMINGS})"),
]


def _read(texts: pl.DataFrame) -> Reading:
    body = TEXT.str.replace_all(r"^.*|\nSeat(?:\+| [0-9]+:[^ ]).*", "")
    reading = common.read_every_line(texts, body, _RULES)
    title = FIRST_LINE.str.replace_all("^[^#]*#[0-9]+|[0-9]{4}-[0-9]{2}-.*", "")
    usual = pl.col("Game").replace_strict({"holdem": "No Limit"}, default="Pot Limit")
    hands = common.titled(reading.hands, title, r"\(([0-9,/]+)\)").with_columns(
        **common.headed("Ignition", _HAND_ID),
        Betting=pl.coalesce("Betting", usual),  # A tournament's is not stated.
        Currency=notation.currency(TEXT),
        TournamentId=pl.col("Title").str.extract("Tournament #([-0-9A-Z]+)"),
        TableName=pl.col("Title").str.extract("(?:TBL|ID)#([0-9]+)"),
        IsFast=pl.col("Title").str.contains("Zone Poker"),
        IsAnonymous=True,
        Pot=notation.hundredths(pl.col("Pot")),
        HoldsUncalled=~TEXT.str.contains(": Return uncalled", literal=True),  # A walk's does.
    )
    # A stated pot vouches for a hand despite an unknown line, unless that may be a cash-out.
    unsure = hands.filter(pl.col("Pot").is_null())["TextIndex"].implode()
    matters = pl.col("TextIndex").is_in(unsure) | pl.col("Words").str.contains("$", literal=True)
    events = _by_seat(reading.events.filter((KIND != Kind.NOT_UNDERSTOOD) | matters))
    button = common.button(events, pl.col("Spot") == "Dealer")
    return Reading(hands.with_columns(common.unless_whole("End", "summary"), Button=button), events)


def _by_seat(events: pl.DataFrame) -> pl.DataFrame:
    """Name the players by their seats. A tournament's Seat 208 is its 208th entrant."""
    name, number, is_seat = pl.col("Player"), pl.col("Seat"), KIND == Kind.SEAT
    is_hero, is_in_order = name.str.ends_with("[ME]"), ((number.diff() > 0) & (number <= 10)).all()
    events = events.with_columns(
        Spot=name.str.strip_suffix("[ME]").str.strip_chars_end(),
        Player=pl.when(is_seat, is_hero)
        .then(pl.lit("Hero"))
        .otherwise(pl.format("Seat {}", number)),
        Kind=pl.when(KIND == Kind.SEEN, is_hero).then(Kind.DEALT).otherwise(KIND),
    )
    own = pl.when(is_in_order).then(number).otherwise(number.cum_count()).over("TextIndex")
    seats = events.filter(is_seat).select("TextIndex", "Spot", Seat=own)
    return events.drop("Seat").join(seats, ["TextIndex", "Spot"], "left", maintain_order="left")


IGNITION = Format("Ignition", _START, "Ignition-" + _HAND_ID, _read)
