"""Which tables filter which."""

from collections.abc import Iterable
from dataclasses import dataclass
from graphlib import TopologicalSorter

from pokertables.exports.powerbi.pickers import Picker
from pokertables.warehouse.table import Table


@dataclass(frozen=True)
class Relationship:
    many: Table
    column: str
    one: Table
    is_active: bool


def relationships(tables: Iterable[Table], pickers: Iterable[Picker] = ()) -> list[Relationship]:
    """Every reference. One that would give a filter a second way to reach a table is inactive.

    Of a table's references, the one that it declares first wins.
    """
    by_name = {table.name: table for table in tables}
    references = {
        table: {column: by_name[one] for column, one in table.references.items() if one in by_name}
        for table in by_name.values()
    }
    for picker in pickers:
        if picker.filters:
            name, column = picker.filters
            references[by_name[name]][column] = picker.table
    parents = {table: ones.values() for table, ones in references.items()}
    found, filtered_by = [], {}
    for many in TopologicalSorter(parents).static_order():
        filtered_by[many] = {many}
        for column, one in references.get(many, {}).items():
            if is_active := filtered_by[many].isdisjoint(filtered_by[one]):
                filtered_by[many] |= filtered_by[one]
            found.append(Relationship(many, column, one, is_active))
    return found
