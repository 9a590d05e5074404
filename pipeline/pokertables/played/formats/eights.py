"""888's format. It states no pot, so every line must be understood."""

import polars as pl

from pokertables.played.formats import notation
from pokertables.played.formats.common import KIND, read_every_line
from pokertables.played.formats.format import Format, Kind, Reading
from pokertables.played.formats.lines import PLAYER, Rule
from pokertables.played.formats.notation import DOTTED, NUMBER, SIGN

_TEXT = pl.col("Text")
_HAND_ID = _TEXT.str.extract("for Game [0-9]+ ", 0).str.strip_chars("for Game")
_SPELLINGS = {"10": "T", "Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_CARD = "(?:10|[2-9TJQKA])(?:[cdhs]|Kreuz|Karo|Herz|Pik)"
_CARDS = rf"\[ ?(?P<Cards>{_CARD}(?:, {_CARD}){{0,5}}) ?\]"
_MONEY = f"{SIGN}?(?:{NUMBER}|{DOTTED})(?: ?[$€£])?"
_AMOUNT = f" ?(?P<Amount>{_MONEY}) ?"
_DEEDS = {
    "calls": Kind.CALL,
    "bets": Kind.BET,
    "raises": Kind.RAISE,
    "posts ante": Kind.ANTE,
    "posts small blind": Kind.SMALL_BLIND,
    "posts big blind": Kind.BIG_BLIND,
    "collected": Kind.COLLECT,
}
_RULES = [
    Rule(rf"Seat (?P<Seat>[1-9]|10): {PLAYER} \({_AMOUNT}\)", Kind.SEAT),
    Rule(f"{PLAYER} folds", Kind.FOLD),
    Rule(f"{PLAYER} checks", Kind.CHECK),
    *(Rule(rf"{PLAYER} {words} \[{_AMOUNT}\]", kind) for words, kind in _DEEDS.items()),
    Rule(rf"{PLAYER} posts dead blind \[{_MONEY} \+ {_MONEY}\]", Kind.BOTH_BLINDS),
    Rule(f"Dealt to {PLAYER} {_CARDS}", Kind.DEALT),
    Rule(f"{PLAYER} shows {_CARDS}", Kind.SHOW),
    Rule(f"{PLAYER} mucks {_CARDS}", Kind.SEEN),
    *(
        Rule(rf"\*\* Dealing {kind.name.lower()} \*\* {_CARDS}", kind)
        for kind in (Kind.FLOP, Kind.TURN, Kind.RIVER)
    ),
    Rule("Seat (?P<Button>[0-9]{1,2}) is the button"),
    Rule(r"(?:Total number of players : [0-9]+|\*\* (?:Dealing down cards|Summary) \*\*)"),
    Rule(f"{PLAYER} did not show his hand"),
]


def _read(texts: pl.DataFrame) -> Reading:
    """After the number's lines come the stakes' and the table's, and then the rest."""
    parts = _TEXT.str.replace(r"^#Game No.*\n+", "").str.splitn("\n", 4).struct
    texts = texts.with_columns(
        HandId=_HAND_ID,
        IsFast=parts[0].str.contains("Snap", literal=True),
        Title=parts[1].str.extract(r"^.*\*\*\*", 0),
        Time=notation.day_first(parts[1]),
        Table=parts[2],
    )
    reading = read_every_line(texts, parts[3].fill_null(""), _RULES)
    title, table = pl.col("Title"), pl.col("Table")
    stakes = title.str.extract("^(.*) Blinds")
    hands = notation.by_distinct(
        reading.hands,
        "Title",
        notation.game_and_betting(title) | {"Currency": notation.currency(stakes)},
        notation.blinds(stakes),
    )
    of_table = {
        "TournamentId": table.str.extract("^Tournament #([0-9]+)"),
        "TableName": table.str.extract(r"Table (.*?)(?: [0-9]+ Max)? \([^()]*\) *$"),
        "MaxSeats": table.str.extract(r" ([0-9]+) Max \("),
    }
    is_unread = pl.col("HandId").is_null() | ~table.str.contains(r"^(?:Table |Tournament #).*\)")
    hands = notation.by_distinct(hands, "Table", of_table).with_columns(
        Site=pl.lit("888"),
        Currency=pl.when(table.str.contains("(Real Money)", literal=True)).then("Currency"),
        HoldsUncalled=None,
        Problem=pl.coalesce(
            "Problem",
            pl.when(~_TEXT.str.contains("** Summary **", literal=True)).then(
                pl.lit("cut off: it has no summary")
            ),
            pl.when(is_unread).then(pl.lit("not understood: its number or its table")),
        ),
    )
    both = pl.when(KIND == Kind.BOTH_BLINDS).then("Words").str.extract(r"\[[^\[]*$", 0)
    dead, live = (notation.hundredths(both.str.splitn("+", 2).struct[n]) for n in (0, 1))
    events = reading.events.with_columns(
        pl.coalesce("Amount", dead + live), pl.col("Cards").str.replace_many(_SPELLINGS)
    )
    return Reading(hands, events)


EIGHTS = Format(
    name="888",
    start=r"(?:#Game No : [0-9]+[\s>]+)?\*{5} [^*\n]+ Hand History for Game",
    number="888-" + _HAND_ID,
    read=_read,
)
