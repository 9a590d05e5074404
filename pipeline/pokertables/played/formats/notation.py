"""How sites write money, cards, games and times: a pattern for each, and what its text means."""

import polars as pl

CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR", "Rs.": "INR", "₮": "USDT"}

SIGN = r"(?:[$€£¥₹₮]|Rs\. ?)"
# A mark with one or two digits after it is the decimal point. 1.000 could be either, so it is none.
NUMBER = (
    r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}(?:\.[0-9]{1,2})?|[0-9]{1,3}(?:\.[0-9]{3}){1,3},[0-9]{1,2}"
    r"|(?:[0-9]{1,3}(?: [0-9]{3}){1,3}|[0-9]{1,12})(?:[.,][0-9]{1,2})?)"
)
DOTTED = r"[0-9]{1,3}(?:\.[0-9]{3}){1,3}"
"""Thousands, at a site that is known to write them so."""
MONEY = f"{SIGN}?{NUMBER}(?: ?[$€£])?"
AMOUNT = f"(?P<Amount>{MONEY})"
CARD = "[2-9TJQKA][cdhs]"
CARDS = rf"\[ ?(?P<Cards>{CARD}(?: {CARD}){{0,6}}) ?\]"
BOARD = rf"(?P<Cards>(?:\[{CARD}(?: {CARD})*\] ?){{1,2}})"
TIME = "[0-9]{4}[/-][0-9]{1,2}[/-][0-9]{1,2}(?: - | |T)[0-9]{1,2}:[0-9]{1,2}:[0-9]{1,2}"

_OTHER_GAMES = "stud|razz|draw|badugi|courchevel|pineapple|irish|fusion|split|showtime|swap"
GAME = (
    r"(?i)(?:(?:6\+|short ?deck|[56][ -]?card|split|showtime|swap) ?)?"
    r"(?:hold ?'?em|omaha|\b(?:[NPF]LHE?|[NP]LO(?: [56]\b)?))(?:-?[56]\b)?"
    r"(?: ?(?:hi[/ -]?low?|h/?l\b)|8)?"
    rf"|short ?deck|all-in poker|\b7?(?:{_OTHER_GAMES})\b"
)
ANOTHER_GAME = "another game: only Hold'em, short deck and Omaha are read"

FIRST_LINE = pl.col("Text").str.extract("^.*", 0).str.strip_chars_end()


def hundredths(money: pl.Expr) -> pl.Expr:
    """Read a NUMBER or a DOTTED one, with any sign of money. Any other text gives null.

    >>> pl.select(hundredths(pl.lit(pl.Series(["$1,000", "0,5 €", "1.2.3"])))).to_series().to_list()
    [100000, 50, None]
    """
    number = money.str.extract(f"^[^-0-9]*(?:{NUMBER}|{DOTTED})[^0-9]*$", 0)
    number = number.str.extract("[0-9](?:.*[0-9])?", 0)
    plain = number.str.replace_all("[,. ]([0-9]{3})", "$1").str.replace(",", ".", literal=True)
    return (plain.cast(pl.Float64) * 100).round().cast(pl.Int64)


def exact_hundredths(number: pl.Expr) -> pl.Expr:
    """Read a number of JSON or TOML. One that is finer, or that no money could be, gives null."""
    cents = number.cast(pl.Float64, strict=False) * 100
    is_money = cents.is_between(0, 1e14) & ((cents - cents.round()).abs() < 0.01)
    return pl.when(is_money).then(cents.round()).cast(pl.Int64)


def total(text: pl.Expr) -> pl.Expr:
    """The sum of all the amounts in a text."""
    return text.str.extract_all(NUMBER).list.eval(hundredths(pl.element())).list.sum()


def currency(text: pl.Expr) -> pl.Expr:
    """The code for the first sign of money in a text, or null."""
    return text.str.extract(SIGN, 0).str.strip_chars_end().replace(CURRENCIES)


def time(text: pl.Expr) -> pl.Expr:
    """The first TIME in a text."""
    written = text.str.extract(TIME, 0).str.replace_many([" - ", "/", "T"], [" ", "-", " "])
    return written.str.to_datetime("%Y-%m-%d %H:%M:%S", time_unit="us", strict=False)


def day_first(text: pl.Expr) -> pl.Expr:
    """The first time in a text written as in 31 12 2026 23:59:59, or with dots or dashes."""
    written = text.str.extract("[0-9]{2}[ .-][0-9]{2}[ .-][0-9]{4} [0-9:]{8}", 0)
    written = written.str.replace_many([".", "-"], [" ", " "])
    return written.str.to_datetime("%d %m %Y %H:%M:%S", time_unit="us", strict=False)


def blinds(stakes: pl.Expr) -> dict[str, pl.Expr]:
    """The last two amounts in stakes such as 40/175/350. Limit's are its bets, and give none."""
    parts = pl.when(pl.col("Betting").ne_missing("Limit")).then(stakes).str.split("/")
    return {
        name: hundredths(parts.list.get(place, null_on_oob=True))
        for name, place in [("SmallBlind", -2), ("BigBlind", -1)]
    }


def by_hole_size(game: pl.Expr, size: pl.Expr) -> pl.Expr:
    """The Game, for a format that gives every Omaha one name, however many cards are dealt."""
    sized = pl.format("omaha-{}{}", size, game.str.extract("^omaha(?:-[56])?(.*)"))
    return pl.coalesce(pl.when(size.is_in([5, 6])).then(sized), game)


def game_and_betting(title: pl.Expr) -> dict[str, pl.Expr]:
    """The Game and Betting that a title names, and a Problem if it is a game that we do not read.

    The last GAME counts, since a tournament's or a club's name may come first.
    """
    name = title.str.extract_all(GAME).list.last().str.to_lowercase()
    is_other = name.str.contains(_OTHER_GAMES)
    omaha = pl.concat_str(
        pl.lit("omaha"),
        "-" + name.str.extract("[56]", 0),
        pl.when(name.str.contains("hi|h/?l|8")).then(pl.lit("-hi-lo")),
        ignore_nulls=True,
    )
    limit = title.str.extract_all(r"(?i)(?:no|pot)?[ -]?limit|\b[NPF]L(?:HE?|O|\b)").list.last()
    initial = limit.str.strip_chars_start(" -").str.head(1).str.to_uppercase()
    return {
        "Game": pl.when(is_other | name.is_null())
        .then(None)
        .when(name.str.contains("omaha|[np]lo"))
        .then(omaha)
        .when(name.str.contains(r"6\+|short"))
        .then(pl.lit("short-deck"))
        .otherwise(pl.lit("holdem")),
        "Betting": initial.replace({"N": "No Limit", "P": "Pot Limit", "F": "Limit", "L": "Limit"}),
        "Problem": pl.when(is_other).then(pl.lit(ANOTHER_GAME)),
    }


def by_distinct(rows: pl.DataFrame, column: str, *steps: dict[str, pl.Expr]) -> pl.DataFrame:
    """Add the columns of each step in turn, worked out once for each value of this column."""
    found = rows.select(pl.col(column).unique())
    for step in steps:
        found = found.with_columns(**step)
    return rows.join(found, on=column, how="left", maintain_order="left", nulls_equal=True)
