"""The files under sql/, and what each of them needs."""

import re
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

PACKAGE = Path(__file__).resolve().parents[1]
# A wheel carries its own copy; a checkout's is read in place, so that edits take effect.
_CHECKOUT = PACKAGE.parents[1]
ROOT = _CHECKOUT / "sql" if PACKAGE.parent.name == "pipeline" else PACKAGE / "_sql"

_COMMENT_OR_TEXT = re.compile(r"--[^\n]*|/\*.*?\*/|'[^']*'", re.DOTALL)
_WORD = re.compile(rf"{_COMMENT_OR_TEXT.pattern}|\w+|\S", re.DOTALL)
_MACRO = re.compile(r"((?:^--[^\n]*\n)*)^(create macro (\w+).*?);$", re.DOTALL | re.MULTILINE)


@cache
def read(relative: str) -> str:
    return (ROOT / relative).read_text(encoding="utf-8")


@cache
def listing(folder: str) -> list[str]:
    return sorted(path.relative_to(ROOT).as_posix() for path in (ROOT / folder).rglob("*.sql"))


@cache
def bare(sql: str) -> str:
    """Without comments or layout.

    >>> bare("select  '--  ', -- Why.\\n 1")
    "select '--  ' , 1"
    """
    return " ".join(word for word in _WORD.findall(sql) if not word.startswith(("--", "/*")))


def calls(sql: str) -> set[str]:
    """The functions that some SQL calls, in lower case."""
    return set(re.findall(r'(\w+)"?\s*\(', _COMMENT_OR_TEXT.sub(" ", sql).lower()))


def relations(sql: str) -> set[str]:
    """The names that some of our own SQL selects from."""
    return set(re.findall(r"\b(?:from|join)\s+(?:main\.)?(\w+)", _COMMENT_OR_TEXT.sub(" ", sql)))


@dataclass(frozen=True)
class Macro:
    name: str
    statement: str
    meaning: str = ""
    is_public: bool = False

    @property
    def signature(self) -> str:
        """Each of its overloads, as a user would call it."""
        overloads = re.findall(
            r"^(?:create macro \w+)?(\(.*?\))\s+as\b", self.statement, re.MULTILINE
        )
        return ", ".join(self.name + parameters for parameters in overloads)


@cache
def macros() -> dict[str, Macro]:
    """Users call those under macros/public/ whose names have no leading underscore."""
    found: dict[str, Macro] = {}
    for path in listing("macros"):
        for comment, statement, name in _MACRO.findall(read(path)):
            if first := found.get(name):  # An overload. DuckDB takes them all in one statement.
                overload = statement.removeprefix(f"create macro {name}")
                found[name] = replace(first, statement=f"{first.statement},\n{overload}")
            else:
                is_public = path.startswith("macros/public/") and not name.startswith("_")
                meaning = " ".join(comment.replace("--", " ").split())
                found[name] = Macro(name, statement, meaning, is_public)
    return found
