"""Columns that a cell cannot hold, as text."""

import polars as pl


def flatten(frame: pl.DataFrame, *, keep_nested: bool = False) -> pl.DataFrame:
    """Lists and structs become JSON, bytes hex, and categories and durations plain text."""
    return pl.DataFrame({column.name: _flat(column.alias(""), keep_nested) for column in frame})


def _flat(column: pl.Series, keep_nested: bool) -> pl.Series:
    if column.dtype.is_nested() and not keep_nested:
        wrapped = column.to_frame("v").select(
            pl.when(pl.col("v").is_not_null()).then(pl.struct("v").struct.json_encode())
        )
        return wrapped.to_series().str.strip_prefix('{"v":').str.strip_suffix("}")
    if column.dtype == pl.Binary:
        return column.bin.encode("hex")
    if column.dtype == pl.Duration:
        return column.dt.to_string()
    if column.dtype in (pl.Categorical, pl.Enum, pl.Null):
        return column.cast(pl.String)
    return column
