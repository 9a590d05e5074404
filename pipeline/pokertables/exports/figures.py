"""The figures of played hands that Power BI and Superset both show.

Each only sums, counts or averages columns of sql/models/played/, in SQL that translates to DAX.
"""

from collections.abc import Iterator
from functools import partial
from typing import Literal, NamedTuple

from pokertables.played.statistics import OF_HAND, OF_STREET, Statistic
from pokertables.warehouse import sqlfiles

SEATS, STREETS, TOURNAMENTS = "PlayedSeats", "PlayedStreets", "PlayedTournaments"


class Figure(NamedTuple):
    name: str
    sql: str
    meaning: str
    style: Literal["count", "money", "rate", "share"] = "money"
    table: str = SEATS
    caption: str = ""
    """A short heading, under which a table's row reads "VPIP 24% of 1,200"."""


def _of_statistics(statistics: list[Statistic]) -> Iterator[Figure]:
    """Each one's share, and its sample."""
    for each in statistics:
        title, table = each.title, SEATS if each.street else STREETS
        sample = f"How many times {each.chance}."
        yield Figure(f"{title} Share", f"avg({each.name})", each.meaning, "share", table, title)
        yield Figure(f"{title} Chances", f"count({each.name})", sample, "count", table, "of")


HANDS = Figure("Hands Played", "count(*)", "The hands dealt to a player.", "count", caption="Hands")
LINES = [
    Figure("Winnings", "sum(Net)", "Money won less money put in."),
    Figure("Expected Winnings", "sum(ExpectedNet)", "Winnings, had all-ins paid their equity."),
    Figure("Showdown Winnings", "sum(ShowdownNet)", "Winnings at showdowns: the blue line."),
    Figure("Non-Showdown Winnings", "sum(NonShowdownNet)", "The other winnings: the red line."),
]
_PER_100 = sqlfiles.macros()["per_100"].body
RATES = [
    Figure(name, _PER_100.replace("big_blinds", won), f"{won} per 100 hands.", "rate", SEATS, title)
    for name, won, title in [
        ("BB per 100", "NetBigBlinds", "Win rate"),
        ("Expected BB per 100", "ExpectedNetBigBlinds", "Expected"),
    ]
]
_PREFLOP = [statistic for statistic in OF_HAND if statistic.street == "Preflop"]
BY_POSITION = {
    "Before the flop": [*_of_statistics(_PREFLOP[: len(_PREFLOP) // 2])],
    "Before the flop, continued": [*_of_statistics(_PREFLOP[len(_PREFLOP) // 2 :])],
    "Showdowns": [*_of_statistics([each for each in OF_HAND if each not in _PREFLOP])],
}
BY_STREET = [*_of_statistics(OF_STREET)]
_tournaments = partial(Figure, table=TOURNAMENTS)
PRIZES = _tournaments("Net Prizes", "sum(Net)", "Prizes and bounties, less buy-ins.")
OF_TOURNAMENTS = [
    _tournaments("Tournaments", "count(*)", "The heroes' tournaments.", "count"),
    _tournaments("Buy-Ins", "sum(BuyIn)", "All that was paid, for every entry, with the fees."),
    PRIZES,
    _tournaments("ROI", "sum(Net) / sum(SettledBuyIn)", "Net Prizes over their buy-ins.", "share"),
    _tournaments("ITM", "avg(InTheMoney)", "The share of results that are in the money.", "share"),
    _tournaments("No Result", "count(*) - count(Net)", "Summaries that give no result.", "count"),
]
RUNNING = {f"Running {line.name}": line for line in (*LINES, PRIZES)}
"""Each is also added up from the first chosen row to a ChartTime."""
FIGURES = [HANDS, *LINES, *RATES, *_of_statistics([*OF_HAND, *OF_STREET]), *OF_TOURNAMENTS]
