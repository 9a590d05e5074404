"""The dashboard: where its charts lie, and its filters."""

from pokertables.cards.deck import Deck
from pokertables.exports.superset.charts import Chart, Row, listed
from pokertables.exports.superset.datasets import DATABASE, Asset, asset, identity

_WIDTH, _HEIGHT, _GAP = 12, 62, 2
"""Of a row, in Superset's units."""
_CLEAR = "BACKGROUND_TRANSPARENT"
_FILTERED = "FlopHits"
_FILTERS = {
    "Class": "Hole cards",
    "Suits": "Flop's suits",
    "Pairing": "Flop's pairing",
    "HighRank": "Top rank (ace is 14)",
    "StraightPossible": "A straight is possible",
}


def of(deck: Deck, rows: list[Row]) -> Asset:
    charts = listed(rows)
    unfiltered = [number for number, chart in enumerate(charts) if chart.dataset != _FILTERED]
    filters = [_filter(deck, column, title, unfiltered) for column, title in _FILTERS.items()]
    return asset(
        deck,
        "dashboard",
        DATABASE,
        dashboard_title=f"Poker hands ({deck.name})",
        slug=f"poker-{deck.name}",
        published=True,
        position=_layout(deck, rows, charts),
        metadata={
            "native_filter_configuration": filters if len(unfiltered) < len(charts) else [],
            "cross_filters_enabled": False,
        },
    )


def _layout(deck: Deck, rows: list[Row], charts: list[Chart]) -> Asset:
    """A tree. A chart's id is its place among `charts`, until the import gives it a real one."""
    nodes: Asset = {"DASHBOARD_VERSION_KEY": "v2"}

    def add(name: str, parents: list[str], **meta: object) -> list[str]:
        kind = name.partition("_")[0]
        nodes[name] = {"id": name, "type": kind, "children": [], "parents": parents, "meta": meta}
        if parents:
            nodes[parents[-1]]["children"].append(name)
        return [*parents, name]

    grid = add("GRID_ID", add("ROOT_ID", []))
    for row in rows:
        in_row = add(f"ROW_{len(nodes)}", grid, background=_CLEAR)
        width = _WIDTH // len(row)
        for stack in row:
            in_stack = add(f"COLUMN_{len(nodes)}", in_row, width=width, background=_CLEAR)
            for chart in stack:
                add(
                    f"CHART_{charts.index(chart)}",
                    in_stack,
                    chartId=charts.index(chart),
                    uuid=identity(deck, "chart", chart.title),
                    sliceName=chart.title,
                    width=width,
                    height=(_HEIGHT + _GAP) // len(stack) - _GAP,
                )
    return nodes


def _filter(deck: Deck, column: str, title: str, unfiltered: list[int]) -> Asset:
    target = {"column": {"name": column}, "datasetUuid": identity(deck, "dataset", _FILTERED)}
    return {
        "id": f"NATIVE_FILTER-{column}",
        "type": "NATIVE_FILTER",
        "filterType": "filter_select",
        "name": title,
        "targets": [target],
        "controlValues": {"multiSelect": True},
        "defaultDataMask": {"extraFormData": {}, "filterState": {}},
        "cascadeParentIds": [],
        "scope": {"rootPath": ["ROOT_ID"], "excluded": list(unfiltered)},
    }
