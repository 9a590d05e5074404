"""888's format. It states no pot, so every line must be understood."""

import polars as pl

from pokertables.played.formats import common, notation
from pokertables.played.formats.common import KIND, TEXT
from pokertables.played.formats.format import Format, Kind, Reading
from pokertables.played.formats.lines import PLAYER, Rule

_START = r"(?:#Game No : [0-9]+[\s>]+)?\*{5} [^*\n]+ Hand History for Game"
_HAND_ID = TEXT.str.extract("for Game [0-9]+ ", 0).str.strip_chars("for Game")
_SPELLINGS = {"10": "T", "Kreuz": "c", "Karo": "d", "Herz": "h", "Pik": "s"}
_CARD = "(?:10|[2-9TJQKA])(?:[cdhs]|Kreuz|Karo|Herz|Pik)"
_CARDS = rf"\[ ?(?P<Cards>{_CARD}(?:, {_CARD}){{0,5}}) ?\]"
_MONEY = f"{notation.SIGN}?(?:{notation.NUMBER}|{notation.DOTTED})(?: ?[$€£])?"
_DEEDS = common.DEEDS | {"raises": Kind.RAISE, "collected": Kind.COLLECT}
_RULES = [
    Rule(rf"Seat [0-9]+: {PLAYER} \( ?(?P<Amount>{_MONEY}) ?\)", Kind.SEAT),
    *common.rules(f"{PLAYER} WORDS", {"folds": Kind.FOLD, "checks": Kind.CHECK}),
    *common.rules(rf"{PLAYER} WORDS \[ ?(?P<Amount>{_MONEY}) ?\]", _DEEDS),
    Rule(rf"{PLAYER} posts dead blind \[{_MONEY} \+ {_MONEY}\]", Kind.BOTH_BLINDS),
    Rule(f"Dealt to {PLAYER} {_CARDS}", Kind.DEALT),
    *common.rules(f"{PLAYER} WORDS {_CARDS}", {"shows": Kind.SHOW, "mucks": Kind.SEEN}),
    *common.rules(rf"\*\* Dealing WORDS \*\* {_CARDS}", common.STREETS),
    Rule("Seat (?P<Button>[0-9]{1,2}) is the button"),
    Rule(r"\*\* (?P<End>Summary) \*\*"),
    Rule(r"(?:Total number of players : [0-9]+|\*\* Dealing down cards \*\*)"),
    Rule(f"{PLAYER} did not show his hand"),
]


def _read(texts: pl.DataFrame) -> Reading:
    """Read 888's hands. The stakes' line and the table's follow the number's, and then the rest."""
    lines = TEXT.str.replace(r"^#Game No.*\n+", "").str.splitn("\n", 4).struct
    table, is_fast = pl.col("Table"), lines[0].str.contains("Snap")
    texts = texts.with_columns(Stakes=lines[1], Table=lines[2], IsFast=is_fast)
    reading = common.read_every_line(texts, lines[3].fill_null(""), _RULES)
    of_table = {
        "TournamentId": table.str.extract("^Tournament #([0-9]+)"),
        "TableName": table.str.extract(r"Table (.*?)(?: [0-9]+ Max)? \([^()]*\) *$"),
        "MaxSeats": table.str.extract(r" ([0-9]+) Max \("),
    }
    causes = {
        "cut off: it has no summary": pl.col("End").is_null(),
        "run together: it has more than one summary": pl.col("RepeatsEnd"),
        "not understood: the line of its table": ~table.str.contains(r"^(?:Table|Tournament) .*\)"),
    }
    hands = common.titled(reading.hands, pl.col("Stakes").str.extract(r"^[^*]*", 0), "(.*) Blinds")
    hands = notation.by_distinct(hands, "Table", of_table).with_columns(
        common.problem(causes),
        Site=pl.lit("888"),
        HandId=_HAND_ID,
        Time=notation.day_first(pl.col("Stakes")),
        Currency=pl.when(table.str.contains("(Real Money)", literal=True)).then("Currency"),
        HoldsUncalled=None,
    )
    both = pl.when(KIND == Kind.BOTH_BLINDS).then("Words").str.extract(r"\[[^\[]*$", 0)
    dead, live = (notation.hundredths(both.str.splitn("+", 2).struct[n]) for n in (0, 1))
    cards = pl.col("Cards").str.replace_many(_SPELLINGS)
    return Reading(hands, reading.events.with_columns(pl.coalesce("Amount", dead + live), cards))


EIGHTS = Format("888", _START, "888-" + _HAND_ID, _read)
