"""The tournament summaries of PokerStars, GGPoker and Winamax: what the hero paid and won."""

from collections.abc import Callable

import polars as pl

from pokertables.played.formats import notation
from pokertables.played.formats.format import Format
from pokertables.played.formats.notation import FIRST_LINE, MONEY, hundredths

_TEXT = pl.col("Text")
_BUY_IN = pl.col("Parts").list.sum().round()
_MOST_CHARACTERS = 2**22
"""PokerStars lists every entrant."""


def _said(pattern: str) -> pl.Expr:
    """The pattern's group, in the first line that begins with it."""
    return _TEXT.str.extract(f"(?m)^{pattern}")


def _count(pattern: str) -> pl.Expr:
    return _said(pattern).cast(pl.Int32, strict=False)


def _summary(site: str, start: str, number: str, read: Callable[[], dict[str, pl.Expr]]) -> Format:
    """Make a site's format. `read` gives its own columns, and the Ending that shows it is whole."""
    tournament = FIRST_LINE.str.extract(number)

    def summarise(texts: pl.DataFrame) -> pl.DataFrame:
        stated = _said("(?:Buy-[Ii]n ?: |Freeroll)(.*)")
        started = _said("Tournament started (.*)")
        started = pl.coalesce(started.str.extract(r"\[(.*)\]"), started)
        # A part may have three decimals, so the parts are added before they are rounded.
        parts = stated.str.replace_all(",([0-9]{3})", "$1").str.extract_all("[0-9]+(?:[.,][0-9]+)?")
        rows = texts.with_columns(
            Site=pl.lit(site),
            TournamentId=tournament,
            Parts=parts.list.eval(100 * pl.element().str.replace(",", ".").cast(pl.Float64)),
            Time=notation.time(started),
            Zone=started.str.extract(":[0-9]+ ([A-Z]+)"),
            Place=_count("You finished (?:the tournament )?in ([0-9]+)"),
            Currency=pl.coalesce(
                stated.str.extract("[0-9] ([A-Z]{3}) *$"),
                notation.currency(stated),
                notation.currency(_said("(?:Total Prize Pool|Prizepool) ?: (.*)")),
                pl.when(stated.str.contains("[1-9]")).then(pl.lit("Play Money")),
            ),
        )
        rows = rows.with_columns(EntryCost=_BUY_IN, **read())
        is_unread = pl.any_horizontal(pl.col("TournamentId", "Parts", "Time").is_null())
        is_unread |= pl.col("BuyIn") > 1e15
        return rows.with_columns(
            pl.col("Fees").round(),
            Problem=pl.when(pl.col("Ending").is_null())
            .then(pl.lit("cut off: the summary does not say how the tournament went"))
            .when(is_unread | pl.col("IsPrizeUnread"))
            .then(pl.lit("not understood: the summary's number, buy-in, start or prize")),
        )

    key = pl.concat_str(pl.lit(f"{site}-Tournament-"), tournament)
    return Format(
        f"{site} summary", start, key, summarise=summarise, most_characters=_MOST_CHARACTERS
    )


def _prize_or_ticket(won: pl.Expr, is_ticket: pl.Expr) -> dict[str, pl.Expr]:
    """Read what was `won`, from its words: none if it is unknown, and empty if it is nothing."""
    amount = hundredths(won.str.extract(f"^(?:Ticket )?({MONEY})(?:$|[^0-9.,]|\\.$)"))
    return {
        "Prize": pl.when(is_ticket | (won == "")).then(0).otherwise(amount),
        "TicketWon": pl.when(is_ticket).then(amount),
        "IsPrizeUnread": (amount.is_null() & ~is_ticket & (won != "")).fill_null(False),
    }


def _pokerstars() -> dict[str, pl.Expr]:
    """Read PokerStars' summary, which lists every player and names the hero only by place."""
    own_line = _TEXT.str.extract(pl.format(r"(?m)^ *{}: .*\),(.*)", pl.col("Place").fill_null(0)))
    # Until registration closes no place is given, but one who is out before any prize has none.
    listed = _TEXT.str.count_matches("(?m)^ *[0-9]+: ")
    none_paid = listed == _TEXT.str.count_matches(r"(?m)^ *[0-9]+: .*\), *(still playing)? *$")
    unpaid = pl.when(listed > 0, none_paid, _said("(You are still)").is_null()).then(pl.lit(""))
    won = own_line.str.strip_chars().fill_null(unpaid).replace("still playing", None)
    is_seat = won.str.contains("qualified for the target")
    target = _said("Target Tournament .*Buy-In: (.*)").fill_null("a seat")
    again = _count("You made ([0-9]+) re-entr").fill_null(0)
    more = _TEXT.str.extract_all("(?m)^You made .* for a total of .*").list.join("\n")
    more = notation.total(more.str.replace_all("(?m)^.* total of", ";"))
    bounties = _said(f"You collected [0-9]+ bount.* total of (?:[A-Z]{{3}} )?({MONEY})")
    # A rebuy bears the fee only where it costs a whole buy-in.
    times_paid = pl.when(more % _BUY_IN == 0).then(1 + more // _BUY_IN).otherwise(1 + again)
    return _prize_or_ticket(
        pl.when(is_seat).then(target).otherwise(won), is_seat | won.str.contains("Ticket")
    ) | {
        "Name": FIRST_LINE.str.extract("^[^,]*, (.*)"),
        "Game": notation.game_and_betting(FIRST_LINE)["Game"],
        "Entrants": _count("([0-9]+) players"),
        "Entries": 1 + again,
        "BuyIn": _BUY_IN + more,
        "Fees": pl.when(pl.col("Parts").list.len() > 1)
        .then(pl.col("Parts").list.last() * times_paid)
        .otherwise(0),
        "Bounties": hundredths(bounties),
        "Ending": _said("(You (?:finished|are still))"),
    }


def _ggpoker() -> dict[str, pl.Expr]:
    """Read GGPoker's summary, in which what the hero received holds any bounties."""
    won = _said(r"You .*received a total of (.*)\.")
    entries = 1 + _count("You made ([0-9]+) re-entr").fill_null(0)
    return _prize_or_ticket(won, won.str.contains("Entry|Ticket")) | {
        "Name": FIRST_LINE.str.extract("^[^,]*, (.*), "),
        "Game": notation.game_and_betting(FIRST_LINE)["Game"],
        "Entrants": _count("([0-9]+) Players"),
        "Entries": entries,
        "BuyIn": _BUY_IN * entries,
        "Fees": pl.col("Parts").list.get(1, null_on_oob=True) * entries,
        "Ending": pl.coalesce(won, _said("(You have advanced)")),
    }


def _winamax() -> dict[str, pl.Expr]:
    """Read Winamax's summary, of which each entry has its own."""
    line = _said("You won (.*)").fill_null("")
    won = line.str.replace(r"(?: \+ )?Bounty .*", "").str.strip_chars()
    return _prize_or_ticket(won, won.str.contains("Ticket")) | {
        "Name": FIRST_LINE.str.extract(r"summary : (.*)\([0-9]+\)"),
        "Player": _said("Player : (.*)"),
        "Game": notation.game_and_betting(_said(r"Levels : .*?:([a-z][^,\]]*)"))["Game"],
        "Entrants": _count("Registered players : ([0-9]+)"),
        "Entries": pl.lit(1),
        "IsOneEntry": pl.lit(True),
        "BuyIn": _BUY_IN,
        "Fees": pl.when(pl.col("Parts").list.len() > 1).then(pl.col("Parts").list.last()),
        "Bounties": hundredths(line.str.extract(f"Bounty ({MONEY})")).fill_null(0),
        "Ending": _said("(You finished in [0-9]+.. place)"),
    }


SUMMARIES = [
    _summary("PokerStars", "PokerStars Tournament #[0-9]+,", "#([0-9]+),", _pokerstars),
    _summary("GGPoker", "Tournament #[0-9]+, ", "#([0-9]+),", _ggpoker),
    _summary("Winamax", "Winamax Poker - Tournament summary", r".*\(([0-9]+)\)", _winamax),
]
