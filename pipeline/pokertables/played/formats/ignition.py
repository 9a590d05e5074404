"""The format of Ignition, Bovada and Bodog. Players go by position, and their cards are given."""

import polars as pl

from pokertables.played.formats import notation
from pokertables.played.formats.common import KIND, dead_button, of_hand, problem, read_every_line
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.lines import PLAYER, Rule
from pokertables.played.formats.notation import AMOUNT, CARD, CARDS, FIRST_LINE, MONEY, hundredths

_TEXT, _NAME = pl.col("Text"), pl.col("Player")
_HAND_ID = FIRST_LINE.str.extract("#[0-9]+", 0).str.strip_prefix("#")
_HOW = r"(?: chip info)?(?: ?\([A-Za-z -]+\))?"  # As in Folds (timeout).
_DEEDS = {
    "calls?": Kind.CALL,
    "bets": Kind.BET,
    "all-in": Kind.WAGER,
    "ante chip": Kind.ANTE,
    "small blind": Kind.SMALL_BLIND,
    "big blind|posts chip": Kind.BIG_BLIND,
    "posts dead chip": Kind.BOTH_BLINDS,
    "return uncalled portion of bet": Kind.RETURN,
    "hand result(?:-side pot)?": Kind.COLLECT,
}
_COMINGS = (
    r"(?:(?:Enter|Leave)\(Auto\)|(?:Seat|Table) [a-z -]+|Re-join|Sit out|Stand"
    f"|Table deposit {MONEY}|Set dealer.*|Draw for dealer.*|Ranking [0-9]+|Prize .*)"
)
_RULES = [
    Rule(rf"Seat (?P<Seat>[0-9]{{1,6}}): {PLAYER} \({AMOUNT} in chips\)", Kind.SEAT),
    Rule(f"{PLAYER} : Card dealt to a spot {CARDS}", Kind.SEEN),
    Rule(rf"{PLAYER} : Folds?{_HOW}(?: & [Ss]hows \[[^:]*\])?", Kind.FOLD),
    Rule(f"{PLAYER} : Checks{_HOW}", Kind.CHECK),
    *(Rule(f"{PLAYER} : (?i:{words}){_HOW} {AMOUNT}", kind) for words, kind in _DEEDS.items()),
    Rule(f"{PLAYER} : (?:Raises|All-in){_HOW} {MONEY} to {AMOUNT}", Kind.RAISE, Means.TO),
    Rule(rf"{PLAYER} : BOUNTY PRIZE \[{AMOUNT}\]", Kind.BOUNTY),
    Rule(f"{PLAYER} : Showdown[^:]*", Kind.SHOW),  # Its cards are the best five.
    Rule(f"{PLAYER} : (?:Mucks[^:]*|Does not show[^:]*|{_COMINGS})"),
    *(
        Rule(rf"\*\*\* {kind.name} \*\*\* (?P<Cards>(?:\[{CARD}(?: {CARD})*\] ?){{1,2}})", kind)
        for kind in (Kind.FLOP, Kind.TURN, Kind.RIVER)
    ),
    Rule(rf"Board \[(?P<Cards>{CARD}(?: {CARD})*) *\]", Kind.BOARD),
    Rule(rf"Total Pot\((?P<Pot>{MONEY})\)"),
    Rule(r"\*\*\* (?P<Summary>SUMMARY) \*\*\*"),
    Rule(rf"(?:\*\*\* HOLE CARDS \*\*\*|(?:Table|Player|Seating) Info: .*|{_COMINGS})"),
]


def _read(texts: pl.DataFrame) -> Reading:
    body = _TEXT.str.replace_all(r"^.*|\nSeat(?:\+| [0-9]+:[^ ]).*", "")
    reading = read_every_line(texts, body, _RULES)
    title = pl.col("Title")
    hands = reading.hands.with_columns(
        Site=pl.lit("Ignition"),
        HandId=_HAND_ID,
        Title=FIRST_LINE.str.replace_all("^[^#]*#[0-9]+|[0-9]{4}-[0-9]{2}-.*", ""),
        Time=notation.time(FIRST_LINE),
        Zone=FIRST_LINE.str.extract("[A-Z]+$", 0),
        Pot=hundredths(pl.col("Pot")),
        Currency=notation.currency(_TEXT),
        IsAnonymous=True,
        HoldsUncalled=~_TEXT.str.contains(": Return uncalled", literal=True),  # A walk.
    )
    usual = pl.col("Game").replace_strict({"holdem": "No Limit"}, default="Pot Limit")
    of_title = {
        "TournamentId": title.str.extract("Tournament #([-0-9A-Z]+)"),
        "TableName": title.str.extract("(?:TBL|ID)#([0-9]+)"),
        "IsFast": title.str.contains("Zone Poker"),
    }
    hands = notation.by_distinct(
        hands,
        "Title",
        notation.game_and_betting(title) | of_title,
        {"Betting": pl.coalesce("Betting", usual)},  # A tournament's is not stated.
        notation.blinds(title.str.extract(r"\(([0-9,/]+)\)")),
    )
    # A stated pot vouches for a hand despite an unknown line, unless that may be a cash-out.
    unsure = hands.filter(pl.col("Pot").is_null())["TextIndex"].implode()
    matters = pl.col("TextIndex").is_in(unsure) | pl.col("Words").str.contains("$", literal=True)
    events = _by_seat(reading.events.filter((KIND != Kind.NOT_UNDERSTOOD) | matters))
    dealer = of_hand(events.filter(Kind=Kind.SEAT, Spot="Dealer"), pl.first("Seat"))
    hands = hands.with_columns(
        problem("Summary", "summary", "Time", "Game"),
        Button=pl.coalesce(dealer, dead_button(events)),
    )
    return Reading(hands, events)


def _by_seat(events: pl.DataFrame) -> pl.DataFrame:
    """With players known by their seats. A tournament's Seat 208 is its 208th entrant."""
    events = events.with_columns(
        Spot=_NAME.str.strip_suffix(" [ME]").str.strip_chars_end(), IsMe=_NAME.str.ends_with("[ME]")
    )
    number, is_seat = pl.col("Seat"), KIND == Kind.SEAT
    is_in_order = ((number.diff() > 0) & (number <= 10)).all()
    seats = events.filter(is_seat).select(
        "TextIndex",
        "Spot",
        Own=pl.when(is_in_order).then(number).otherwise(number.cum_count()).over("TextIndex"),
    )
    name = pl.when("IsMe").then(pl.lit("Hero")).otherwise(pl.format("Seat {}", number))
    return events.join(
        seats, on=["TextIndex", "Spot"], how="left", maintain_order="left"
    ).with_columns(
        Seat="Own",
        Player=pl.when(is_seat).then(name),
        Kind=pl.when(KIND == Kind.SEEN, "IsMe").then(Kind.DEALT).otherwise(KIND),
    )


IGNITION = Format(
    name="Ignition",
    start=r"(?:Ignition|Bovada|Bodog)[.A-Za-z]* Hand #[0-9]+(?:: [A-Z]{2}| )",
    number="Ignition-" + _HAND_ID,
    read=_read,
)
