"""A kind of export, as one record."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from pokertables.exports.bundle import Bundle
from pokertables.exports.defaults import Defaults
from pokertables.warehouse.table import Table

Writer = Callable[[Bundle, Path], None]


@dataclass(frozen=True)
class Target:
    write: Writer
    defaults: Defaults
    endings: tuple[str, ...] = ()
    """A single file's; none for a folder."""
    write_data: Writer | None = None
    """For a folder with a report in it: writes all but the report."""
    complete: Callable[[list[str]], list[str]] = list
    """Given the tables that a user names, all that the export must hold."""
    check_installed: Callable[[], None] = lambda: None
    check_length: Callable[[Table, int], None] = lambda table, rows: None
    """Refuses a table with too many rows."""
