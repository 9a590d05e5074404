"""The kinds of visual that the report uses, as PBIR. A field is a measure or a Table.Column."""

from typing import Any

from pokertables.exports.figures import Figure
from pokertables.exports.powerbi.measures import MEASURES

_HOMES = {measure.name: measure.tables[0] for measure in MEASURES}
_SORTED = dict.fromkeys(("Hand", "Class", "Card", "Label", "HighRank"), "Descending")
_SORTED |= dict.fromkeys(("Position", "Street", "Stake", "ChartTime"), "Ascending")
_SHADES = {"min": "#E8A87C", "mid": "#FFFFFF", "max": "#5FB38A"}
_ALIAS = "t"
"""By which a filter names its table."""
_IN_FULL = 1
"""Of the display units. By default, 1614 may print as 1.61K."""

Json = dict[str, Any]
Box = tuple[int, int, int, int]
"""Left, top, width and height, on a page that is 1280 wide."""


def bars(title: str, box: Box, category: str, *measures: str) -> Json:
    objects = {"labels": [_setting(show=True, labelDisplayUnits=_IN_FULL)]}
    return _chart("clusteredBarChart", title, box, objects, Category=[category], Y=list(measures))


def lines(title: str, box: Box, time: str, *measures: str) -> Json:
    objects = {"categoryAxis": [_setting(axisType="Scalar")]}
    return _chart("lineChart", title, box, objects, Category=[time], Y=list(measures))


def matrix(title: str, box: Box, rows: str, *measures: str, totals: bool = True) -> Json:
    objects = {"subTotals": [_setting(rowSubtotals=totals)]}
    return _chart("pivotTable", title, box, objects, Rows=[rows], Values=list(measures))


def sheet(title: str, box: Box, rows: list[str], figures: list[Figure]) -> Json:
    """A matrix with short headings, and every level of its rows open."""
    placed = _chart("pivotTable", title, box, {}, Rows=rows, Values=[f.name for f in figures])
    roles = placed["visual"]["query"]["queryState"]
    for shown, figure in zip(roles["Values"]["projections"], figures, strict=True):
        shown["displayName"] = figure.caption or figure.name
    for level in roles["Rows"]["projections"]:
        level["active"] = True
    return placed


def heat_map(
    title: str,
    box: Box,
    rows: str,
    columns: str,
    measure: str,
    *,
    scale: tuple[float, float, float],
) -> Json:
    """`scale` gives the values that are red, white and green."""
    stops = {
        name: {"color": _literal(shade), "value": _literal(value)}
        for (name, shade), value in zip(_SHADES.items(), scale, strict=True)
    }
    rule = {"Input": _field(measure), "FillRule": {"linearGradient3": stops}}
    shading = {
        "properties": {"backColor": {"solid": {"color": {"expr": {"FillRule": rule}}}}},
        "selector": {
            "data": [{"dataViewWildcard": {"matchingOption": 1}}],
            "metadata": _reference(measure),
        },
    }
    objects = {
        "subTotals": [_setting(rowSubtotals=False, columnSubtotals=False)],
        "values": [_setting(fontSize=9), shading],
    }
    roles = {"Rows": [rows], "Columns": [columns], "Values": [measure]}
    return _chart("pivotTable", title, box, objects, **roles) | _without_blanks(rows)


def card(title: str, box: Box, *measures: str) -> Json:
    """It needs a height of 108, or of 129 with a title."""
    every = {"selector": {"id": "default"}}
    objects = {
        "value": [_setting(fontSize=16, labelDisplayUnits=_IN_FULL) | every],
        "label": [_setting(show=len(measures) > 1) | every],
    }
    return _chart("cardVisual", title, box, objects, Data=list(measures))


def slicer(title: str, box: Box, column: str) -> Json:
    """Tiles, of which a plain click picks several. They wrap only if it is responsive."""
    objects = {
        "data": [_setting(mode="Basic")],
        "general": [_setting(orientation=1, responsive=True)],
        "selection": [_setting(singleSelect=False)],
    }
    return _slicer(title, box, column, objects)


def dropdown(title: str, box: Box, column: str, picked: list[str] | None = None) -> Json:
    """A list to search and pick from: several, unless it opens on what is `picked`.

    It can be cleared, since slicers narrow each other, and two that could not would lock.
    """
    objects = {
        "data": [_setting(mode="Dropdown")],
        "general": [_setting(selfFilterEnabled=True)],
        "selection": [_setting(singleSelect=picked is not None)],
    }
    if picked:
        among = {
            "Expressions": [_field(column, _ALIAS)],
            "Values": [[_literal(each)] for each in picked],
        }
        objects["general"][0]["properties"]["filter"] = {"filter": _where(column, {"In": among})}
    return _slicer(title, box, column, objects)


def date_range(title: str, box: Box, column: str) -> Json:
    objects = {"data": [_setting(mode="Between")], "slider": [_setting(show=False)]}
    return _slicer(title, box, column, objects)


def _slicer(title: str, box: Box, column: str, objects: Json) -> Json:
    objects = objects | {"header": [_setting(show=False)]}
    placed = _chart("slicer", title, box, objects, Values=[column]) | _without_blanks(column)
    if column.startswith("Played"):  # It keeps its picks from page to page.
        placed["visual"]["syncGroup"] = {"groupName": column, "filterChanges": True}
    return placed


def _without_blanks(column: str) -> Json:
    """A played hand with no flop, or with unknown cards, adds a blank row to what it refers to."""
    is_blank = {
        "ComparisonKind": 0,
        "Left": _field(column, _ALIAS),
        "Right": {"Literal": {"Value": "null"}},
    }
    condition = _where(column, {"Not": {"Expression": {"Comparison": is_blank}}})
    return {
        "filterConfig": {
            "filters": [{"field": _field(column), "type": "Advanced", "filter": condition}]
        }
    }


def _where(column: str, condition: Json) -> Json:
    source = {"Name": _ALIAS, "Entity": column.partition(".")[0], "Type": 0}
    return {"Version": 2, "From": [source], "Where": [{"Condition": condition}]}


def heading(text: str, box: Box) -> Json:
    return _text(text, box, fontSize="18pt", fontFamily="Segoe UI Semibold", color="#1F6F4A")


def note(text: str, box: Box) -> Json:
    return _text(text, box, fontSize="11pt", color="#55625B")


def _text(text: str, box: Box, **style: str) -> Json:
    paragraphs = [{"textRuns": [{"value": text, "textStyle": style}]}]
    return _placed(
        "textbox", box, objects={"general": [{"properties": {"paragraphs": paragraphs}}]}
    )


def _chart(kind: str, title: str, box: Box, objects: Json, **roles: list[str]) -> Json:
    query: Json = {
        "queryState": {
            role: {"projections": list(map(_projection, names))} for role, names in roles.items()
        }
    }
    [first, *_], *_ = roles.values()
    if direction := _SORTED.get(first.rpartition(".")[2]):
        query["sortDefinition"] = {"sort": [{"field": _field(first), "direction": direction}]}
    frame = {"title": [_setting(show=bool(title), text=title)]}
    return _placed(kind, box, query=query, objects=objects, visualContainerObjects=frame)


def _placed(kind: str, box: Box, **parts: Json) -> Json:
    position = dict(zip(("x", "y", "width", "height"), box, strict=True))
    return {"position": position, "visual": {"visualType": kind, **parts}}


def _reference(name: str) -> str:
    return name if "." in name else f"{_HOMES[name]}.{name}"


def _field(name: str, alias: str = "") -> Json:
    table, member = _reference(name).split(".")
    source = {"SourceRef": {"Source": alias} if alias else {"Entity": table}}
    return {"Column" if "." in name else "Measure": {"Expression": source, "Property": member}}


def _projection(name: str) -> Json:
    member = name.rpartition(".")[2]
    return {"field": _field(name), "queryRef": _reference(name), "nativeQueryRef": member}


def _setting(**values: str | float) -> Json:
    return {"properties": {name: {"expr": _literal(value)} for name, value in values.items()}}


def _literal(value: str | float) -> Json:
    """
    >>> [_literal(value)["Literal"]["Value"] for value in ("Hold'em", True, 9)]
    ["'Hold''em'", 'true', '9D']
    """
    if isinstance(value, str):
        text = "'" + value.replace("'", "''") + "'"
    else:
        text = str(value).lower() if isinstance(value, bool) else f"{value:g}D"
    return {"Literal": {"Value": text}}
