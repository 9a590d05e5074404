"""The macros that some SQL needs: those in sql/macros/, and facts from Python as constants."""

from collections.abc import Iterable
from dataclasses import replace
from functools import cache

from pokertables.cards.deck import Deck
from pokertables.warehouse import sqlfiles
from pokertables.warehouse.sqlfiles import Macro


def literal(value: object) -> str:
    """A value as SQL, for the statements that take no parameters.

    >>> literal(["Zoë's", 7])
    "['Zoë''s', 7]"
    """
    if isinstance(value, int):
        return str(value)
    if isinstance(value, dict):
        return f"{{{', '.join(f'{literal(key)}: {literal(v)}' for key, v in value.items())}}}"
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    return "'" + str(value).replace("'", "''") + "'"


@cache
def _all_macros(deck: Deck) -> dict[str, Macro]:
    from pokertables.warehouse.constants import constants  # It imports Polars and NumPy.

    written = sqlfiles.macros()
    way = "_strength_by_join" if deck.has_wilds or deck.decks > 1 else "_strength_by_slot"
    facts = {name: Macro(name, {"()": literal(value)}) for name, value in constants(deck).items()}
    return written | facts | {"_strength": replace(written[way], name="_strength")}


@cache
def callees(name: str, deck: Deck) -> list[str]:
    known = _all_macros(deck)
    return sorted(sqlfiles.calls(known[name].body) & known.keys() - {name})


def with_callees(names: Iterable[str], deck: Deck) -> list[Macro]:
    """The macros among `names` and all that they call, in an order in which they can be created."""
    known = _all_macros(deck)
    ordered: dict[str, Macro] = {}

    def visit(name: str) -> None:
        if name not in ordered:
            for callee in callees(name, deck):
                visit(callee)
            ordered[name] = known[name]

    for name in sorted(known.keys() & set(names)):
        visit(name)
    return list(ordered.values())


def public() -> list[str]:
    return [name for name, macro in sqlfiles.macros().items() if macro.is_public]


def relations_of(names: Iterable[str], deck: Deck) -> set[str]:
    """Every name that these macros select from, themselves or through others."""
    return {name for macro in with_callees(names, deck) for name in sqlfiles.relations(macro.body)}
