"""Audits: queries for the rows at fault. A table is published only when none returns any."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from pokertables.cards.deck import Deck
from pokertables.errors import PokerError
from pokertables.warehouse import engine, sqlfiles
from pokertables.warehouse.folder import scan
from pokertables.warehouse.table import Table


@dataclass(frozen=True)
class Audit:
    file: str
    views: Mapping[str, str] = field(default_factory=dict)
    """The queries behind the names that an audit for any table reads."""


def tables_read(table: Table, deck: Deck) -> list[Table]:
    """The other tables that this one's audits cannot do without."""
    return table.named_in("\n".join(map(sqlfiles.read, table.audit_files)), deck)


def audits_of(table: Table, files: Mapping[Table, Path]) -> Iterator[Audit]:
    """A reference is checked only if its table is among `files`: building one may be slow."""
    keys = {"audited": f"select {', '.join(table.key)} from {table.name}"}
    yield Audit("audits/has_rows.sql", keys)
    if table.is_numbered:
        place = table.key[0] if len(table.key) == 1 else f"5 * ({table.key[0]} - 1) + Position"
        places = f"select {place} as Place, file_row_number + 1 as RowNumber from "
        rows = engine.parquet_scan(files[table])
        yield Audit("audits/key_numbers_the_rows.sql", {"audited": places + rows})
    else:
        yield Audit("audits/unique_key.sql", keys)
    for column, name in table.references.items():
        if (parent := table.catalog[name]) not in files:
            continue
        yield Audit(
            "audits/no_orphan_numbers.sql" if parent.is_numbered else "audits/no_orphans.sql",
            {
                "audited": f"select {column} as Value from {table.name}",
                "parent": f"select {parent.key[0]} as Value from {name}",
            },
        )
    yield from map(Audit, table.audit_files)


def faults(connection: engine.Connection, audit: Audit, deck: Deck) -> list[dict[str, object]]:
    """The first few rows at fault."""
    query = sqlfiles.read(audit.file)
    for name, view in audit.views.items():
        connection.sql(view).create_view(name)
    engine.define_macros(connection, query, deck)
    result = connection.execute(query)
    names = [name for name, *_ in result.description]
    return [dict(zip(names, row, strict=True)) for row in result.fetchmany(3)]


def check(
    connection: engine.Connection, table: Table, files: Mapping[Table, Path], deck: Deck
) -> None:
    """Raise unless the table's file is right. The connection knows each of `files` as a view."""
    if (schema := scan(files[table]).collect_schema()) != table.schema:
        raise PokerError(f"{table.name} has the columns {schema}, not the catalog's {table.schema}")
    run(connection, table, audits_of(table, files), deck)


def run(connection: engine.Connection, table: Table, audits: Iterable[Audit], deck: Deck) -> None:
    """Raise at the first audit that finds rows at fault."""
    for audit in audits:
        if rows := faults(connection, audit, deck):
            raise PokerError(
                f"{table.name} failed the audit {Path(audit.file).stem.split('.')[-1]}, so "
                f"nothing was published. Rows at fault: {rows}"
            )
