"""The public interface as plain data. Run on a release, it prints the pin of that release."""

import inspect
import json

import click
import polars as pl

import pokertables
from pokertables import video_poker
from pokertables.cli import commands

HAND, BOARD, HOLES = "Ah Kh Qh 7h 2c", "Qh 7h 2c 9s 3d", ["AhKh", "QsQd"]
DEALS = pl.DataFrame({"p1": HOLES[:1], "p2": HOLES[1:], "board": [BOARD]})
MACRO_CALLS = {
    "odds": "from odds('Ah Kh')",
    "preflop_equity": "select preflop_equity('AhKh', 'QsQd')",
}
RESULTS = {
    "build": pokertables.build,
    "build a table": lambda: pokertables.build("Five"),
    "tables": pokertables.tables,
    "a table's columns": lambda: pokertables.tables("Five"),
    "score": lambda: pokertables.score(HAND, strict=False),
    "strength": lambda: DEALS.select(pokertables.strength("p1", "board")),
    "predicate": lambda: DEALS.select(pokertables.is_flush(pl.col("board"))),
    "card_ranks": lambda: DEALS.select(pokertables.card_ranks(pl.col("board"))),
    "card_suits": lambda: DEALS.select(pokertables.card_suits(pl.col("board"))),
    "showdown": lambda: pokertables.showdown(HOLES, BOARD),
    "showdown summary": lambda: pokertables.showdown(DEALS, summary=True),
    "odds": lambda: pokertables.odds(HAND),
    "equity": lambda: pokertables.equity(HOLES, BOARD),
    "weighted equity": lambda: pokertables.equity(["AKs:0.5", "QQ"], BOARD),
    "sampled equity": lambda: pokertables.equity(["random"] * 9),
    "equity of rows": lambda: pokertables.equity(DEALS),
    "simulate": lambda: pokertables.simulate(10, seed=1),
    "simulate raw": lambda: pokertables.simulate(10, seed=1, raw=True),
    "simplify": pokertables.simplify,
    "simplify a hand": lambda: pokertables.simplify(HAND),
    "draw": lambda: pokertables.draw(HAND, goal="Flush"),
    "draw summary": lambda: pokertables.draw(summary=True),
    "games": video_poker.games,
    "analyze": lambda: video_poker.analyze("jacks-or-better"),
    "analyze summary": lambda: video_poker.analyze("jacks-or-better", summary=True),
    "hold": lambda: video_poker.hold("jacks-or-better", HAND),
    "strategy": lambda: video_poker.strategy("jacks-or-better"),
}


def functions():
    """Each argument's kind and default, and its place if it can be given without its name."""
    named = {name: getattr(pokertables, name) for name in pokertables.__all__}
    named |= {f"video_poker.{name}": getattr(video_poker, name) for name in video_poker.__all__}
    found = {"PokerError": {"base": pokertables.PokerError.__base__.__name__}}
    for name, function in named.items():
        if callable(function) and name not in found:
            found[name] = {
                p.name: ("required" if p.default is p.empty else repr(p.default))
                + ("" if p.kind == p.KEYWORD_ONLY else f", {p.kind.name.lower()} {place}")
                for place, p in enumerate(inspect.signature(function).parameters.values())
            }
    return found


def command_line(command=commands, path="pokertables"):
    params = {}
    for place, param in enumerate(p for p in command.params if isinstance(p, click.Argument)):
        params[f"argument {place}"] = f"{param.nargs}, required: {param.required}"
    for param in (p for p in command.params if isinstance(p, click.Option)):
        kind = "flag" if param.is_flag else param.type.name + ", repeatable" * param.multiple
        params |= dict.fromkeys(param.opts, kind)
        params |= {f"{param.opts[0]} {c}": "choice" for c in getattr(param.type, "choices", ())}
    found = {path: params}
    for name, inner in getattr(command, "commands", {}).items():
        found |= command_line(inner, f"{path} {name}")
    return found


def macros():
    """Each one's parameters, and the types that it returns."""
    connection = pokertables.connect("Matchups")
    listed = connection.sql(
        "select function_name, parameters from duckdb_functions() "
        "where not internal and comment is not null"
    )
    found = {}
    for name, parameters in listed.fetchall():
        found.setdefault(name, {})[", ".join(parameters)] = "parameters"
    return connection, found


def macro_types(connection, name):
    result = connection.sql(MACRO_CALLS.get(name, f"select {name}('{HAND}')"))
    names = result.columns if len(result.columns) > 1 else ["result"]
    return dict(zip(names, map(str, result.types), strict=True))


def tables():
    listed = pokertables.tables()["TableName"]
    return {t: dict(pokertables.tables(t).select("ColumnName", "Type").rows()) for t in listed}


def result_types(name):
    return {column: str(dtype) for column, dtype in RESULTS[name]().schema.items()}


if __name__ == "__main__":
    database, signatures = macros()
    pin = {
        "functions": functions(),
        "commands": command_line(),
        "macros": signatures,
        "macro results": {name: macro_types(database, name) for name in signatures},
        "tables": tables(),
        "results": {name: result_types(name) for name in RESULTS},
    }
    print(json.dumps(pin, indent=1))
