"""A player's results, statistics and hands. Each figure is defined in sql/models/played/study/."""

from dataclasses import replace
from pathlib import Path
from typing import Unpack

import polars as pl

from pokertables.atomic import replacing
from pokertables.errors import PokerError, choose, option, user_path, whole_number
from pokertables.played.opening import opened
from pokertables.played.schema import TEXTS
from pokertables.played.statistics import OF_HAND, OF_STREET
from pokertables.played.store import Store, refuse_writing_among_hands
from pokertables.questions.filters import Choice, Filters
from pokertables.styles import Styles
from pokertables.warehouse.folder import Dir, Folder

STYLES: Styles = {
    **dict.fromkeys(["Hands", "Tournaments", "Chances", "Taken"], "count"),
    **dict.fromkeys(["Share", "Low", "High", "OthersShare", "Roi", "InTheMoney"], "percent"),
    "AllInEquity": "percent",
    **dict.fromkeys(["BigBlindsPer100", "StandardError", "ExpectedBigBlindsPer100"], "rounded"),
    **{f"{line}NetBigBlinds": "rounded" for line in ("", "Expected", "Showdown", "NonShowdown")},
}

_APART = ["Game", "Currency"]
_IN_ORDER = "EP,LJ,HJ,CO,BTN,SB,BB,Walk,Limped,Raised,3-Bet,4-Bet+".split(",")  # noqa: SIM905


def results(
    player: str | None = None,
    *,
    by: str | None = None,
    tournaments: bool = False,
    running: bool = False,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """Winnings per game and currency, or `by` day, month, session, site, stake, position, class.

    `tournaments` sums their summaries instead. `running` gives the totals so far, after each hand,
    or `by` quarter-hour, session, day or month.
    It covers every hero, unless `player` names someone. The filters are `site`, `game`, `currency`,
    `stake`, `position`, `since`, `until`, and `where`, which is a SQL condition.
    """
    choice, ways = Choice.of(player, filters), ["day", "month", "site", "stake"]
    if running:
        _refuse("running", tournaments=tournaments or None)
        step = _column(by, ["quarter-hour", "session", "day", "month"]) or ["HandKey"]
        sums = pl.exclude(*_APART, "PlayedAt").cum_sum().over(_APART)
        return choice.rows("RunningResults", groups=step, grouping=step).with_columns(sums)
    if tournaments:
        _refuse("tournaments", player=player, position=filters.get("position"))
        return _grouped(replace(choice, what="tournament"), "TournamentResults", by, ways)
    return _grouped(choice, "Results", by, [*ways, "session", "position", "class"])


def stats(
    player: str | None = None,
    *,
    by: str | None = None,
    meanings: bool = False,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """Each statistic's Share of its Chances, `by` position, stake, pot-type or texture if you like.

    Low and High are its 95% interval, and OthersShare is that of everyone else in the same hands.
    `meanings` adds each one's Title and Meaning. It takes the filters of `results`.
    """
    declared = [
        {"Statistic": s.name, "Place": place, "ListedUnder": s.street or "", "Title": s.title}
        | {"Meaning": s.meaning}
        for place, s in enumerate([*OF_HAND, *OF_STREET])
    ]
    rows = _grouped(
        Choice.of(player, filters),
        "Statistics",
        by,
        ["position", "stake", "pot-type", "texture"],
        statistics=declared,
        hand_statistics=[s.name for s in OF_HAND],
        street_statistics=[s.name for s in OF_STREET],
    )
    return rows if meanings else rows.drop("Title", "Meaning")


def hands(
    player: str | None = None,
    *,
    biggest: int | None = None,
    limit: int | None = None,
    texts: Dir = None,
    **filters: Unpack[Filters],
) -> pl.DataFrame:
    """A player's hands, the latest first, or that many of the `biggest` pots; up to a `limit`.

    `texts` names a new file for their own texts, which `load` reads back. It takes the filters of
    `results`.
    """
    for name, count in {"biggest": biggest, "limit": limit}.items():
        if count is not None:
            whole_number(count, option(name), 1, 10**9)
    rows = Choice.of(player, filters).rows("ListedHands", biggest=biggest, most=limit)
    if texts is not None:
        _write_texts(rows["HandKey"], user_path(texts), filters)
    return rows


def _refuse(flag: str, **others: object) -> None:
    for name, value in others.items():
        if value is not None:
            raise PokerError(f"{option(flag, True)} does not go with {option(name)}: give one")


def _column(by: str | None, ways: list[str]) -> list[str]:
    return [] if by is None else [choose(by, ways, "grouping").title().replace("-", "")]


def _grouped(
    choice: Choice, model: str, by: str | None, ways: list[str], **variables: object
) -> pl.DataFrame:
    named = _column(by, ways)
    groups = [*_APART, *named, *["LastHandAt"] * (named == ["Session"])]
    rows = choice.rows(
        model, groups=groups, grouping=named or ["Game"], in_order=_IN_ORDER, **variables
    )
    return rows.select(*groups, pl.exclude(groups))


def _write_texts(keys: pl.Series, path: Path, filters: Filters) -> None:
    from pokertables.played import texts  # It imports every format.

    refuse_writing_among_hands(path)
    if path.exists():
        raise PokerError(f"{path} exists, and may be some hands' only copy: choose another name")
    tables = opened(Store.find(filters.get("played")), Folder.find(filters.get("dir")))
    wanted = pl.col("HandKey").is_in(keys.implode())
    found = pl.concat(texts.read(file, wanted) for file in tables.files(TEXTS))
    with replacing(path) as draft:
        draft.touch(0o600)
        draft.write_bytes(texts.as_one_text(found.unique("Text", maintain_order=True)).encode())
