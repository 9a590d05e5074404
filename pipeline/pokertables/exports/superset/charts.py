"""The dashboard's charts, in their rows."""

import json
from collections.abc import Container
from dataclasses import dataclass, field, replace
from itertools import chain
from typing import Any

from pokertables.cards.deck import Deck
from pokertables.exports import figures
from pokertables.exports.bundle import SIZE_WORDS
from pokertables.exports.figures import Figure
from pokertables.exports.superset.datasets import FORMATS, Asset, asset, identity

_MOST_ROWS = 10_000
_UNITS = {"money": "in the chosen currency", "rate": "big blinds per 100"}
_DATES = dict.fromkeys(["MySeats", "MyStreets", "MyFlops"], "PlayedAt")
_DATES["MyTournaments"] = "StartedAt"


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
        where = self.filters
        if column := _DATES.get(self.dataset):  # The dashboard's date filter sets its range.
            where = [{"col": column, "op": "TEMPORAL_RANGE", "val": "No filter"}, *where]
        # The browser makes its query from the form. The saved one serves the API and reports.
        query = {
            "columns": self.columns,
            "metrics": self.metrics,
            "filters": where,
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
            for each in where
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
    height: int = 62
    """In Superset's units."""
    widths: tuple[int, ...] = ()
    """Of the stacks, in twelfths. By default they are equal."""


Tabs = dict[str, list[Row]]


def tabs(deck: Deck, datasets: Container[str]) -> Tabs:
    """The charts that these datasets serve."""
    mine = {"My hands": _of_my_hands(), "My statistics": _statistics(), "My tournaments": _prizes()}
    return (mine if "MySeats" in datasets else {}) | {"Every hand": _of_every_hand(deck, datasets)}


def listed(tabs: Tabs) -> list[Chart]:
    return [chart for row in chain(*tabs.values()) for chart in chain(*row.stacks)]


def _of_every_hand(deck: Deck, datasets: Container[str]) -> list[Row]:
    shares = [SIZE_WORDS[size] for size in deck.hand_sizes]
    counts = [metric for share in shares for metric in (f"{share}: hands", share)]
    frequencies = _table(
        "How often each hand is dealt", "HandFrequencies", ["Hand"], counts, "Hand order"
    )
    title, means = "Equity against a random hand", ["Mean Equity", "Mean Ahead"]
    grid = _grid(title, "StartingHands", ["ColumnRank", "RowRank"], means[0], ".0%", "greens")
    # Names would sort A, J, K. A higher rank's row and column have more equity.
    grid.controls.update(sort_x_axis="value_desc", sort_y_axis="value_asc")
    made = _bars("Made hands on the flop", "FlopHits", "Made", ["Share"], ".3~p")
    flushes = _bars("Flush draws", "FlopHits", "FlushDraw", ["Share"], ".3~p")
    straights = _bars("Straight draws", "FlopHits", "StraightDraw", ["Share"], ".3~p")
    classes = _table("Classes on these flops", "FlopHits", ["Class"], means, means[0])
    planned = [[[frequencies], [grid]], [[made], [flushes, straights], [classes]]]
    served = ([stack for stack in row if stack[0].dataset in datasets] for row in planned)
    return [Row(row) for row in served if row]


def _of_my_hands() -> list[Row]:
    vpip, _, pfr, *_ = figures.BY_POSITION["Before the flop"]
    numbers = [figures.HANDS, figures.LINES[0], *figures.RATES, vpip, pfr]
    line = _running("Winnings over time", "MySeats", figures.LINES)
    rates = [rate.name for rate in figures.RATES]
    positions = _bars("BB per 100, by position", "MySeats", "Position", rates, ",.0f")
    positions.controls.update(orientation="vertical", sort_series_ascending=True)
    title, axes = "BB per 100, by known cards", ["ColumnHeading", "RowHeading"]
    grid = _grid(title, "MySeats", axes, rates[0], ".0f", "brown_white_green")
    grid.controls.update(
        sort_x_axis="alpha_asc", sort_y_axis="alpha_desc", value_bounds=[-400, 400]
    )
    grid.filters.append({"col": "HoldemClass", "op": "IS NOT NULL", "val": None})
    made = _hits("Flops hit, and their exact expectation", "Made")
    flushes = _hits("Flush draws flopped", "FlushDraw")
    straights = _hits("Straight draws flopped", "StraightDraw")
    return [
        _numbers("MySeats", numbers),
        Row([[line], [positions]], height=46, widths=(8, 4)),
        Row([[grid], [made], [flushes, straights]], height=72, widths=(5, 4, 3)),
    ]


def _hits(title: str, kind: str) -> Chart:
    bars = _bars(title, "MyFlops", "Label", ["Hit", "Expected"], ",.1~f")
    return replace(bars, filters=[{"col": "Kind", "op": "==", "val": kind}])


def _statistics() -> list[Row]:
    sheets = [_sheet(t, "MySeats", ["Position"], shown) for t, shown in figures.BY_POSITION.items()]
    streets = _sheet("By street", "MyStreets", ["Street"], figures.BY_STREET)
    both = _sheet("By street and position", "MyStreets", ["Street", "Position"], figures.BY_STREET)
    by_position = (Row([[sheet]], height=42) for sheet in sheets)
    return [*by_position, Row([[streets]], height=25), Row([[both]], height=90)]


def _prizes() -> list[Row]:
    line = _running("Net prizes over time", "MyTournaments", [figures.PRIZES])
    stakes = _sheet("By buy-in", "MyTournaments", ["Stake"], figures.OF_TOURNAMENTS)
    return [_numbers("MyTournaments", figures.OF_TOURNAMENTS), Row([[line], [stakes]])]


# The kinds of chart


def _table(title: str, dataset: str, columns: list[str], metrics: list[str], order: str) -> Chart:
    controls = {
        "query_mode": "aggregate",
        "groupby": columns,
        "metrics": metrics,
        "timeseries_limit_metric": order,
        "order_desc": True,
        "show_cell_bars": True,
    }
    return Chart(title, dataset, "table", columns, metrics, controls)


def _sheet(title: str, dataset: str, columns: list[str], shown: list[Figure]) -> Chart:
    """A table in the order of its first column, with short headings."""
    table = _table(title, dataset, columns, [each.name for each in shown], f"{columns[0]} order")
    captions = {each.name: {"customColumnName": each.caption} for each in shown}
    table.controls.update(order_desc=False, show_cell_bars=False, column_config=captions)
    table.controls.update(show_totals=dataset != "MyStreets")
    return table


def _numbers(dataset: str, shown: list[Figure]) -> Row:
    stacks = []
    for each in shown:
        title, metric = each.caption or each.name, each.name
        controls = {"metric": metric, "y_axis_format": FORMATS[each.style], "header_font_size": 0.5}
        controls |= {"subtitle": _UNITS.get(each.style, ""), "subtitle_font_size": 0.2}
        stacks.append([Chart(title, dataset, "big_number_total", [], [metric], controls)])
    return Row(stacks, height=18)


def _running(title: str, dataset: str, lines: list[Figure]) -> Chart:
    metrics = [f"Running {line.name}" for line in lines]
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
    return Chart(title, dataset, "echarts_timeseries_line", ["ChartTime"], metrics, controls)


def _bars(title: str, dataset: str, column: str, metrics: list[str], format: str) -> Chart:
    controls = {
        "x_axis": column,
        "metrics": metrics,
        "y_axis_format": format,
        "orientation": "horizontal",
        "timeseries_limit_metric": f"{column} order",
        "x_axis_sort": f"{column} order",
        "x_axis_sort_asc": True,
        "sort_series_type": "name",
        "show_value": True,
        "show_legend": len(metrics) > 1,
        "showTooltipTotal": False,
    }
    return Chart(title, dataset, "echarts_timeseries_bar", [column], metrics, controls)


def _grid(title: str, dataset: str, axes: list[str], metric: str, format: str, hues: str) -> Chart:
    """A heat map of the classes of hole cards."""
    across, down = axes
    controls = {
        "x_axis": across,
        "groupby": down,
        "metric": metric,
        "y_axis_format": format,
        "linear_color_scheme": hues,
        "normalize_across": "heatmap",
        "bottom_margin": 25,
        "show_values": True,
        "show_legend": False,
        "show_percentage": False,
    }
    title += " (suited above the diagonal)"
    return Chart(title, dataset, "heatmap_v2", axes, [metric], controls)
