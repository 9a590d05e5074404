"""The macros that some SQL needs: those in sql/macros/, and facts from Python as constants."""

from collections.abc import Iterable
from functools import cache

from pokertables.cards import spellings
from pokertables.cards.card import NAMES
from pokertables.cards.deck import Deck
from pokertables.kernels.heads_up import SUIT_ORDERS
from pokertables.warehouse import sqlfiles
from pokertables.warehouse.sqlfiles import Macro


def literal(value: object) -> str:
    """A value as SQL, for the statements that take no parameters.

    >>> literal(["Zoë's", 7])
    "['Zoë''s', 7]"
    """
    if isinstance(value, int):
        return str(value)
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(literal, value))}]"
    return "'" + str(value).replace("'", "''") + "'"


@cache
def _all_macros(deck: Deck) -> dict[str, Macro]:
    constants = {
        "_deck_count": deck.decks,
        "_deck_size": deck.size,
        "_lowest_rank": deck.lowest_rank,
        "_wild_count": deck.wild_count,
        "_wild_rank": deck.wild or 0,
        "_joker_count": deck.jokers,
        "_most_cards": max(deck.hand_sizes),
        "_foreign_bits": sum(1 << face for face, copies in enumerate(deck.copies) if not copies),
        "_suit_orders": SUIT_ORDERS,
        "_card_names": " ".join(NAMES),
        "_token_pattern": spellings.TOKEN,
        "_class_pattern": spellings.CLASS,
        "_rank_first_pattern": f"^{spellings.RANK_FIRST}$",
        "_suit_first_pattern": f"^{spellings.SUIT_FIRST}$",
    }
    for name, meanings in [
        ("rank", spellings.RANK_SPELLINGS),
        ("suit", spellings.SUIT_SPELLINGS),
        ("word", spellings.WHOLE_WORDS),
    ]:
        constants[f"_{name}_spellings"] = list(meanings)
        constants[f"_{name}_meanings"] = list(meanings.values())
    return sqlfiles.macros() | {
        name: Macro(name, f"create macro {name}() as {literal(value)}")
        for name, value in constants.items()
    }


@cache
def _callees(name: str, deck: Deck) -> list[str]:
    known = _all_macros(deck)
    return sorted(sqlfiles.calls(known[name].statement) & known.keys() - {name})


def with_callees(names: Iterable[str], deck: Deck) -> list[Macro]:
    """The macros among `names` and all that they call, in an order in which they can be created."""
    known = _all_macros(deck)
    ordered: dict[str, Macro] = {}

    def visit(name: str) -> None:
        if name not in ordered:
            for callee in _callees(name, deck):
                visit(callee)
            ordered[name] = known[name]

    for name in sorted(known.keys() & set(names)):
        visit(name)
    return list(ordered.values())


def needed_by(sql: str, deck: Deck) -> list[Macro]:
    return with_callees(sqlfiles.calls(sql), deck)


def public() -> list[str]:
    return [name for name, macro in sqlfiles.macros().items() if macro.is_public]


@cache
def relations_of(name: str, deck: Deck) -> set[str]:
    """Every name that a macro selects from, itself or through another."""
    return {r for macro in with_callees([name], deck) for r in sqlfiles.relations(macro.statement)}
