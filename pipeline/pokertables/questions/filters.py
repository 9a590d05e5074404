"""Choose played hands by the filters that `results`, `stats`, `hands` and `luck` share."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any, TypedDict

import polars as pl

from pokertables.database import mentions
from pokertables.database.statements import sql
from pokertables.errors import PokerError, in_callers_terms, option, quoted
from pokertables.played.schema import HANDS, SEATS, STREETS
from pokertables.warehouse import sqlfiles
from pokertables.warehouse.folder import Dir
from pokertables.warehouse.macros import literal


class NothingMatches(PokerError):
    """The filters leave no hand. The message lists the values that exist."""


class Setting(TypedDict, total=False):
    """Where and when. Dates are on this computer's clock: `until="2026-03"` includes all March."""

    site: str | None
    game: str | None
    currency: str | None
    stake: str | None
    position: str | None
    since: str | date | None
    until: str | date | None
    played: Dir
    dir: Dir


class Filters(Setting, total=False):
    where: str | None
    """A SQL condition on the player's seat, its hand, and its streets, as in FlopCBet = 1."""


def _model(name: str) -> str:
    return sqlfiles.read(f"models/played/study/{name}.sql")


_BY_VALUE = ["player", "site", "game", "currency", "stake", "position"]
_MOST_VALUES = 20
_MOMENT = re.compile(r"\d{4}(-\d\d(-\d\d([ T]\d\d:\d\d(:\d\d[-+.:\dZ]*)?)?)?)?")
_UNITS = {4: "year", 7: "month", 10: "day", 16: "minute"}
_NOTHING = {
    "hand": "no hand is in the tables: PlayedProblems lists any that were set aside",
    "tournament": "no tournament is loaded: load its summary, which is a file apart from its hands",
}
_STREET = r"select HandKey, Player, columns(*) as '{0}\0' from PlayedStreets where Street = '{0}'"
_JOINS = {
    f"left join ({_model('Periods')}) using (QuarterHour)": ["Day", "Month", "Session"],
    f"inner join ({_model('HandColumns')}) using (HandKey)": [
        "Texture",
        *({c.name for c in HANDS.columns} - {c.name for c in SEATS.columns}),
    ],
} | {
    f"left join ({_STREET.format(s)}) using (HandKey, Player)": [
        s + c.name for c in STREETS.columns
    ]
    for s in ("Flop", "Turn", "River")
}
"""How a seat gains more columns. Each join is slow, so it is made only if one of them is named."""


@dataclass(frozen=True)
class Choice:
    """A player's seats or the heroes' tournaments, and the filters that narrow them."""

    filters: dict[str, Any]
    played: Dir
    dir: Dir
    what: str = "hand"
    has_player: bool = True

    @classmethod
    def of(cls, player: str | None, given: Setting, known: type = Filters) -> "Choice":
        if unknown := given.keys() - known.__annotations__.keys():
            raise TypeError(f"unexpected keyword argument {min(unknown)!r}")
        every: dict[str, Any] = {"player": player, **given}
        names = [*_BY_VALUE, "since", "until", "where"]
        filters = {name: str(every[name]) for name in names if every.get(name) is not None}
        return cls(filters, given.get("played"), given.get("dir"))

    def rows(self, model: str, **variables: object) -> pl.DataFrame:
        """What a model makes of the chosen rows. If there are none, the error says why."""
        rows = self.run(model, **variables)
        return self._respelt().run(model, **variables) if rows.is_empty() else rows

    def run(self, model: str, **variables: Any) -> pl.DataFrame:
        """Run a model of sql/models/played/study/, with these variables and the views it reads."""
        conditions = {name: _condition(name, value) for name, value in self.filters.items()}
        who = conditions.pop("player", "IsHero" if self.has_player else "true")
        position = conditions.pop("position", "true")
        own = (
            f"PlayedSeats where {who}"
            if self.what == "hand"
            else f"({_model('StakedTournaments')})"
        )
        named = mentions.names(" ".join([*variables.get("groups", ()), *conditions.values()]))
        joins = [join for join, more in _JOINS.items() if named & set(map(str.lower, more))]
        joins = [join for join in joins if self.what == "hand" or "HandKey" not in join]
        views = {
            "OwnSeats": f"select *, epoch_ms(PlayedAt) // 900000 as QuarterHour from {own}",
            "InAnyPosition": f"from OwnSeats {' '.join(joins)}\n"
            f"where {' and '.join(conditions.values()) or 'true'}",
            "Chosen": f"from InAnyPosition where {position}",
        }
        variables |= {"position": self.filters.get("position")}
        script = [f"set variable {n} = {literal(v)}" for n, v in variables.items() if v is not None]
        script += [f"create temporary view {name} as {query}" for name, query in views.items()]
        shared = {"FlopChances": f"({_model('FlopChances')})"}
        text = ";\n".join([*script, sqlfiles.rewritten(_model(model), shared, {})])
        text = text.encode(errors="replace").decode()  # A shell may pass any bytes.
        return sql(text, played=self.played, dir=self.dir)

    def _respelt(self) -> "Choice":
        """Forgive case and spaces where that leaves one value, or name the filter at fault."""
        so_far = replace(self, filters={}, has_player=False)
        for name in dict.fromkeys(["player", *self.filters]):
            given = {name: self.filters[name]} if name in self.filters else {}
            narrower = replace(self, filters=so_far.filters | given)
            if narrower.run("Sample").is_empty():
                narrower.filters[name] = so_far._value_like(name, given.get(name))
            so_far = narrower
        return so_far

    def _value_like(self, name: str, given: str | None) -> str:
        """The one value here that is spelt nearly so."""
        column = name.title() if name in _BY_VALUE else "Day"
        found = self.run("Values", asked=[column], groups=[column])
        if found.is_empty() and name == "player":
            raise NothingMatches(_NOTHING[self.what])
        plain = pl.col("Value").str.to_lowercase().str.replace_all(r"\s", "")
        alike = found.filter(plain == "".join((given or "").lower().split()))
        if name in _BY_VALUE and alike.height == 1:
            return str(alike["Value"].item())
        offered = alike if alike.height else found.filter("IsOffered")
        values = "".join(
            f"\n  {quoted(value)}, {count:,} {self.what}{'s' * (count > 1)}"
            for value, count, _ in offered.head(_MOST_VALUES).rows()
        ) + f"\n  and {offered.height - _MOST_VALUES:,} more" * (offered.height > _MOST_VALUES)
        if name == "player":
            cause = (
                "these hands have no hero" if given is None else f"nobody is called {quoted(given)}"
            )
            most = f"those with most hands are:{values}"
            raise NothingMatches(f"{cause}. Choose a {option(name)}; {most}")
        if name in _BY_VALUE:
            exist = f"Choose from:{values}" if values else f"None has a {name}"
        else:
            days = f"from {found['Value'].min()!s} to {found['Value'].max()!s}"
            exist = f"Without it, they run {days}" if found.height else "None has a date"
        others = ", ".join(_as_typed(n, v) for n, v in self.filters.items())
        among = f" among those with {others}" * bool(others)
        raise NothingMatches(f"no {self.what}{among} matches {_as_typed(name, given)}. {exist}")


def _as_typed(name: str, value: str | None) -> str:
    return option(name, in_callers_terms(command=quoted(value), python=str(value)))


def _condition(name: str, value: str) -> str:
    if name in _BY_VALUE:
        return f"{name} = {literal(value)}"
    if name == "where":
        return f"({value}\n)"
    with suppress(ValueError):
        if _MOMENT.fullmatch(text := value.strip()):
            start = datetime.fromisoformat(text + "2000-01-01"[len(text) :])
            compared, units = (">=", 0) if name == "since" else ("<", 1)
            bound = f"timestamptz '{start}' + interval {units} {_UNITS.get(len(text), 'second')}"
            return f"PlayedAt {compared} ({bound}) at time zone 'UTC'"
    raise PokerError(
        f"{_as_typed(name, value)} is no date: write 2026-03-14, 2026-03 or 2026-03-14 18:30"
    )
