"""Evaluates DAX in pbix-mcp's engine, for pickled requests on stdin, until that ends.

It runs in the environment that `make test-powerbi` makes for the engine.
"""

import pickle
import sys


def cells(measure, picks, groups, *, tables, measures, homes, relationships, money):
    """The measure's value in each of a visual's groups, under what its page's slicers pick."""
    # Here, since pytest imports this file too, in search of doctests.
    from pbix_mcp.dax.engine import evaluate_measures_batch, mark_currency_columns

    mark_currency_columns(tables, money)
    cache = {}
    for group in groups:
        [value] = evaluate_measures_batch(
            [measure],
            tables,
            measures,
            picks | {column: [label] for column, label in group.items()},
            relationships=relationships,
            measure_tables=homes,
            group_keys=set(group),
            selected_filters=picks,
            cache=cache,
        ).values()
        yield float(value) if isinstance(value, float) else value  # Not the engine's own type.


if __name__ == "__main__":
    while sys.stdin.buffer.peek():
        question, model = pickle.load(sys.stdin.buffer)
        pickle.dump(list(cells(*question, **model)), sys.stdout.buffer)
        sys.stdout.buffer.flush()
