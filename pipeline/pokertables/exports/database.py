"""The duckdb export: one movable file of real tables, with their comments and macros."""

from pathlib import Path

from pokertables.database import definitions
from pokertables.exports.bundle import Bundle
from pokertables.exports.target import COMPACT, EXPANDED, Target
from pokertables.warehouse import engine, macros

# DuckDB 1.x, which Metabase's driver pins, cannot open the default format of 2.0. Older formats
# than this one store a macro's lambdas in a syntax that DuckDB 2 is about to drop.
_STORAGE_VERSION = "v1.3.0"


def write(bundle: Bundle, path: Path) -> None:
    usable = definitions.usable_macros(bundle.tables, bundle.folder)
    with (
        bundle.under_a_plain_name(path) as file,
        engine.bounded_connection(file.with_name("spill")) as connection,
    ):
        connection.execute(
            f"attach {macros.literal(file)} as exported (storage_version '{_STORAGE_VERSION}')"
        )
        connection.execute("use exported")
        for table in bundle.each_table():
            rows = engine.parquet_scan(bundle.files[table])
            connection.execute(f"create table {table.name} as select * from {rows}")
        engine.run(connection, (macro.statement for macro in usable))
        engine.run(connection, definitions.comments("table", bundle.tables, usable))
        connection.execute("create schema About")
        connection.from_arrow(bundle.about.to_arrow()).create("About.Export")
        connection.execute("checkpoint")


TARGET = Target(write, COMPACT, EXPANDED, with_macros=True, endings=(".duckdb", ".db", ".ddb"))
