"""The files under sql/, and what each of them needs."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries its own copy; a checkout's is read in place, so that edits take effect.
ROOT = PACKAGE / "_sql" if (PACKAGE / "_sql").is_dir() else PACKAGE.parents[1] / "sql"

_COMMENT_OR_TEXT = re.compile(r"--[^\n]*|/\*.*?\*/|'[^']*'", re.DOTALL)
_MACRO = re.compile(
    r"((?:^--[^\n]*\n)*)^create macro (\w+)(\(.*?\))\s+as\s+(.*?);$", re.DOTALL | re.MULTILINE
)
_RELATION = r"\b(?P<clause>from|join)\s+(?:main\.)?(?P<table>\w+)\b(?!\()"
_NAME = re.compile(rf"{_COMMENT_OR_TEXT.pattern}|{_RELATION}|\b(?P<function>\w+)(?=\()", re.DOTALL)


@cache
def read(relative: str) -> str:
    return (ROOT / relative).read_text(encoding="utf-8")


@cache
def listing(folder: str) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / folder).rglob("*.sql"))


def calls(sql: str) -> set[str]:
    """The functions that some SQL calls, in lower case."""
    return set(re.findall(r'(\w+)"?\s*\(', _COMMENT_OR_TEXT.sub(" ", sql).lower()))


@cache
def relations(sql: str) -> set[str]:
    """The names that some of our own SQL selects from."""
    return {table for _, table in re.findall(_RELATION, _COMMENT_OR_TEXT.sub(" ", sql))}


def rewritten(sql: str, tables: Mapping[str, str], functions: Mapping[str, str]) -> str:
    """Our own SQL, with other text in place of these tables and functions.

    >>> rewritten("select f(x), 'f(x)' from main.Five", {"Five": "a.Five"}, {"f": "a.f"})
    "select a.f(x), 'f(x)' from a.Five"
    """

    def swap(found: re.Match[str]) -> str:
        if found["table"] in tables:
            return f"{found['clause']} {tables[found['table']]}"
        return functions.get(found["function"], found[0])

    return _NAME.sub(swap, sql)


@dataclass(frozen=True)
class Macro:
    name: str
    overloads: Mapping[str, str]
    """The body for each list of parameters."""
    meaning: str = ""
    is_public: bool = False

    @property
    def body(self) -> str:
        """Of all its overloads."""
        return "\n".join(self.overloads.values())

    @property
    def is_table(self) -> bool:
        return self.body.split(maxsplit=1)[0] == "table"

    @property
    def is_lookup(self) -> bool:
        """Whether it is a query for a constant: one that users' macros hold by its value."""
        return self.overloads.get("()", "").startswith("(") and "select" in self.body

    @property
    def statement(self) -> str:
        """DuckDB takes all the overloads at once."""
        overloads = (f"{parameters} as {body}" for parameters, body in self.overloads.items())
        return f"create or replace macro {self.name}" + ",\n".join(overloads)

    def with_bodies(self, change: Callable[[str], str]) -> "Macro":
        return replace(self, overloads={key: change(body) for key, body in self.overloads.items()})


@cache
def macros() -> dict[str, Macro]:
    """Users call those under macros/public/ whose names have no leading underscore."""
    found: dict[str, Macro] = {}
    for path in listing("macros"):
        for comment, name, parameters, body in _MACRO.findall(read(path)):
            is_public = path.startswith("macros/public/") and not name.startswith("_")
            meaning = " ".join(comment.replace("--", " ").split())
            first = found.get(name, Macro(name, {}, meaning, is_public))
            found[name] = replace(first, overloads={**first.overloads, parameters: body})
    return found
