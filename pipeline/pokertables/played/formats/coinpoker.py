"""CoinPoker's format: PokerStars', with its own words for all-ins, and money splashed on pots."""

import polars as pl

from pokertables.played.formats import pokerstars
from pokertables.played.formats.common import KIND, TEXT, of_hand
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.lines import PLAYER, Rule
from pokertables.played.formats.notation import AMOUNT, MONEY, hundredths

_AMOUNT = pl.col("Amount")
_RUN_OUT = r"(?s): ALLIN .*\n\*\*\* RIVER [^\n]*\n\*\*\* SHOWDOWN"
_RULES = [
    *pokerstars.RULES,
    Rule(f"{PLAYER}: ALLIN {AMOUNT}", Kind.WAGER),
    Rule(f"{PLAYER}: RETURN {AMOUNT}", Kind.RETURN),
    Rule(f"{PLAYER}: (?:AUTOBB|posts auto big blind) {AMOUNT}", Kind.BIG_BLIND),
    Rule(f"{PLAYER}: STRADDLE {AMOUNT}", Kind.STRADDLE, Means.TO),
    Rule(f"(?:MEGA )?SPLASH dropped {AMOUNT}", Kind.ADDED),
    Rule(
        "Tournament '(?P<TableName>.*)' '(?P<Tournament>[0-9]+)' (?P<MaxSeats>[0-9]{1,2})-max "
        "Seat #(?P<Button>[0-9]{1,2}) is the button"
    ),
]


def _read(texts: pl.DataFrame) -> Reading:
    reading = pokerstars.read(texts, _RULES)
    fee = hundredths(TEXT.str.extract(rf"\| Splash Fee {MONEY}", 0))
    hands = reading.hands.with_columns(
        Fees=pl.col("Fees") + fee.fill_null(0),
        TournamentId=pl.coalesce("Tournament", "TournamentId"),
        IsAnonymous=TEXT.str.contains("\nDealt to Hero [", literal=True),
    )
    return Reading(hands, _with_unsaid(hands, _with_auto_blinds(reading.events)))


def _with_auto_blinds(events: pl.DataFrame) -> pl.DataFrame:
    """Add a player's AUTOBB to the total that they raise to before the flop, which omits it."""
    posts = events.filter(KIND == Kind.BIG_BLIND, pl.col("Words").str.contains(": AUTOBB "))
    events = events.with_row_index("Place")
    flop = of_hand(events.filter(Kind=Kind.FLOP), pl.first("Place"))
    is_short = (KIND == Kind.RAISE) & (pl.col("Place") < flop).fill_null(True)
    is_short &= pl.col("Player") == of_hand(posts, pl.first("Player"))
    posted = pl.when(is_short).then(of_hand(posts, pl.first("Amount"))).otherwise(0)
    return events.with_columns(_AMOUNT + posted) if posts.height else events


def _with_unsaid(hands: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    """Add the winnings that a lone winner's next stack shows, and no line does.

    They take the splash. And if they collect too little after an all-in, they cashed out.
    """
    wins, added = events.filter(Kind=Kind.COLLECT), events.filter(Kind=Kind.ADDED)
    lone = wins.unique(["TextIndex", "Player"]).filter(pl.col("TextIndex").is_unique())
    splashes = lone.with_columns(Amount=of_hand(added, _AMOUNT.sum())).drop_nulls("Amount")
    unpaid = pl.col("Pot") - pl.col("Fees") - of_hand(pl.concat([wins, splashes]), _AMOUNT.sum())
    cashed = hands.filter(unpaid > 0, pl.col("TournamentId").is_null())
    cashed = cashed.filter(TEXT.str.contains(_RUN_OUT)).join(lone, on="TextIndex", how="semi")
    is_cashed = pl.col("TextIndex").is_in(cashed["TextIndex"].implode())
    kind = pl.when(KIND == Kind.COLLECT, is_cashed).then(Kind.CASH_OUT).otherwise(KIND)
    return pl.concat([events, splashes]).with_columns(Kind=kind)


COINPOKER = Format("CoinPoker", "CoinPoker Hand #", "CoinPoker-" + pokerstars.HAND_ID, _read)
