"""GGPoker's and ClubGG's format: PokerStars', with insurance, and the player's own time."""

import polars as pl

from pokertables.played.formats import notation, pokerstars
from pokertables.played.formats.format import Format, Kind, Reading
from pokertables.played.formats.lines import PLAYER, Rule
from pokertables.played.formats.notation import AMOUNT, FIRST_LINE

_MINUTES_TO_FIRST_HAND = (-3, 10)

_RULES = [
    *pokerstars.RULES,
    Rule(rf"{PLAYER}: (?:Chooses to EV Cashout|get an all-in insurance \(.*\))", Kind.CASH_OUT),
    Rule(
        rf"{PLAYER}: Receives (?:Cashout|All-in Insurance compensation) \({AMOUNT}\)", Kind.CASH_OUT
    ),
    Rule(
        rf"{PLAYER}: (?:Pays Cashout Risk|pay premium of all-in insurance) \({AMOUNT}\)",
        Kind.INSURE,
    ),
]
_IS_CLUB = pl.col("Text").str.contains("^Poker Hand #[a-z]+_")
_SITE = pl.when(_IS_CLUB).then(pl.lit("ClubGG")).otherwise(pl.lit("GGPoker"))


def _read(texts: pl.DataFrame) -> Reading:
    reading = pokerstars.read(texts, _RULES)
    hands = reading.hands.with_columns(
        Site=_SITE,
        IsFast=pl.col("HandId").str.starts_with("RC"),  # Rush & Cash.
        IsAnonymous=True,
        IsRanked=True,
        WithholdsCashOut=False,
    )
    return Reading(hands, reading.events)


def _zone_of_file(texts: pl.DataFrame) -> pl.Series:
    """Find the zone from a name such as GG20250816-1422, which is the session's start in UTC.

    Where the first hand is not near a whole number of hours from it, the player came late.
    """
    named = pl.col("File").str.extract(r"(?:^|[/\\])GG([0-9]{8}-[0-9]{4})[^/\\]*$")
    start = named.str.to_datetime("%Y%m%d-%H%M", time_unit="us", strict=False)
    minutes = (pl.col("First") - start).dt.total_minutes()
    hours = (minutes + 30) // 60
    is_near = (minutes - 60 * hours).is_between(*_MINUTES_TO_FIRST_HAND) & hours.is_between(-12, 14)
    zone = pl.format("UTC{}{}", pl.when(hours < 0).then(pl.lit("")).otherwise(pl.lit("+")), hours)
    firsts = texts.group_by("File").agg(First=notation.time(FIRST_LINE).min())
    zones = firsts.select("File", Zone=pl.when(is_near).then(zone))
    return texts.select("File").join(zones, on="File", how="left", maintain_order="left")["Zone"]


GGPOKER = Format(
    name="GGPoker",
    start="Poker Hand #",
    number=pl.concat_str(_SITE, pokerstars.HAND_ID, separator="-"),
    read=_read,
    zone_of_file=_zone_of_file,
)
