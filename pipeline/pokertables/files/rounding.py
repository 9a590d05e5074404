"""Write numbers for people. The page rounds alike: tests/expected/percent.json holds both."""

import math

from pokertables.styles import Style

_MOST_DECIMALS = 12


def styled(number: float, style: Style) -> str:
    """A number in its column's style.

    >>> styled(2598960.0, "count"), styled(1234.5, "rounded")
    ('2,598,960', '1,234.50')
    """
    if not math.isfinite(number):
        return str(number)
    if style in ("percent", "fine percent"):
        return _rounded(100 * float(number), 2 if style == "percent" else 4, "%")
    if style == "rounded":
        return _rounded(float(number), 2)
    if isinstance(number, float):
        number = float(f"{number:.7g}") if abs(number) < 1e4 else round(number, 3)
    return format(number, "," if style == "count" else "").removesuffix(".0")


def percent(share: float) -> str:
    return styled(share, "percent")


def _rounded(number: float, least: int, unit: str = "") -> str:
    """Round half up, with more decimals to show three digits, or to stay short of 100%."""
    size = abs(number)
    for decimals in range(least, _MOST_DECIMALS + 1):
        scale = 10**decimals
        units = max(int(size * scale + 0.5), size > 0)
        most = 100 * scale - 1 if unit and size < 100 else units
        if units <= most and not 0 < size * scale < 100:
            break
    whole, part = divmod(min(units, most), scale)
    return f"{'-' * (number < 0)}{whole:{'' if unit else ','}}.{part:0{decimals}}{unit}"
