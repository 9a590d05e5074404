"""The statistics: each is a column that is 1 if taken, 0 if not, and null with no chance.

A new one is a line here, and a predicate in SeatStatistics.sql or StreetStatistics.sql. The
commands, the page and the exports take the list from here.
"""

from dataclasses import dataclass

from pokertables.warehouse.table import Column


@dataclass(frozen=True)
class Statistic:
    name: str
    title: str
    """As players say it."""
    taken: str
    chance: str
    street: str | None = "Preflop"
    """Where it is listed. With none, it counts once on each street from the flop on."""

    @property
    def meaning(self) -> str:
        return f"{self.taken[0].upper()}{self.taken[1:]}, when {self.chance}."

    @property
    def column(self) -> Column:
        meaning = f"{self.title}: 1 if the player {self.taken}, else 0; null unless {self.chance}."
        return Column(self.name, "INTEGER", meaning)

    @property
    def share(self) -> Column:
        """Declare the statistic's column in PlayerStats."""
        name = "WentToShowdown" if self.name == "Wtsd" else self.name
        return Column(
            name, "DOUBLE", f"How often the player {self.taken}, when {self.chance}.", "share"
        )


_UNOPENED = "nobody had called or raised"
_WON = "won any of the pot, or would have but for a cash-out"
OF_HAND = [
    Statistic("Vpip", "VPIP", "called or raised before the flop", "they had a decision there"),
    Statistic("Pfr", "PFR", "raised before the flop", "they could"),
    Statistic("RaiseFirstIn", "Raise first in", "raised", f"{_UNOPENED}, and they could"),
    Statistic("Limp", "Limp", "called", "nobody had raised, and there was something to call"),
    Statistic(
        "ColdCall", "Cold call", "called", "they first acted facing a raise, with no blind in"
    ),
    Statistic("ThreeBet", "3-bet", "raised", "they faced one raise, and could"),
    Statistic("Squeeze", "Squeeze", "raised", "they faced one raise and a call of it, and could"),
    Statistic("FoldToThreeBet", "Fold to 3-bet", "folded", "their first raise met a 3-bet"),
    Statistic("FourBet", "4-bet", "raised", "they faced two raises, and could"),
    Statistic("FoldToFourBet", "Fold to 4-bet", "folded", "their 3-bet met a 4-bet"),
    Statistic(
        "Steal", "Steal", "raised", f"they were CO, BTN or SB, {_UNOPENED}, and none straddled"
    ),
    Statistic("FoldToSteal", "Fold to steal", "folded", "they were a blind facing a steal alone"),
    Statistic("Wtsd", "Went to showdown", "went to showdown", "they saw the flop", "Showdown"),
    Statistic("WonAtShowdown", "Won at showdown", _WON, "they went to showdown", "Showdown"),
    Statistic("WonWhenSawFlop", "Won when saw flop", _WON, "they saw the flop", "Showdown"),
]
"""On PlayedSeats."""

_LAST = "the last street's aggressor"
OF_STREET = [
    Statistic(name, title, taken, chance, None)
    for name, title, taken, chance in [
        ("CBet", "C-bet", "bet", f"they were {_LAST}, had c-bet every street so far, and could"),
        ("FoldToCBet", "Fold to c-bet", "folded", "they faced a c-bet"),
        ("RaiseCBet", "Raise c-bet", "raised", "they faced a c-bet, and could"),
        ("Donk", "Donk bet", "bet", f"they could, and {_LAST} was yet to act"),
        ("Float", "Float bet", "bet", f"they could, and {_LAST} had checked"),
        (
            "Probe",
            "Probe bet",
            "bet",
            "the last street was checked, and the aggressor before it was yet to act",
        ),
        ("CheckRaise", "Check-raise", "raised", "they had checked, faced a bet, and could"),
    ]
]
"""On PlayedStreets."""
