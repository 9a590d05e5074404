"""The semantic model, as TMDL."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from textwrap import indent

from pokertables.exports.bundle import Bundle
from pokertables.exports.powerbi.measures import MEASURES, PERCENT, WHOLE
from pokertables.warehouse import catalog
from pokertables.warehouse.columns import Column
from pokertables.warehouse.table import Table

_TYPES = {"INTEGER": "int64", "BIGINT": "int64", "DOUBLE": "double", "VARCHAR": "string"}
_SORTED_BY = {"Hand": "HandOrder", "Card": "CardId", "Class": "Equity"}


@dataclass(frozen=True)
class Relationship:
    many: Table
    column: str
    one: Table
    is_active: bool


def relationships(tables: list[Table]) -> Iterator[Relationship]:
    """Every reference. One that would give two tables a second path between them is inactive.

    The catalog's order decides which, so that those which the measures need come first.
    """
    by_name = {table.name: table for table in tables}
    joined = {table: {table} for table in tables}
    for many in (table for table in catalog.TABLES.values() if table in joined):
        for column, name in many.references.items():
            if one := by_name.get(name):
                yield Relationship(many, column, one, is_active=one not in joined[many])
                group = joined[many] | joined[one]
                joined |= dict.fromkeys(group, group)


def files(bundle: Bundle, name: str, data: Path) -> dict[str, str]:
    links = list(relationships(bundle.tables))
    refs = "".join(f"ref table {table.name}\n" for table in bundle.tables)
    return {
        "database.tmdl": f"database {name}\n\tcompatibilityLevel: 1600\n",
        "model.tmdl": (
            f"/// Every poker hand as a table. Deck: {bundle.folder.deck.name}.\n"
            "model Model\n\tculture: en-US\n\tdefaultPowerBIDataSourceVersion: powerBI_V3\n"
            f"\tsourceQueryCulture: en-US\n\n{refs}"
        ),
        "expressions.tmdl": (
            "/// The folder that holds the parquet files.\n"
            f"expression DataFolder = {_m_text(str(data))} "
            'meta [IsParameterQuery=true, Type="Text", IsParameterQueryRequired=true]\n'
        ),
        "relationships.tmdl": "\n".join(map(_relationship, links)),
    } | {f"tables/{table.name}.tmdl": _table(table, bundle, links) for table in bundle.tables}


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


def _table(table: Table, bundle: Bundle, links: list[Relationship]) -> str:
    parts = [
        f"/// {measure.meaning}\nmeasure '{measure.name}' =\n"
        + indent(measure.dax, "\t\t")
        + f"\n\tformatString: {measure.format}\n"
        for measure in MEASURES
        if measure.tables[0] == table.name and bundle.holds(*measure.tables)
    ]
    # Hands and cards are picked from their own tables, which sort them and filter all the others.
    parents = [link.one for link in links if link.many is table and link.is_active]
    hidden = {"Hand"} if parents else set()
    hidden |= {name for parent in parents if parent.name == "Cards" for name in parent.schema}
    parts += [_column(column, table, column.name in hidden) for column in table.columns]
    source = f'Parquet.Document(File.Contents(DataFolder & "/{table.name}.parquet"))'
    parts.append(
        f"partition {table.name} = m\n\tmode: import\n\tsource =\n"
        f"\t\t\tlet\n\t\t\t    Source = {source}\n\t\t\tin\n\t\t\t    Source\n"
    )
    return f"/// {table.grain}\ntable {table.name}\n\n" + indent("\n".join(parts), "\t")


def _column(column: Column, table: Table, hidden: bool) -> str:
    lines = [f"dataType: {_TYPES[column.type]}", *["isHidden"] * hidden]
    if column.style in ("percent", "count"):
        lines.append(f"formatString: {PERCENT if column.role == 'share' else WHOLE}")
    lines.append(f"summarizeBy: {'sum' if column.role == 'weight' else 'none'}")
    lines.append(f"sourceColumn: {column.name}")
    if table.key == (column.name,) and column.name in _SORTED_BY:
        lines.append(f"sortByColumn: {_SORTED_BY[column.name]}")
    return f"/// {column.meaning}\ncolumn {column.name}\n" + "".join(
        f"\t{line}\n" for line in lines
    )
