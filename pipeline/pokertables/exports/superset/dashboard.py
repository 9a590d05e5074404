"""The dashboard: where its charts lie, and its filters."""

from collections.abc import Iterator

from pokertables.cards.deck import Deck
from pokertables.exports import figures, played_tables
from pokertables.exports.bundle import Bundle
from pokertables.exports.superset.charts import Chart, Tabs, listed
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
_OF_PLAYED = {
    figures.SEATS: ("MySeats", "MyStreets", "MyFlops"),
    figures.TOURNAMENTS: ("MyTournaments",),
}
"""The datasets that share a set of filters."""
_GREEN = ["Running Winnings", "Running Net Prizes", "BB per 100", "Hit", "Share"]
_GOLD = ["Running Expected Winnings", "Expected BB per 100", "Expected"]
_COLOURS = dict.fromkeys(_GREEN, "#1F6F4A") | dict.fromkeys(_GOLD, "#E0A030")
_COLOURS |= {"Running Showdown Winnings": "#3A6EA5", "Running Non-Showdown Winnings": "#C0392B"}


def of(bundle: Bundle, tabs: Tabs) -> Asset:
    deck, charts = bundle.folder.deck, listed(tabs)
    filters = []
    for table, picks in played_tables.first_picks(bundle).items():
        datasets = _OF_PLAYED[table]
        filters += [each | _scope(charts, *datasets) for each in _mine(deck, datasets[0], picks)]
    if any(chart.dataset == "FlopHits" for chart in charts):
        filters += [
            _select(deck, "FlopHits", column, title) | _scope(charts, "FlopHits")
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
            widths = row.widths or [12 // len(row.stacks)] * len(row.stacks)
            for stack, width in zip(row.stacks, widths, strict=True):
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


def _mine(deck: Deck, dataset: str, picks: dict[str, list[str]]) -> Iterator[Asset]:
    """The charts wait until players are picked, and are blank without one game and currency."""
    if "PlayerName" in picks:
        controls = {"searchAllOptions": True, "enableEmptyFilter": True}
        names = picks["PlayerName"] or ["No hands yet"]  # An empty one would block every filter.
        yield _select(deck, dataset, "PlayerName", "Player", names, **controls)
    for column in ("Site", "Game", "Currency", "Stake"):
        picked = picks.get(column)
        controls = {"multiSelect": picked is None, "enableEmptyFilter": bool(picked)}
        yield _select(deck, dataset, column, column, picked, **controls)
    yield _filter("filter_time", f"{dataset}-Date", "Date (UTC)", targets=[{}])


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
    return _filter("filter_select", f"{dataset}-{column}", title, **settings)


def _filter(kind: str, name: str, title: str, **settings: object) -> Asset:
    return {
        "id": f"NATIVE_FILTER-{name}",
        "type": "NATIVE_FILTER",
        "filterType": kind,
        "name": title,
        "controlValues": {},
        "defaultDataMask": {"extraFormData": {}, "filterState": {}},
        "cascadeParentIds": [],
        **settings,
    }


def _scope(charts: list[Chart], *datasets: str) -> Asset:
    """Each filter needs its own, since the import renumbers the list in place."""
    others = [number for number, chart in enumerate(charts) if chart.dataset not in datasets]
    return {"scope": {"rootPath": ["ROOT_ID"], "excluded": others}}
