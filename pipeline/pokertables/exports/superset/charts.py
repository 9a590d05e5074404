"""The dashboard's charts, in their rows."""

import json
from dataclasses import dataclass
from typing import Any

from pokertables.cards.deck import Deck
from pokertables.exports.bundle import SIZE_WORDS
from pokertables.exports.superset.datasets import Asset, asset, identity

_MOST_ROWS = 1_000


@dataclass(frozen=True)
class Chart:
    title: str
    dataset: str
    kind: str
    columns: list[str]
    metrics: list[str]
    controls: dict[str, Any]
    """As Superset's form for that kind of chart names them."""

    def asset(self, deck: Deck) -> Asset:
        # The browser makes its query from the form. The saved one serves the API and reports.
        query = {"columns": self.columns, "metrics": self.metrics, "row_limit": _MOST_ROWS}
        context = {"datasource": {"id": 0, "type": "table"}, "queries": [query]}
        return asset(
            deck,
            "chart",
            self.title,
            slice_name=self.title,
            viz_type=self.kind,
            params={"viz_type": self.kind, "row_limit": _MOST_ROWS, **self.controls},
            query_context=json.dumps(context),
            dataset_uuid=identity(deck, "dataset", self.dataset),
        )


Row = list[list[Chart]]
"""Side by side, stacks of charts."""


def rows(deck: Deck, datasets: set[str]) -> list[Row]:
    """Those that these datasets serve."""
    shares = [SIZE_WORDS[size] for size in deck.hand_sizes]
    figures = [metric for share in shares for metric in (f"{share}: hands", share)]
    frequencies = _table(
        "How often each hand is dealt", "HandFrequencies", "Hand", figures, "Hand order"
    )
    classes = _table(
        "Classes on these flops", "FlopHits", "Class", ["Mean Equity", "Mean Ahead"], "Mean Equity"
    )
    planned = [
        [[frequencies], [_heat_map()]],
        [
            [_bars("Made hands on the flop", "Made")],
            [_bars("Flush draws", "FlushDraw"), _bars("Straight draws", "StraightDraw")],
            [classes],
        ],
    ]
    served = ([stack for stack in row if stack[0].dataset in datasets] for row in planned)
    return [row for row in served if row]


def listed(rows: list[Row]) -> list[Chart]:
    return [chart for row in rows for stack in row for chart in stack]


def _heat_map() -> Chart:
    title, metric = "Equity against a random hand (suited above the diagonal)", "Mean Equity"
    controls = {
        "x_axis": "ColumnRank",
        "groupby": "RowRank",
        "metric": metric,
        # Names would sort A, J, K. A higher rank's row and column have more equity.
        "sort_x_axis": "value_desc",
        "sort_y_axis": "value_asc",
        "normalize_across": "heatmap",
        "linear_color_scheme": "greens",
        "bottom_margin": 25,
        "show_values": True,
        "show_legend": False,
        "show_percentage": False,
        "y_axis_format": ".0%",
    }
    return Chart(
        title, "StartingHands", "heatmap_v2", ["ColumnRank", "RowRank"], [metric], controls
    )


def _table(title: str, dataset: str, column: str, metrics: list[str], order: str) -> Chart:
    controls = {
        "query_mode": "aggregate",
        "groupby": [column],
        "metrics": metrics,
        "timeseries_limit_metric": order,
        "order_desc": True,
        "show_cell_bars": True,
    }
    return Chart(title, dataset, "table", [column], metrics, controls)


def _bars(title: str, kind: str) -> Chart:
    """The share of the chosen deals that has each label, best first."""
    controls = {
        "x_axis": kind,
        "metrics": ["Share"],
        "orientation": "horizontal",
        "timeseries_limit_metric": f"{kind} order",
        "x_axis_sort": f"{kind} order",
        "x_axis_sort_asc": True,
        "y_axis_format": ".3~p",
        "show_value": True,
        "show_legend": False,
    }
    return Chart(title, "FlopHits", "echarts_timeseries_bar", [kind], ["Share"], controls)
