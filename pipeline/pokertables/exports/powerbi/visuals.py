"""The kinds of visual that the report uses, as PBIR. A field is a measure or a Table.Column."""

from typing import Any

from pokertables.exports.powerbi.measures import MEASURES

_HOMES = {measure.name: measure.tables[0] for measure in MEASURES}
_BEST_FIRST = ("Hand", "Class", "Card", "Label", "HighRank")
_SHADES = {"min": "#E8A87C", "mid": "#FFFFFF", "max": "#5FB38A"}
_IN_FULL = 1
"""Of the display units. By default, 1614 may print as 1.61K."""

Json = dict[str, Any]
Box = tuple[int, int, int, int]
"""Left, top, width and height, on a page of 1280 by 720."""


def bars(title: str, box: Box, category: str, *measures: str) -> Json:
    objects = {"labels": [_setting(show=True, labelDisplayUnits=_IN_FULL)]}
    return _chart("clusteredBarChart", title, box, objects, Category=[category], Y=list(measures))


def matrix(title: str, box: Box, rows: str, *measures: str, totals: bool = True) -> Json:
    objects = {"subTotals": [_setting(rowSubtotals=totals)]}
    return _chart("pivotTable", title, box, objects, Rows=[rows], Values=list(measures))


def heat_map(title: str, box: Box, rows: str, columns: str, measure: str) -> Json:
    """Of a share, which is white at one half."""
    stops = {
        name: {"color": _literal(shade), "value": _literal(place / 2)}
        for place, (name, shade) in enumerate(_SHADES.items())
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
    return _chart(
        "pivotTable", title, box, objects, Rows=[rows], Columns=[columns], Values=[measure]
    )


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
        "header": [_setting(show=False)],
        "selection": [_setting(singleSelect=False)],
    }
    return _chart("slicer", title, box, objects, Values=[column])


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
    if first.rpartition(".")[2] in _BEST_FIRST:
        query["sortDefinition"] = {"sort": [{"field": _field(first), "direction": "Descending"}]}
    frame = {"title": [_setting(show=bool(title), text=title)]}
    return _placed(kind, box, query=query, objects=objects, visualContainerObjects=frame)


def _placed(kind: str, box: Box, **parts: Json) -> Json:
    position = dict(zip(("x", "y", "width", "height"), box, strict=True))
    return {"position": position, "visual": {"visualType": kind, **parts}}


def _reference(name: str) -> str:
    return name if "." in name else f"{_HOMES[name]}.{name}"


def _field(name: str) -> Json:
    table, member = _reference(name).split(".")
    source = {"Expression": {"SourceRef": {"Entity": table}}, "Property": member}
    return {"Column" if "." in name else "Measure": source}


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
