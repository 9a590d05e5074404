"""Numbers as text in each style. The page rounds alike: tests/expected/percent.json holds both."""

import polars as pl

from pokertables.styles import Style

_MOST_DECIMALS = 12


def styled(column: pl.Series, style: Style) -> pl.Series:
    """
    >>> styled(pl.Series([2598960.0, 1234.5]), "count").to_list()
    ['2,598,960', '1,234.5']
    """
    number = pl.col("n").cast(pl.Float64)
    match style:
        case "percent" | "fine percent":
            text = _rounded(100 * number, 2 if style == "percent" else 4, is_percent=True) + "%"
        case "rounded":
            text = _grouped(_rounded(number, 2))
        case "count":
            text = _grouped(_figure(number) if column.dtype.is_float() else pl.col("n"))
        case "figure":
            text = _figure(number)
    return column.to_frame("n").select(pl.coalesce(text, pl.col("n").cast(pl.String))).to_series()


def percent(share: float) -> str:
    """
    >>> percent(0.15625), percent(4 / 2598960), percent(0.99999), percent(1)
    ('15.63%', '0.000154%', '99.999%', '100.00%')
    """
    return str(styled(pl.Series([share]), "percent").item())


def _rounded(number: pl.Expr, least: int, *, is_percent: bool = False) -> pl.Expr:
    """Half rounds up. Decimals are added to show three digits, and to stay short of 100%."""
    size = number.abs()
    is_uncertain = (size < 100) & is_percent

    def needs_more(scale: int) -> pl.Expr:
        reads_as_certain = is_uncertain & (size * scale + 0.5 >= 100 * scale)
        return (size > 0) & (size * scale < 100) | reads_as_certain

    decimals = least + pl.sum_horizontal(needs_more(10**n) for n in range(least, _MOST_DECIMALS))
    scale = pl.lit(10, pl.Int64).pow(decimals)
    units = (size * scale + 0.5).cast(pl.Int64, strict=False)
    units = units.clip((size > 0).cast(pl.Int64), pl.when(is_uncertain).then(100 * scale - 1))
    sign = pl.when(number < 0).then(pl.lit("-")).otherwise(pl.lit(""))
    fraction = (units % scale).cast(pl.String).str.zfill(decimals)
    return pl.concat_str(sign, units // scale, pl.lit("."), fraction)


def _figure(number: pl.Expr) -> pl.Expr:
    short = pl.when(number.abs() < 1e4).then(number.round_sig_figs(7)).otherwise(number.round(3))
    return short.cast(pl.String).str.strip_suffix(".0")


def _grouped(number: pl.Expr) -> pl.Expr:
    text = number.cast(pl.String)
    backwards = text.str.extract(r"^([^.]*)").str.reverse()
    whole = backwards.str.replace_all(r"([0-9]{3})\B", "$1,").str.reverse()
    return whole + text.str.replace(r"^[^.]*", "")
