"""The dashboard's charts, in their rows."""

import json
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from pokertables.cards.deck import Deck
from pokertables.exports.bundle import SIZE_WORDS
from pokertables.exports.superset.datasets import (
    MONEY,
    PERCENT,
    TENTHS,
    WHOLE,
    Asset,
    asset,
    identity,
)

_MOST_ROWS = 10_000
_BARS = "echarts_timeseries_bar"
_IN_DATES = {"col": "PlayedAt", "op": "TEMPORAL_RANGE", "val": "No filter"}
"""The dashboard's date filter sets the range of this one."""


@dataclass(frozen=True)
class Chart:
    title: str
    dataset: str
    kind: str
    columns: list[str]
    metrics: list[str]
    controls: dict[str, Any]
    """As Superset's form for that kind of chart names them."""
    filters: list[Asset] = field(default_factory=list)

    def asset(self, deck: Deck) -> Asset:
        # The browser makes its query from the form. The saved one serves the API and reports.
        query = {
            "columns": self.columns,
            "metrics": self.metrics,
            "filters": self.filters,
            "row_limit": _MOST_ROWS,
        }
        filters = [
            {
                "expressionType": "SIMPLE",
                "clause": "WHERE",
                "subject": each["col"],
                "operator": each["op"],
                "comparator": each["val"],
            }
            for each in self.filters
        ]
        context = {"datasource": {"id": 0, "type": "table"}, "queries": [query]}
        return asset(
            deck,
            "chart",
            self.title,
            slice_name=self.title,
            viz_type=self.kind,
            params={
                "viz_type": self.kind,
                "row_limit": _MOST_ROWS,
                "adhoc_filters": filters,
                **self.controls,
            },
            query_context=json.dumps(context),
            dataset_uuid=identity(deck, "dataset", self.dataset),
        )


@dataclass(frozen=True)
class Row:
    stacks: list[list[Chart]]
    """Side by side."""
    widths: tuple[int, ...]
    """Of the stacks, in twelfths."""
    height: int = 62
    """In Superset's units."""


MY_HANDS, EVERY_HAND = "My hands", "Every hand"
Tabs = dict[str, list[Row]]


def tabs(deck: Deck, datasets: set[str]) -> Tabs:
    """The charts that these datasets serve."""
    mine = {MY_HANDS: _of_my_hands()} if "MySeats" in datasets else {}
    return mine | {EVERY_HAND: _of_every_hand(deck, datasets)}


def listed(rows: Iterable[Row]) -> list[Chart]:
    return [chart for row in rows for stack in row.stacks for chart in stack]


def _of_every_hand(deck: Deck, datasets: set[str]) -> list[Row]:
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
    return [Row(row, (12 // len(row),) * len(row)) for row in served if row]


def _heat_map() -> Chart:
    title, metric = "Equity against a random hand (suited above the diagonal)", "Mean Equity"
    controls = _grid(["ColumnRank", "RowRank"], metric) | {
        # Names would sort A, J, K. A higher rank's row and column have more equity.
        "sort_x_axis": "value_desc",
        "sort_y_axis": "value_asc",
        "linear_color_scheme": "greens",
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
    controls = _sorted_bars(kind, ["Share"]) | {"y_axis_format": ".3~p"}
    return Chart(title, "FlopHits", _BARS, [kind], ["Share"], controls)


def _of_my_hands() -> list[Row]:
    figures = [
        _figure("Hands", "Hands", "dealt", WHOLE),
        _figure("Winnings", "Winnings", "in the chosen currency", MONEY),
        _figure("Win rate", "BB per 100", "big blinds per 100", TENTHS),
        _figure("Expected", "Expected BB per 100", "big blinds per 100", TENTHS),
        _figure("VPIP", "VPIP", "called or raised preflop", PERCENT),
        _figure("PFR", "PFR", "raised preflop", PERCENT),
    ]
    made = _hits("Flops hit, and their exact expectation", "Made")
    draws = [
        _hits("Flush draws flopped", "FlushDraw"),
        _hits("Straight draws flopped", "StraightDraw"),
    ]
    return [
        Row([[figure] for figure in figures], (2,) * len(figures), height=18),
        Row([[_running()], [_positions()]], (8, 4), height=46),
        Row([[_results_grid()], [made], draws], (5, 4, 3), height=72),
    ]


def _figure(title: str, metric: str, unit: str, format: str) -> Chart:
    controls = {
        "metric": metric,
        "y_axis_format": format,
        "header_font_size": 0.5,
        "subtitle": unit,
        "subtitle_font_size": 0.2,
    }
    return Chart(title, "MySeats", "big_number_total", [], [metric], controls, [_IN_DATES])


def _running() -> Chart:
    metrics = ["Running Winnings", "Running Expected Winnings"]
    controls = {
        "x_axis": "ChartTime",
        "time_grain_sqla": None,
        "metrics": metrics,
        "y_axis_format": ",.0f",
        "x_axis_time_format": "%d %b %H:%M",
        "rich_tooltip": True,
        "showTooltipTotal": False,
        "show_legend": True,
    }
    title = "Winnings, against the all-in expected line"
    return Chart(
        title, "MySeats", "echarts_timeseries_line", ["ChartTime"], metrics, controls, [_IN_DATES]
    )


def _results_grid() -> Chart:
    metric, axes = "BB per 100", ["ColumnHeading", "RowHeading"]
    controls = _grid(axes, metric) | {
        "sort_x_axis": "alpha_asc",
        "sort_y_axis": "alpha_desc",
        "linear_color_scheme": "brown_white_green",
        "value_bounds": [-400, 400],
        "y_axis_format": ".0f",
    }
    title = "BB per 100, by known cards (suited above the diagonal)"
    is_known = {"col": "Class", "op": "IS NOT NULL", "val": None}
    return Chart(title, "MySeats", "heatmap_v2", axes, [metric], controls, [_IN_DATES, is_known])


def _positions() -> Chart:
    metrics = ["BB per 100", "Expected BB per 100"]
    controls = _sorted_bars("Position", metrics) | {
        "orientation": "vertical",
        "y_axis_format": ",.0f",
        "sort_series_ascending": True,
    }
    title = "BB per 100, by position"
    return Chart(title, "MySeats", _BARS, ["Position"], metrics, controls, [_IN_DATES])


def _hits(title: str, kind: str) -> Chart:
    metrics, of_kind = ["Hit", "Expected"], {"col": "Kind", "op": "==", "val": kind}
    controls = _sorted_bars("Label", metrics) | {"y_axis_format": ",.1~f"}
    return Chart(title, "MyFlops", _BARS, ["Label"], metrics, controls, [_IN_DATES, of_kind])


def _sorted_bars(column: str, metrics: list[str]) -> Asset:
    return {
        "x_axis": column,
        "metrics": metrics,
        "orientation": "horizontal",
        "timeseries_limit_metric": f"{column} order",
        "x_axis_sort": f"{column} order",
        "x_axis_sort_asc": True,
        "sort_series_type": "name",
        "show_value": True,
        "show_legend": len(metrics) > 1,
        "showTooltipTotal": False,
    }


def _grid(axes: list[str], metric: str) -> Asset:
    across, down = axes
    return {
        "x_axis": across,
        "groupby": down,
        "metric": metric,
        "normalize_across": "heatmap",
        "bottom_margin": 25,
        "show_values": True,
        "show_legend": False,
        "show_percentage": False,
    }
