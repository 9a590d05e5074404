"""Flops: how a range hits a board, and its equity class by class."""

import polars as pl
from starlette.datastructures import QueryParams

from pokertables.cards.card import spell
from pokertables.cards.holdings import classes
from pokertables.questions.hits import by_label, labelled_holdings
from pokertables.warehouse.folder import Dir, Folder
from pokertables.web.answers.odds import counted

_CLASS_OF = {spell(hole, ""): name for name, holes in classes().items() for hole in holes}


def hits(query: QueryParams, dir: Dir) -> object:
    """The rows of `hits`. Each has its Classes, with the share of each that bears the label."""
    folder = Folder.find(dir)
    held = labelled_holdings(
        query.get("range", ""), query.get("board", ""), query.get("dead", ""), folder
    )
    rows = by_label(held, folder).to_dicts()
    shares: dict[tuple[str, str], dict[str, float]] = {}
    for kind in {row["Kind"] for row in rows}:
        weights = held.group_by("Class", kind).agg(pl.sum("Weight"))
        of_class = pl.col("Weight") / pl.sum("Weight").over("Class")
        for name, label, share in weights.with_columns(of_class).iter_rows():
            shares.setdefault((kind, label), {})[name] = share
    return {
        "rows": [row | {"Classes": shares.get((row["Kind"], row["Label"]), {})} for row in rows],
        "classes": held["Class"].unique(maintain_order=True).to_list(),
    }


def class_equities(query: QueryParams, dir: Dir) -> object:
    """The first player's equity, in all and by class."""
    holdings = counted(query, dir, "holding").filter(Player=1)
    mean = (pl.col("Equity") * pl.col("Deals")).sum() / pl.sum("Deals")
    by_class = holdings.group_by(pl.col("Hole").replace_strict(_CLASS_OF)).agg(mean)
    return {"equity": holdings.select(mean).item(), "classes": dict(by_class.iter_rows())}
