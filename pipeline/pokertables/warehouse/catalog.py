"""Moved to models/catalog.py."""

from pokertables.models.catalog import TABLES, defaults, find, find_all, tables_of
from pokertables.warehouse.runner import MOST_ROWS

__all__ = ["MOST_ROWS", "TABLES", "defaults", "find", "find_all", "tables_of"]
