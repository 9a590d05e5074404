"""Combinations as frames, in lexicographic order."""

import polars as pl


def ascending(prefix: str, size: int, choices: int, *, repeats: bool) -> pl.DataFrame:
    """Every way to pick `size` of `range(choices)`, as the sorted columns `prefix`1, `prefix`2….

    >>> ascending("C", 2, 3, repeats=False).rows()
    [(0, 1), (0, 2), (1, 2)]
    """
    step = 0 if repeats else 1
    rows = pl.LazyFrame({"Start": [0]})
    for place in range(1, size + 1):
        name, stop = f"{prefix}{place}", choices - step * (size - place)
        rows = (
            rows.with_columns(pl.int_ranges("Start", stop, dtype=pl.Int8).alias(name))
            .explode(name)
            .with_columns(Start=pl.col(name) + step)
        )
    return rows.drop("Start").collect(engine="in-memory")


def multisets(prefix: str, size: int, choices: int, copies: int, ways: str) -> pl.DataFrame:
    """The multisets that `copies` of each choice allow, with the number of `ways` to deal each.

    That is the product of C(copies, count) over the choices, taken a card at a time.

    >>> multisets("R", 2, 2, copies=4, ways="Ways").rows()
    [(0, 0, 6), (0, 1, 16), (1, 1, 6)]
    """
    if size == 0:
        return pl.DataFrame({ways: [1]})
    cards = [pl.col(f"{prefix}{place}") for place in range(1, size + 1)]
    ordered_deals, orders = pl.lit(1, pl.Int64), pl.lit(1, pl.Int64)
    for place, this in enumerate(cards):
        taken = pl.sum_horizontal(0, *(this == earlier for earlier in cards[:place])).cast(pl.Int64)
        ordered_deals *= (copies - taken).clip(0)
        orders *= taken + 1
    return (
        ascending(prefix, size, choices, repeats=True)
        .with_columns((ordered_deals // orders).alias(ways))
        .filter(pl.col(ways) > 0)
    )
