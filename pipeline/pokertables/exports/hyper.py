"""The hyper export: a Tableau extract."""

import importlib.util
from pathlib import Path

from pokertables.errors import PokerError
from pokertables.exports.bundle import Bundle
from pokertables.exports.folders import write_parquet_tables

_SETTINGS = {"log_config": "", "memory_limit": "900m"}


def check_installed() -> None:
    if importlib.util.find_spec("tableauhyperapi") is None:
        raise PokerError(
            "the hyper export needs the optional extra tableau: "
            'run pip install ".[tableau]" in the checkout, or pip install tableauhyperapi'
        )


def write(bundle: Bundle, path: Path) -> None:
    import tableauhyperapi as hyper

    staged = path.parent / "tables"
    write_parquet_tables(bundle, staged)
    for name, frame in (("Export", bundle.about), ("Dictionary", bundle.dictionary)):
        frame.write_parquet(staged / f"{name}.parquet", compression="snappy")
    schemas = {
        "Extract": [table.name for table in bundle.tables],
        "About": ["Export", "Dictionary"],
    }
    telemetry = hyper.Telemetry.DO_NOT_SEND_USAGE_DATA_TO_TABLEAU
    with (
        hyper.HyperProcess(telemetry, parameters=_SETTINGS) as process,
        hyper.Connection(process.endpoint, path, hyper.CreateMode.CREATE) as connection,
    ):
        for schema, names in schemas.items():
            connection.catalog.create_schema(schema)
            for name in names:
                bundle.task.update(bundle.task.done, f"Loading {name} into Hyper")
                file = hyper.escape_string_literal(str(staged / f"{name}.parquet"))
                connection.execute_command(
                    f"create table {hyper.TableName(schema, name)} "
                    f"as select * from external({file})"
                )
