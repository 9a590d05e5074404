"""Find the names and files in a user's SQL, by DuckDB's own tokens. It may not use them all."""

import glob
import re
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

import duckdb

from pokertables.errors import user_path

RUN_TEXT = {"query", "query_table"}
_BEFORE_A_FILE = {"from", "join", "attach", "describe", "summarize"}
_READS_FILES = re.compile(r"read_\w+|\w+_scan")


class _Token(NamedTuple):
    text: str
    """As the user wrote it, less its quotes."""
    is_string: bool

    @property
    def word(self) -> str:
        return "" if self.is_string else self.text.lower()


def _tokens(sql: str) -> list[_Token]:
    encoded = sql.encode()  # DuckDB counts bytes.
    starts = [*duckdb.tokenize(sql), (len(encoded), None)]
    tokens = []
    for (start, kind), (end, _) in pairwise(starts):
        text = encoded[start:end].decode().strip()
        if (quote := text[:1]) in ("'", '"'):
            text = text[1:-1].replace(2 * quote, quote)
        if kind != duckdb.token_type.comment:
            tokens.append(_Token(text, kind == duckdb.token_type.string_const))
    return tokens


def _with_inner_sql(sql: str) -> list[_Token]:
    """Split SQL into tokens, and also its strings where they may be run or name a table."""
    tokens = _tokens(sql)
    runs_text = bool(RUN_TEXT & _called(tokens))
    for before, token in list(pairwise(tokens)):
        if token.is_string and (runs_text or before.word in _BEFORE_A_FILE):
            tokens += _with_inner_sql(token.text)
    return tokens


def _called(tokens: list[_Token]) -> set[str]:
    return {token.word for token, after in pairwise(tokens) if after.word.startswith("(")}


def names(sql: str) -> set[str]:
    """The names and keywords in the SQL, in lower case.

    >>> sorted(names("from Five, query_table('Six') -- Seven") & {"five", "six", "seven"})
    ['five', 'six']
    """
    return {token.word for token in _with_inner_sql(sql)}


def functions(sql: str) -> set[str]:
    """The functions that the SQL calls, in lower case.

    >>> functions("select Equity, 'odds(', Hole.Hand_Name /* Of the hole cards. */ ()")
    {'hand_name'}
    """
    return _called(_with_inner_sql(sql))


def files(sql: str) -> list[Path]:
    """The files that the SQL reads by a name or a glob that is written out."""
    patterns, is_reading = [], False
    for before, token in pairwise(_tokens(sql)):
        is_reading = bool(_READS_FILES.fullmatch(before.word)) or (is_reading and token.word != ")")
        if before.word in _BEFORE_A_FILE or (is_reading and token.is_string):
            patterns.append(str(user_path(token.text)))
    # Path.glob takes no absolute pattern.
    return [Path(path) for each in patterns for path in glob.glob(each, recursive=True)]  # noqa: PTH207


def attached_name(statement: str) -> str:
    """The name, in lower case, that an ATTACH statement gives its database.

    >>> attached_name("attach 'logs/My.duckdb'"), attached_name("attach 'a.db' as B (read_only)")
    ('my', 'b')
    """
    tokens = _tokens(statement)
    aliases = [token.text for before, token in pairwise(tokens) if before.word == "as"]
    stems = [Path(token.text).name.partition(".")[0] for token in tokens if token.is_string]
    return [*aliases, *stems, ""][0].lower()
