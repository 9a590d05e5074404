"""The semantic model, as TMDL."""

from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from textwrap import indent

from pokertables.cards.deck import Deck
from pokertables.exports.powerbi import pickers
from pokertables.exports.powerbi.measures import MONEY, PERCENT, WHOLE, Measure
from pokertables.warehouse.table import Column, Table

NAME = "Poker"
_TYPES = {
    "INTEGER": "int64",
    "BIGINT": "int64",
    "DOUBLE": "double",
    "DECIMAL(18, 2)": "decimal",
    "TIMESTAMP": "dateTime",
    "VARCHAR": "string",
    "BOOLEAN": "boolean",
}
_FORMATS = {
    "percent": PERCENT,
    "count": WHOLE,
    "DECIMAL(18, 2)": MONEY,
    "TIMESTAMP": "yyyy-mm-dd hh:nn",
}
"""By a column's style, or else its type."""
_KEYS_SORTED_BY = {
    "Hand": "HandOrder",
    "Card": "CardId",
    "Class": "Equity",
    "Player": "PlayerOrder",
    "Label": "LabelOrder",
}
_COLUMNS_SORTED_BY = {"RowRank": "GridRow", "ColumnRank": "GridColumn"} | {
    column: f"{column}Order" for column in ("Position", "Street")
}
_WITH_THEIR_PARENTS_HAND = ("Five_Full", "Seven_Full", "UniqueHands")
"""Not SevenM or FiveFits, where a row's Hand is its own and Hands filters by its parent's."""


@dataclass(frozen=True)
class Relationship:
    many: Table
    column: str
    one: Table
    is_active: bool


def relationships(tables: Iterable[Table]) -> list[Relationship]:
    """Every reference. One that would give a filter a second way to reach a table is inactive.

    Of a table's references, the one that it declares first wins.
    """
    by_name, references = {table.name: table for table in tables}, {}
    for name, table in by_name.items():
        named = {**table.references, **pickers.REFERENCES.get(name, {})}
        references[table] = {
            column: by_name[one] for column, one in named.items() if one in by_name
        }
    parents = {table: ones.values() for table, ones in references.items()}
    found, filtered_by = [], {}
    for many in TopologicalSorter(parents).static_order():
        filtered_by[many] = {many}
        for column, one in references[many].items():
            if is_active := filtered_by[many].isdisjoint(filtered_by[one]):
                filtered_by[many] |= filtered_by[one]
            found.append(Relationship(many, column, one, is_active))
    return found


def files(tables: list[Table], measures: list[Measure], deck: Deck, data: Path) -> dict[str, str]:
    links = relationships(tables)
    refs = "".join(f"ref table {table.name}\n" for table in tables)
    return {
        "database.tmdl": f"database {NAME}\n\tcompatibilityLevel: 1600\n",
        "model.tmdl": (
            f"/// Every poker hand as a table. Deck: {deck.name}.\n"
            "model Model\n\tculture: en-US\n\tdefaultPowerBIDataSourceVersion: powerBI_V3\n"
            f"\tsourceQueryCulture: en-US\n\n{refs}"
        ),
        "expressions.tmdl": (
            "/// The folder that holds the parquet files.\n"
            f"expression DataFolder = {_m_text(str(data))} "
            'meta [IsParameterQuery=true, Type="Text", IsParameterQueryRequired=true]\n'
        ),
        "relationships.tmdl": "\n".join(map(_relationship, links)),
    } | {f"tables/{table.name}.tmdl": _table(table, measures, links) for table in tables}


def reads_from(project: Path, data: Path) -> bool:
    """Whether the project's model, which the user may have edited, names this data folder."""
    texts = (path.read_text("utf-8", "replace") for path in project.rglob("*.tmdl"))
    return any(_m_text(str(data)) in text for text in texts)


def _m_text(text: str) -> str:
    """
    >>> print(_m_text('say "#(hi)"'))
    "say ""#(#)(hi)\"\"\"
    """
    escaped = text.replace("#(", "#(#)(").replace('"', '""')
    return '"' + "".join(c if c.isprintable() else f"#({ord(c):08X})" for c in escaped) + '"'


def _relationship(link: Relationship) -> str:
    return (
        f"relationship {link.many.name}_{link.column}\n"
        + "\tisActive: false\n" * (not link.is_active)
        + f"\tfromColumn: {link.many.name}.{link.column}\n"
        + f"\ttoColumn: {link.one.name}.{link.one.key[0]}\n"
    )


def _table(table: Table, measures: list[Measure], links: list[Relationship]) -> str:
    hidden = _hidden(table, links)
    source = f'Parquet.Document(File.Contents(DataFolder & "/{table.name}.parquet"))'
    parts = [
        *(_measure(measure) for measure in measures if measure.tables[0] == table.name),
        *(_column(column, table, column.name in hidden) for column in table.columns),
        f"partition {table.name} = m\n\tmode: import\n\tsource =\n"
        f"\t\t\tlet\n\t\t\t    Source = {source}\n\t\t\tin\n\t\t\t    Source\n",
    ]
    return f"/// {table.grain}\ntable {table.name}\n\n" + indent("\n".join(parts), "\t")


def _hidden(table: Table, links: list[Relationship]) -> set[str]:
    """What is better picked from another table, which sorts it and which the measures know."""
    hidden = {"Hand"} if table.name in _WITH_THEIR_PARENTS_HAND else set()
    if numbers := {"PlayerId", "SeatId"} & set(table.schema):
        hidden |= {*numbers, "Player"}  # Player would show Bob and bob as one.
    for link in links:
        if link.many is table and link.is_active and link.one.key[0] in _KEYS_SORTED_BY:
            hidden.add(link.column)
            if link.one.name == "Cards":
                hidden.update(link.one.schema)
    return hidden


def _measure(measure: Measure) -> str:
    return (
        f"/// {measure.meaning}\nmeasure '{measure.name}' =\n"
        + indent(f"{measure.dax}\n", "\t\t")
        + f"\tformatString: {measure.format}\n" * bool(measure.format)
    )


def _column(column: Column, table: Table, hidden: bool) -> str:
    lines = [f"dataType: {_TYPES[column.type]}", *["isHidden"] * hidden]
    if form := _FORMATS.get(column.style or column.type):
        lines.append(f"formatString: {form}")
    lines.append(f"summarizeBy: {'sum' if column.role == 'weight' else 'none'}")
    lines.append(f"sourceColumn: {column.name}")
    sorted_by = _KEYS_SORTED_BY if table.key == (column.name,) else _COLUMNS_SORTED_BY
    if (order := sorted_by.get(column.name, "")) in table.schema:
        lines.append(f"sortByColumn: {order}")
    return f"/// {column.meaning}\ncolumn {column.name}\n" + "".join(
        f"\t{line}\n" for line in lines
    )
