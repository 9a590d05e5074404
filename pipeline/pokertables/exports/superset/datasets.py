"""Superset's datasets: one a table, and the joins that the charts read.

Their saved metrics are weighted sums. Superset's usual count of rows would mislead.
"""

import uuid
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from pokertables.cards.card import RANK_LETTERS
from pokertables.cards.deck import STANDARD, Deck
from pokertables.database import labels
from pokertables.exports import figures, played_tables
from pokertables.exports.bundle import GRID_RANKS, SIZE_WORDS, Bundle, columns_of
from pokertables.exports.played_tables import CHARTED_SEATS, CHARTED_STREETS, PLAYERS
from pokertables.models import catalog
from pokertables.warehouse import sqlfiles
from pokertables.warehouse.macros import literal
from pokertables.warehouse.table import Column, Table

VERSION = "1.0.0"
"""Of Superset's import format."""
DATABASE = "poker"

Asset = dict[str, Any]
"""What Superset calls each thing that it imports, and knows again by its UUID."""

WHOLE, MONEY, TENTHS, PERCENT, FINE_PERCENT = ",d", ",.2f", ",.1f", ".1%", ".4%"
FORMATS = {"count": WHOLE, "money": MONEY, "rate": TENTHS, "share": PERCENT}
_IN_TURN = "10 * StreetOrder + PositionOrder"
_SHARE = "The weighted sum, as a share of all that the chart's filters let through."


def identity(deck: Deck, kind: str, name: str) -> str:
    """The same in every export of a deck, so that a second import makes no copies."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"pokertables:{deck.name}/{kind}/{name}"))


def asset(deck: Deck, kind: str, name: str, **content: Any) -> Asset:
    return {**content, "uuid": identity(deck, kind, name), "version": VERSION}


def _metric(name: str, sql: str, format: str, meaning: str) -> Asset:
    return {"metric_name": name, "expression": sql, "d3format": format, "description": meaning}


@dataclass(frozen=True)
class Dataset:
    name: str
    grain: str
    columns: tuple[Column, ...]
    metrics: list[Asset]
    sql: str | None = None
    """None for a table of the same name."""

    def asset(self, deck: Deck) -> Asset:
        name, sql = self.name, self.sql
        if deck != STANDARD:  # On SQLite, Superset allows a name once, whatever its database.
            name, sql = f"{name} ({deck.name})", sql or f"select * from {name}"
        return asset(
            deck,
            "dataset",
            self.name,
            table_name=name,
            description=self.grain,
            schema=f"{DATABASE}.main",
            sql=sql,
            database_uuid=identity(deck, "database", DATABASE),
            columns=[
                {
                    "column_name": c.name,
                    "type": c.type,
                    "is_dttm": c.type == "TIMESTAMP",
                    "description": c.meaning,
                }
                for c in self.columns
            ],
            metrics=self.metrics,
        )


def of(bundle: Bundle) -> Iterator[Dataset]:
    for table in bundle.tables:
        yield Dataset(table.name, table.grain, table.columns, [*_weighted(table)])
    yield _hand_frequencies(bundle.folder.deck)
    if bundle.holds("HoleCards"):
        yield _starting_hands()
    if bundle.holds("FlopHands", "Flops"):
        yield _flop_hits(bundle)
    if bundle.holds("PlayedSeats"):
        yield from (*_of_figures(), _my_flops())


def _joined(
    name: str, tables: list[Table], metrics: list[Asset], more: dict[Column, str] | None = None
) -> Dataset:
    """The first table, with what it lacks of the others but their weights, and `more` in SQL."""
    first, *others = tables
    selected = {column: f"{first.name}.{column.name}" for column in first.columns}
    for table in others:
        held = {column.name for column in selected}
        lacked = (c for c in table.columns if c.name not in held and c.role != "weight")
        selected |= {column: f"{table.name}.{column.name}" for column in lacked}
    selected |= more or {}
    columns = ", ".join(f"{sql} as {column.name}" for column, sql in selected.items())
    joins = "".join(f" inner join {table.name} using ({table.key[0]})" for table in others)
    sql = f"select {columns} from {first.name}{joins}"
    return Dataset(name, first.grain, tuple(selected), metrics, sql)


def _weighted(table: Table) -> Iterator[Asset]:
    for weight in (column for column in table.columns if column.role == "weight"):
        total = f"sum({weight.name})"
        yield _metric(f"Sum of {weight.name}", total, WHOLE, weight.meaning)
        yield _metric("Share", f"{total} / sum({total}) over ()", FINE_PERCENT, _SHARE)
        for share in (column for column in table.columns if column.role == "share"):
            mean = f"sum({share.name} * {weight.name}) / {total}"
            meaning = f"{share.meaning} Weighted by {weight.name}."
            yield _metric(f"Mean {share.name}", mean, PERCENT, meaning)


def _hand_frequencies(deck: Deck) -> Dataset:
    metrics = [_order("Hand")]
    for size in deck.hand_sizes:
        words, where = SIZE_WORDS[size], f"filter (where Size = {size})"
        metrics += [
            _metric(f"{words}: hands", f"sum(Count) {where}", WHOLE, "How many deals end so."),
            _metric(words, f"sum(Probability) {where}", FINE_PERCENT, "Their share of all deals."),
        ]
    tables = [catalog.TABLES["HandCounts"], catalog.TABLES["Hands"]]
    return _joined("HandFrequencies", tables, metrics)


def _starting_hands() -> Dataset:
    classes, letters = catalog.TABLES["HoleCards"], literal(RANK_LETTERS[::-1])
    ranks = {c: f"substr({letters}, Grid{c.name.removesuffix('Rank')}, 1)" for c in GRID_RANKS}
    return _joined("StartingHands", [classes], [*_weighted(classes)], ranks)


def _flop_hits(bundle: Bundle) -> Dataset:
    hands, flops = catalog.TABLES["FlopHands"], catalog.TABLES["Flops"]
    weakest_first, places = labels.ordered_labels(bundle.folder).sort("LabelOrder"), {}
    for kind in labels.KINDS:
        listed = literal(weakest_first.filter(Kind=kind)["Label"].to_list())
        order = Column(f"{kind}Order", "INTEGER", f"The place of {kind}: 1 is the weakest.")
        places[order] = f"list_position({listed}, {kind})"
    metrics = [*_weighted(hands), *map(_order, labels.KINDS)]
    return _joined("FlopHits", [hands, flops], metrics, places)


def _of_figures() -> Iterator[Dataset]:
    headings = {
        Column(f"{side}Heading", "VARCHAR", f"{side}Rank, padded to sort."): _heading(side)
        for side in ("Row", "Column")
    }
    for name, tables, order, more in [
        ("MySeats", [CHARTED_SEATS, PLAYERS], _order("Position"), headings),
        ("MyStreets", [CHARTED_STREETS, CHARTED_SEATS, PLAYERS], _order("Street", _IN_TURN), {}),
        ("MyTournaments", [played_tables.CHARTED_TOURNAMENTS], _order("Stake", "Stake"), {}),
    ]:
        yield _joined(name, tables, [*_figures(tables[0].name), order], more)


def _figures(table: str) -> Iterator[Asset]:
    """Each is null where it would pool two games or two currencies."""
    apart, needs = ("Game", "Currency"), "It needs one game and one currency."
    in_group = " and ".join(f"min({each}) = max({each})" for each in apart)
    in_chart = " and ".join(
        f"min(min({each})) over () = max(max({each})) over ()" for each in apart
    )
    for figure in (each for each in figures.FIGURES if each.table == table):
        sql = f"case when {in_group} then {figure.sql} end"
        yield _metric(figure.name, sql, FORMATS[figure.style], f"{figure.meaning} {needs}")
        if (name := f"Running {figure.name}") in figures.RUNNING:
            sql = f"case when {in_chart} then sum({figure.sql}) over (order by min(ChartTime)) end"
            yield _metric(name, sql, MONEY, f"{figure.name} up to a ChartTime. {needs}")


def _heading(side: str) -> str:
    """A heat map sorts only by its labels or values, so a higher rank gets more hair spaces.

    The space of no width keeps a digit from being sorted as a number.
    """
    padding = f"repeat(chr(8202), 13 - Grid{side})"
    return f"{padding} || {side}Rank || chr(8203)" + f" || {padding}" * (side == "Column")


def _my_flops() -> Dataset:
    chances = f"({sqlfiles.read('models/played/study/FlopChances.sql')})"
    return Dataset(
        "MyFlops",
        "A flop that a player saw, and a label that their class could have flopped.",
        (
            *columns_of(PLAYERS, "PlayerName"),
            *columns_of(CHARTED_SEATS, "Site", "Game", "Currency", "Stake", "PlayedAt"),
            Column("Kind", "VARCHAR", f"One of: {', '.join(labels.KINDS)}."),
            *columns_of(catalog.TABLES["Labels"], "Label", "LabelOrder"),
            Column("Chance", "DOUBLE", "The label's exact chance, for the player's class."),
            Column("Came", "BOOLEAN", "Whether the flop gave the label."),
        ),
        [
            _metric("Hit", "sum(Came::integer)", WHOLE, "The flops that gave the label."),
            _metric("Expected", "sum(Chance)", TENTHS, "How many would, on average."),
            _order("Label"),
        ],
        sqlfiles.rewritten(sqlfiles.read("exports/MyFlops.sql"), {"FlopChances": chances}, {}),
    )


def _order(column: str, by: str = "") -> Asset:
    sql = f"max({by or column + 'Order'})"
    return _metric(f"{column} order", sql, WHOLE, f"Sorts a chart by {column}.")
