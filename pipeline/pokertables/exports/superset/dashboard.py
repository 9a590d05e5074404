"""The dashboard: where its charts lie, and its filters."""

from collections.abc import Iterator
from itertools import chain

from pokertables.cards.deck import Deck
from pokertables.exports import played_tables
from pokertables.exports.bundle import Bundle
from pokertables.exports.superset.charts import EVERY_HAND, MY_HANDS, Chart, Tabs, listed
from pokertables.exports.superset.datasets import DATABASE, Asset, asset, identity

_GAP = 2
"""Between the charts of a stack, in Superset's units."""
_CLEAR = "BACKGROUND_TRANSPARENT"
_FLOP_FILTERS = {
    "Class": "Hole cards",
    "Suits": "Flop's suits",
    "Pairing": "Flop's pairing",
    "HighRank": "Top rank (ace is 14)",
    "StraightPossible": "A straight is possible",
}
_COLOURS = {
    **dict.fromkeys(["Running Winnings", "BB per 100", "Hit", "Share"], "#1F6F4A"),
    **dict.fromkeys(["Running Expected Winnings", "Expected BB per 100", "Expected"], "#E0A030"),
}


def of(bundle: Bundle, tabs: Tabs) -> Asset:
    deck, charts = bundle.folder.deck, listed(chain(*tabs.values()))
    flops = [chart for chart in listed(tabs[EVERY_HAND]) if chart.dataset == "FlopHits"]
    filters = []
    if MY_HANDS in tabs:
        filters += [f | _scope(charts, listed(tabs[MY_HANDS])) for f in _of_my_hands(bundle)]
    if flops:
        filters += [
            _select(deck, "FlopHits", column, title) | _scope(charts, flops)
            for column, title in _FLOP_FILTERS.items()
        ]
    return asset(
        deck,
        "dashboard",
        DATABASE,
        dashboard_title=f"Poker hands ({deck.name})",
        slug=f"poker-{deck.name}",
        published=True,
        position=_layout(deck, tabs, charts),
        metadata={
            "native_filter_configuration": filters,
            "cross_filters_enabled": False,
            "label_colors": _COLOURS,
        },
    )


def _layout(deck: Deck, tabs: Tabs, charts: list[Chart]) -> Asset:
    """A tree. A chart's id is its place among `charts`, until the import gives it a real one."""
    nodes: Asset = {"DASHBOARD_VERSION_KEY": "v2"}

    def add(name: str, parents: list[str], **meta: object) -> list[str]:
        kind = name.partition("_")[0]
        nodes[name] = {"id": name, "type": kind, "children": [], "parents": parents, "meta": meta}
        if parents:
            nodes[parents[-1]]["children"].append(name)
        return [*parents, name]

    has_tabs = len(tabs) > 1
    top = add("TABS_ID" if has_tabs else "GRID_ID", add("ROOT_ID", []))
    for title, rows in tabs.items():
        in_tab = add(f"TAB_{len(nodes)}", top, text=title) if has_tabs else top
        for row in rows:
            in_row = add(f"ROW_{len(nodes)}", in_tab, background=_CLEAR)
            for stack, width in zip(row.stacks, row.widths, strict=True):
                in_stack = add(f"COLUMN_{len(nodes)}", in_row, width=width, background=_CLEAR)
                for chart in stack:
                    add(
                        f"CHART_{charts.index(chart)}",
                        in_stack,
                        chartId=charts.index(chart),
                        uuid=identity(deck, "chart", chart.title),
                        sliceName=chart.title,
                        width=width,
                        height=(row.height + _GAP) // len(stack) - _GAP,
                    )
    return nodes


def _of_my_hands(bundle: Bundle) -> Iterator[Asset]:
    """The charts wait until players and one currency are picked."""
    deck, first = bundle.folder.deck, played_tables.first_view(bundle)
    required = {"enableEmptyFilter": True}
    yield _select(
        deck, "MySeats", "PlayerName", "Player", first.players, searchAllOptions=True, **required
    )
    yield _select(deck, "MySeats", "Game", "Game")
    yield _select(
        deck, "MySeats", "Currency", "Currency", first.currencies, multiSelect=False, **required
    )
    yield _select(deck, "MySeats", "Stake", "Stake")
    yield _filter("filter_time", "PlayedAt", "Date (UTC)", targets=[{}])


def _select(
    deck: Deck,
    dataset: str,
    column: str,
    title: str,
    picked: list[str] | None = None,
    **controls: bool,
) -> Asset:
    target = {"column": {"name": column}, "datasetUuid": identity(deck, "dataset", dataset)}
    settings = {"targets": [target], "controlValues": {"multiSelect": True} | controls}
    if picked:
        settings["defaultDataMask"] = {
            "extraFormData": {"filters": [{"col": column, "op": "IN", "val": picked}]},
            "filterState": {"value": list(picked)},
        }
    return _filter("filter_select", column, title, **settings)


def _filter(kind: str, column: str, title: str, **settings: object) -> Asset:
    return {
        "id": f"NATIVE_FILTER-{column}",
        "type": "NATIVE_FILTER",
        "filterType": kind,
        "name": title,
        "controlValues": {},
        "defaultDataMask": {"extraFormData": {}, "filterState": {}},
        "cascadeParentIds": [],
        **settings,
    }


def _scope(charts: list[Chart], filtered: list[Chart]) -> Asset:
    others = [number for number, chart in enumerate(charts) if chart not in filtered]
    return {"scope": {"rootPath": ["ROOT_ID"], "excluded": others}}
