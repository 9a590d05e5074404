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
    parts = [
        "# Tables and macros",
        "<!-- Written from the catalog by `make docs`. -->",
        "Each table is a view in SQL, and the file `<Table>.parquet` in the tables folder. Those "
        "built by `load` are kept with the [played hands](store.md) instead. "
        "`pokertables tables` gives the row counts.",
        _grid(
            ["Table", "One row is", "Built", "Decks"],
            ([f"[{t.name}](#{t.name.lower()})", t.grain, t.built, t.decks] for t in tables),
        ),
        "## Macros",
        _grid(
            ["Macro", "Gives"],
            ([f"`{m.signature}`", m.meaning] for m in sqlfiles.macros().values() if m.is_public),
        ),
    ]
    for table in tables:
        rows = (
            [
                f"`{c.name}`" + " (key)" * (c.name in table.key),
                c.type,
                table.references.get(c.name, ""),
                c.meaning,
            ]
            for c in table.columns
        )
        parts += [f"## {table.name}", _grid(["Column", "Type", "Refers to", "Meaning"], rows)]
    return "\n\n".join(parts) + "\n"
