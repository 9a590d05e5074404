"""Numbers as text in each style. The page rounds alike: tests/expected/percent.json holds both."""

import numpy as np
import polars as pl

from pokertables.styles import Style

_MOST_DECIMALS = 12


def styled(column: pl.Series, style: Style) -> pl.Series:
    """
    >>> styled(pl.Series([2598960.0, 1234.5]), "count").to_list()
    ['2,598,960', '1,234.5']
    """
    match style:
        case "percent":
            return _rounded(100 * column.cast(pl.Float64), 2, "%")
        case "fine percent":
            return _rounded(100 * column.cast(pl.Float64), 4, "%")
        case "rounded":
            return _grouped(_rounded(column.cast(pl.Float64), 2))
        case "count":
            return _grouped(_figure(column))
        case "figure":
            return _figure(column)


def percent(share: float) -> str:
    """
    >>> percent(0.15625), percent(4 / 2598960), percent(0.99999), percent(1)
    ('15.63%', '0.000154%', '99.999%', '100.00%')
    """
    return str(styled(pl.Series([share]), "percent").item())


def _rounded(numbers: pl.Series, least: int, unit: str = "") -> pl.Series:
    """Half rounds up. Decimals are added to show three digits, and to stay short of 100%."""
    size = np.abs(numbers.to_numpy())
    is_uncertain = (size < 100) & (unit == "%")
    decimals = np.full(len(size), least)
    for scale in 10 ** np.arange(least, _MOST_DECIMALS):
        is_small = (size > 0) & (size * scale < 100)
        decimals += is_small | is_uncertain & (size * scale + 0.5 >= 100 * scale)
    scales = 10**decimals
    most = np.where(is_uncertain, 100 * scales - 1, np.inf)
    units = pl.Series(np.clip(size * scales + 0.5, size > 0, most)).cast(pl.Int64, strict=False)
    parts = pl.DataFrame({"n": numbers, "units": units, "scale": scales, "decimals": decimals})
    text = pl.concat_str(
        pl.when(pl.col("n") < 0).then(pl.lit("-")).otherwise(pl.lit("")),
        pl.col("units") // pl.col("scale"),
        pl.lit("."),
        (pl.col("units") % pl.col("scale")).cast(pl.String).str.zfill(pl.col("decimals")),
        pl.lit(unit),
    )
    return parts.select(pl.coalesce(text, pl.col("n").cast(pl.String))).to_series()


def _figure(numbers: pl.Series) -> pl.Series:
    if numbers.dtype.is_float():
        numbers = numbers.round_sig_figs(7).zip_with(numbers.abs() < 1e4, numbers.round(3))
    return numbers.cast(pl.String).str.strip_suffix(".0")


def _grouped(texts: pl.Series) -> pl.Series:
    """The commas go in from the right, so the whole part is reversed meanwhile."""
    whole, rest = texts.str.extract_groups(r"^([^.]*)(.*)").struct.unnest()
    return whole.str.reverse().str.replace_all(r"([0-9]{3})\B", "$1,").str.reverse() + rest
