"""The hyper export: a Tableau extract."""

import importlib.util
from itertools import chain, islice
from pathlib import Path

from pokertables.errors import PokerError, as_os_error
from pokertables.exports import parquet
from pokertables.exports.bundle import Bundle
from pokertables.exports.target import COMPACT, Target

_SETTINGS = {"log_config": "", "memory_limit": "900m"}
_BATCHES_A_PART = 32


def _check_installed() -> None:
    if importlib.util.find_spec("tableauhyperapi") is None:
        raise PokerError(
            "the hyper export needs the optional extra tableau: "
            'run pip install ".[tableau]" in the checkout, or pip install tableauhyperapi'
        )


def write(bundle: Bundle, path: Path) -> None:
    with bundle.under_a_plain_name(path) as file:
        part = file.with_name("part.parquet")
        for table in bundle.each_table():
            batches = bundle.batches(table)
            for number, first in enumerate(batches):
                rows = chain([first], islice(batches, _BATCHES_A_PART - 1))
                parquet.write_plain(table, rows, part, bundle.folder.deck)
                _load(part, file, "Extract", table.name, is_first=number == 0)
        for name, frame in (("Export", bundle.about), ("Dictionary", bundle.dictionary)):
            frame.write_parquet(part, compression="snappy")
            _load(part, file, "About", name, is_first=True)


def _load(part: Path, path: Path, schema: str, name: str, *, is_first: bool) -> None:
    """Hyper keeps what it has written in memory, so each part gets a process of its own."""
    import tableauhyperapi as hyper

    telemetry = hyper.Telemetry.DO_NOT_SEND_USAGE_DATA_TO_TABLEAU
    table = hyper.TableName(schema, name)
    into = f"create table {table} as" if is_first else f"insert into {table}"
    with (
        as_os_error(hyper.HyperException),
        hyper.HyperProcess(telemetry, parameters=_SETTINGS) as process,
        hyper.Connection(
            process.endpoint, path, hyper.CreateMode.CREATE_IF_NOT_EXISTS
        ) as connection,
    ):
        connection.catalog.create_schema_if_not_exists(schema)
        file = hyper.escape_string_literal(str(part))
        connection.execute_command(f"{into} select * from external({file})")


TARGET = Target(write, COMPACT, endings=(".hyper",), check_installed=_check_installed)
