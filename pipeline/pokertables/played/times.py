"""From times as sites write them to UTC."""

import re
import zoneinfo
from datetime import timedelta
from functools import cache
from typing import Literal

import polars as pl

from pokertables.errors import PokerError, option, quoted
from pokertables.warehouse import engine

# Sites call a zone by its winter name all year. CST and IST each name several, so they are absent.
_ABBREVIATIONS = {
    "UTC": "UTC GMT Z",
    "America/New_York": "ET EST",
    "America/Chicago": "CT",
    "America/Denver": "MT",
    "America/Los_Angeles": "PT PST",
    "America/Halifax": "AT",
    "America/Sao_Paulo": "BRT",
    "Europe/Lisbon": "WET",
    "Europe/Paris": "CET MEZ",
    "Europe/Athens": "EET",
    "Europe/Moscow": "MSK",
    "Australia/Sydney": "AET",
    "Pacific/Auckland": "NZT",
    "UTC-7": "PDT MST",
    "UTC-6": "MDT",
    "UTC-5": "CDT",
    "UTC-4": "EDT",
    "UTC-3": "ART",
    "UTC+1": "BST WEST",
    "UTC+2": "CEST MESZ",
    "UTC+3": "EEST",
    "UTC+8": "AWST CCT HKT SGT",
    "UTC+9": "JST KST",
    "UTC+10": "AEST",
    "UTC+11": "AEDT",
}
_ZONES = {short: zone for zone, names in _ABBREVIATIONS.items() for short in names.split()}
_OFFSET = re.compile("(?:UTC|GMT)?([-+])([01]?[0-9])(?::?([0-5][0-9]))?")
_HOUR = timedelta(hours=1)


@cache
def _meaning(zone: str) -> str | timedelta | None:
    """Look a zone up: a place's name, a fixed distance from UTC, or None if we cannot tell."""
    zone = _ZONES.get(zone, zone)
    if offset := _OFFSET.fullmatch(zone):
        return int(f"{offset[1]}1") * timedelta(hours=int(offset[2]), minutes=int(offset[3] or 0))
    try:
        pl.Series([0], dtype=pl.Datetime).dt.replace_time_zone(zone)
    except pl.exceptions.ComputeError:
        return None
    return zone if zone == "UTC" or "/" in zone else None


def is_known(zones: pl.Series) -> pl.Series:
    known = [zone for zone in zones.unique().drop_nulls() if _meaning(zone) is not None]
    return zones.is_in(known).fill_null(False)


def checked_zone(zone: object) -> str:
    """Check a user's name for a zone, in any letter case, and give our spelling of it."""
    names = {name.lower(): name for name in zoneinfo.available_timezones() if "/" in name}
    typed = str(zone).strip()
    name = names.get(typed.lower(), typed if "/" in typed else typed.upper())
    if _meaning(name) is None:
        example = option("zone", "Europe/Paris")
        raise PokerError(f"there is no time zone {quoted(zone)}. Name one as in {example}")
    return name


def own_zone() -> str:
    """Name this computer's time zone."""
    with engine.connect() as connection:
        [(zone,)] = connection.execute("select current_setting('TimeZone')").fetchall()
    return str(zone) if _meaning(zone) is not None else "UTC"


def in_utc(clock: pl.DataFrame, repeated: Literal["earliest", "latest"] = "earliest") -> pl.Series:
    """Convert each Time from its Zone to UTC, or null. A `repeated` hour may be either one."""
    time, utc = pl.col("Time"), pl.lit(None, pl.Datetime("us"))

    def from_place(local: pl.Expr, place: str) -> pl.Expr:
        aware = local.dt.replace_time_zone(place, ambiguous=repeated, non_existent="null")
        return aware.dt.convert_time_zone("UTC").dt.replace_time_zone(None)

    found = [clock.with_row_index().clear().select("index", Utc=utc)]
    for (zone,), own in clock.with_row_index().group_by("Zone"):
        if isinstance(meaning := zone and _meaning(zone), timedelta):
            found.append(own.select("index", Utc=time - meaning))
        elif meaning:  # A time that the clocks skipped is an hour after one that they did not.
            skipped = from_place(time - _HOUR, meaning) + _HOUR
            found.append(own.select("index", Utc=pl.coalesce(from_place(time, meaning), skipped)))
        else:
            found.append(own.select("index", Utc=utc))
    return pl.concat(found).sort("index")["Utc"]


def settled(clock: pl.DataFrame, other: pl.DataFrame) -> pl.DataFrame:
    """Settle an hour that the clocks repeated, by the same moment on another clock."""
    if other["Time"].is_null().all():
        return clock
    later = in_utc(clock, "latest")
    agrees = pl.lit(in_utc(other) == later)
    return clock.select(
        Time=pl.when(agrees).then(later).otherwise("Time"),
        Zone=pl.when(agrees).then(pl.lit("UTC")).otherwise("Zone"),
    )
