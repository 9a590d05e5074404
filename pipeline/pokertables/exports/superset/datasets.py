"""Superset's datasets: one a table, and the joins that the charts read.

Their saved metrics are weighted sums. Superset's usual count of rows would mislead.
"""

import uuid
from dataclasses import dataclass
from typing import Any

from pokertables.cards.card import RANK_LETTERS
from pokertables.cards.deck import STANDARD, Deck
from pokertables.database import labels
from pokertables.exports.bundle import GRID_RANKS, SIZE_WORDS, Bundle, columns_of
from pokertables.exports.played_tables import CHARTED_SEATS, PLAYERS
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
_SHARE = "The weighted sum, as a share of all that the chart's filters let through."


def identity(deck: Deck, kind: str, name: str) -> str:
    """The same in every export of a deck, so that a second import makes no copies."""
    return str(uuid.uuid5(uuid.NAMESPACE_URL, f"pokertables:{deck.name}/{kind}/{name}"))


def asset(deck: Deck, kind: str, name: str, **content: Any) -> Asset:
    return {**content, "uuid": identity(deck, kind, name), "version": VERSION}


@dataclass(frozen=True)
class Metric:
    name: str
    sql: str
    format: str
    meaning: str


@dataclass(frozen=True)
class Dataset:
    name: str
    grain: str
    columns: tuple[Column, ...]
    metrics: list[Metric]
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
            metrics=[
                {
                    "metric_name": metric.name,
                    "expression": metric.sql,
                    "d3format": metric.format,
                    "description": metric.meaning,
                }
                for metric in self.metrics
            ],
        )


def of(bundle: Bundle) -> list[Dataset]:
    found = [*map(_of_table, bundle.tables), _hand_frequencies(bundle.folder.deck)]
    if bundle.holds("HoleCards"):
        found.append(_starting_hands())
    if bundle.holds("FlopHands", "Flops"):
        found.append(_flop_hits(bundle))
    if bundle.holds("PlayedSeats"):
        found += [_my_seats(), _my_flops()]
    return found


def _of_table(table: Table) -> Dataset:
    return Dataset(table.name, table.grain, table.columns, _weighted(table))


def _weighted(table: Table) -> list[Metric]:
    metrics = []
    for weight in (column for column in table.columns if column.role == "weight"):
        total = f"sum({weight.name})"
        metrics += [
            Metric(f"Sum of {weight.name}", total, WHOLE, weight.meaning),
            Metric("Share", f"{total} / sum({total}) over ()", FINE_PERCENT, _SHARE),
            *(
                Metric(
                    f"Mean {share.name}",
                    f"sum({share.name} * {weight.name}) / {total}",
                    PERCENT,
                    f"{share.meaning} Weighted by {weight.name}.",
                )
                for share in table.columns
                if share.role == "share"
            ),
        ]
    return metrics


def _hand_frequencies(deck: Deck) -> Dataset:
    counts = catalog.TABLES["HandCounts"]
    metrics = [_order("Hand")]
    for size in deck.hand_sizes:
        words, where = SIZE_WORDS[size], f"filter (where Size = {size})"
        metrics += [
            Metric(f"{words}: hands", f"sum(Count) {where}", WHOLE, "How many deals end so."),
            Metric(words, f"sum(Probability) {where}", FINE_PERCENT, "Their share of all deals."),
        ]
    return Dataset(
        "HandFrequencies",
        counts.grain,
        (*counts.columns, _order_column("Hand")),
        metrics,
        "select * from HandCounts inner join Hands using (Hand)",
    )


def _starting_hands() -> Dataset:
    classes, letters = catalog.TABLES["HoleCards"], literal(RANK_LETTERS[::-1])
    return Dataset(
        "StartingHands",
        classes.grain,
        (*classes.columns, *GRID_RANKS),
        _weighted(classes),
        f"select *, substr({letters}, GridRow, 1) as RowRank, "
        f"substr({letters}, GridColumn, 1) as ColumnRank from HoleCards",
    )


def _flop_hits(bundle: Bundle) -> Dataset:
    hands, flops = catalog.TABLES["FlopHands"], catalog.TABLES["Flops"]
    texture = [c for c in flops.columns if c.name not in hands.schema and c.role != "weight"]
    weakest_first = labels.ordered_labels(bundle.folder).sort("LabelOrder")
    selected = ["FlopHands.*", *(column.name for column in texture)]
    for kind in labels.KINDS:
        listed = literal(weakest_first.filter(Kind=kind)["Label"].to_list())
        selected.append(f"list_position({listed}, {kind}) as {kind}Order")
    return Dataset(
        "FlopHits",
        hands.grain,
        (*hands.columns, *texture, *map(_order_column, labels.KINDS)),
        [*_weighted(hands), *map(_order, labels.KINDS)],
        f"select {', '.join(selected)} from FlopHands inner join Flops using (FlopIndex)",
    )


def _my_seats() -> Dataset:
    metrics = [
        Metric("Hands", "count(*)", WHOLE, "The hands dealt to the chosen players."),
        *_results("", "as it came"),
        *_results("Expected ", "had each all-in paid its exact equity"),
        Metric("VPIP", "avg(Vpip)", PERCENT, "Hands called or raised preflop."),
        Metric("PFR", "avg(Pfr)", PERCENT, "Hands raised preflop."),
        Metric("Position order", "max(PositionOrder)", WHOLE, "Sorts a chart by Position."),
    ]
    headings = {"Row": _heading("Row"), "Column": _heading("Column")}
    return Dataset(
        "MySeats",
        CHARTED_SEATS.grain,
        (
            *CHARTED_SEATS.columns,
            *columns_of(PLAYERS, "PlayerName"),
            *(
                Column(f"{side}Heading", "VARCHAR", f"{side}Rank, padded to sort from A to 2.")
                for side in headings
            ),
        ),
        metrics,
        "select PlayedSeats.*, PlayerName, "
        + ", ".join(f"{sql} as {side}Heading" for side, sql in headings.items())
        + " from PlayedSeats inner join PlayedPlayers using (PlayerId)",
    )


def _heading(side: str) -> str:
    """A heat map sorts only by its labels or values, so a higher rank gets more hair spaces.

    The space of no width keeps a digit from being sorted as a number.
    """
    padding = f"repeat(chr(8202), 13 - Grid{side})"
    return f"{padding} || {side}Rank || chr(8203)" + f" || {padding}" * (side == "Column")


def _results(expected: str, how: str) -> list[Metric]:
    """Each is null where it would add up two currencies."""
    net, big_blinds = (f"{expected.strip()}{name}" for name in ("Net", "BigBlindsWon"))
    won, in_group = f"{expected}Winnings", "min(Currency) = max(Currency)"
    in_chart = "min(min(Currency)) over () = max(max(Currency)) over ()"
    return [
        Metric(
            won,
            f"case when {in_group} then sum({net}) end",
            MONEY,
            f"Money won less money put in, {how}. It needs one currency.",
        ),
        Metric(
            f"{expected}BB per 100",
            f"case when {in_group} then 100 * avg({big_blinds}) end",
            TENTHS,
            f"{won} in each hand's big blinds, per 100 hands. It needs one currency.",
        ),
        Metric(
            f"Running {won}",
            f"case when {in_chart} then sum(sum({net})) over (order by min(ChartTime)) end",
            MONEY,
            f"{won} from the first chosen hand up to a ChartTime. It needs one currency.",
        ),
    ]


def _my_flops() -> Dataset:
    return Dataset(
        "MyFlops",
        "A flop that a player saw, and a label that their class could have flopped.",
        (
            *columns_of(PLAYERS, "PlayerName"),
            *columns_of(CHARTED_SEATS, "Game", "Currency", "Stake", "PlayedAt"),
            Column("Kind", "VARCHAR", f"One of: {', '.join(labels.KINDS)}."),
            *columns_of(catalog.TABLES["Labels"], "Label", "LabelOrder"),
            Column("Chance", "DOUBLE", "The label's exact chance, for the player's class."),
            Column("Came", "BOOLEAN", "Whether the flop gave the label."),
        ),
        [
            Metric("Hit", "sum(Came::integer)", WHOLE, "The flops that gave the label."),
            Metric("Expected", "sum(Chance)", TENTHS, "How many would, on average."),
            _order("Label"),
        ],
        sqlfiles.read("exports/MyFlops.sql"),
    )


def _order_column(column: str) -> Column:
    return Column(f"{column}Order", "INTEGER", f"The place of {column}: 1 is the weakest.")


def _order(column: str) -> Metric:
    return Metric(f"{column} order", f"max({column}Order)", WHOLE, f"Sorts a chart by {column}.")
