"""The report's pages. Each is right with nothing selected, and needs only its own measures."""

from collections.abc import Iterator

from pokertables.exports.bundle import Bundle
from pokertables.exports.powerbi.measures import MEASURES
from pokertables.exports.powerbi.schemas import Json, document

_DEFINITION = "item/report/definition"
_BEST_FIRST = {"Hands.Hand", "HoleCards.Class", "Cards.Card"}
_HOMES = {measure.name: measure.tables for measure in MEASURES}

Box = tuple[int, int, int, int]
"""Left, top, width and height, on a page of 1280 by 720."""


def _field(name: str) -> Json:
    """A measure by its name, or a column as Table.Column."""
    table, _, member = name.rpartition(".")
    source = {"SourceRef": {"Entity": table or _HOMES[name][0]}}
    return {"Column" if table else "Measure": {"Expression": source, "Property": member}}


def _projection(name: str) -> Json:
    reference = name if "." in name else f"{_HOMES[name][0]}.{name}"
    return {"field": _field(name), "queryRef": reference, "nativeQueryRef": name.rpartition(".")[2]}


def _setting(**literals: str) -> list[Json]:
    return [{"properties": {k: {"expr": {"Literal": {"Value": v}}} for k, v in literals.items()}}]


def _visual(
    kind: str, title: str, box: Box, objects: Json | None = None, **roles: list[str]
) -> Json:
    query: Json = {
        "queryState": {
            role: {"projections": list(map(_projection, names))} for role, names in roles.items()
        }
    }
    for name in _BEST_FIRST & {name for names in roles.values() for name in names}:
        query["sortDefinition"] = {"sort": [{"field": _field(name), "direction": "Descending"}]}
    return {
        "position": dict(zip(("x", "y", "width", "height"), box, strict=True)),
        "visual": {
            "visualType": kind,
            "query": query,
            "objects": objects or {},
            "visualContainerObjects": {"title": _setting(show="true", text=f"'{title}'")},
        },
    }


def _bars(title: str, box: Box, *measures: str) -> Json:
    labels = {"labels": _setting(show="true")}
    return _visual(
        "clusteredBarChart", title, box, labels, Category=["Hands.Hand"], Y=list(measures)
    )


def _table(title: str, box: Box, *measures: str) -> Json:
    return _visual("tableEx", title, box, Values=["Hands.Hand", *measures])


def _slicer(title: str, box: Box, column: str) -> Json:
    """Tiles, of which a plain click picks several."""
    objects = {
        "data": _setting(mode="'Basic'"),
        "general": _setting(orientation="1D"),
        "selection": _setting(singleSelect="false"),
    }
    return _visual("slicer", title, box, objects, Values=[column])


def _pages(bundle: Bundle) -> Iterator[tuple[str, list[Json]]]:
    sizes = [table for table in ("Five", "Seven") if bundle.holds(table)]
    shares = [f"Share of {table} Card Hands" for table in sizes]
    counts = [f"Sum {table} Equiv" for table in sizes]
    yield (
        "Hand frequencies",
        [
            _bars("Share of all hands", (20, 20, 620, 680), *shares),
            _table("How often each hand is dealt", (660, 20, 600, 680), *counts, *shares),
        ],
    )
    if bundle.holds(*_HOMES["Chance by the River"]):
        yield (
            "Hole cards",
            [
                _slicer("Pick hole cards", (20, 20, 620, 680), "HoleCards.Class"),
                _visual(
                    "card",
                    "Equity against a random hand",
                    (660, 20, 600, 120),
                    Values=["Equity Against Random"],
                ),
                _bars("The hand by the river", (660, 160, 600, 540), "Chance by the River"),
            ],
        )
    if bundle.holds(*_HOMES["Chance With Picked Cards"]):
        yield (
            "Five-card slicer",
            [
                _slicer("Pick up to five cards", (20, 20, 1240, 260), "Cards.Card"),
                _bars(
                    "What five cards can become", (20, 300, 620, 400), "Chance With Picked Cards"
                ),
                _table(
                    "Hands that hold every picked card",
                    (660, 300, 600, 400),
                    "Hands With Picked Cards",
                    "Chance With Picked Cards",
                ),
            ],
        )


def files(bundle: Bundle) -> dict[str, Json]:
    parts, order = {}, []
    for title, visuals in _pages(bundle):
        page = "".join(filter(str.isalpha, title.title()))
        order.append(page)
        parts[f"pages/{page}/page.json"] = document(
            f"{_DEFINITION}/page/2.0.0",
            name=page,
            displayName=title,
            displayOption="FitToPage",
            width=1280,
            height=720,
        )
        for number, visual in enumerate(visuals, 1):
            parts[f"pages/{page}/visuals/{page}{number}/visual.json"] = document(
                f"{_DEFINITION}/visualContainer/2.4.0", name=f"{page}{number}", **visual
            )
    return parts | {
        "version.json": document(f"{_DEFINITION}/versionMetadata/1.0.0", version="2.0.0"),
        "report.json": document(f"{_DEFINITION}/report/3.0.0", themeCollection={}),
        "pages/pages.json": document(
            f"{_DEFINITION}/pagesMetadata/1.0.0", pageOrder=order, activePageName=order[0]
        ),
    }
