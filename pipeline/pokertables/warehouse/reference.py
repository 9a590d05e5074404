"""The catalog for people: the data dictionary, and docs/tables.md (`make docs` writes it)."""

from collections.abc import Collection, Iterable

import polars as pl

from pokertables.warehouse import sqlfiles
from pokertables.warehouse.table import Table


def dictionary(tables: Iterable[Table]) -> pl.DataFrame:
    """One row a column."""
    rows = [
        (t.name, c.name, c.type, c.name in t.key, t.references.get(c.name), c.meaning, t.grain)
        for t in tables
        for c in t.columns
    ]
    names = ["TableName", "ColumnName", "Type", "IsKey", "RefersTo", "Meaning", "OneRowIs"]
    return pl.DataFrame(rows, dict.fromkeys(names, pl.String) | {"IsKey": pl.Boolean}, orient="row")


def _grid(header: list[str], rows: Iterable[Iterable[str]]) -> str:
    lines = [header, ["---"] * len(header), *rows]
    cells = ([cell.replace("|", "\\|").replace("*", "\\*") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |" for line in cells)


def markdown(tables: Collection[Table]) -> str:
    listed = ([f"[{t.name}](#{t.name.lower()})", t.grain, t.built, t.decks] for t in tables)
    public = (macro for macro in sqlfiles.macros().values() if macro.is_public)
    macros = ([f"`{', '.join(m.name + each for each in m.overloads)}`", m.meaning] for m in public)
    parts = [
        "# Tables and macros",
        "<!-- Written from the catalog by `make docs`. -->",
        "Each table is a view in SQL, and the file `<Table>.parquet` in the tables folder. Those "
        "built by `load` are kept with the [played hands](store.md) instead. "
        "`pokertables tables` gives the row counts.",
        _grid(["Table", "One row is", "Built", "Decks"], listed),
        "## Macros",
        _grid(["Macro", "Gives"], macros),
    ]
    for table in tables:
        rows = (
            [f"`{name}`" + " (key)" * is_key, type_, refers_to or "", meaning]
            for _, name, type_, is_key, refers_to, meaning, _ in dictionary([table]).rows()
        )
        parts += [f"## {table.name}", _grid(["Column", "Type", "Refers to", "Meaning"], rows)]
    return "\n\n".join(parts) + "\n"
