"""The formats that we read. Another is one module here, and one line in FORMATS."""

import re

import polars as pl

from pokertables.played.formats.coinpoker import COINPOKER
from pokertables.played.formats.eights import EIGHTS
from pokertables.played.formats.format import MOST_HAND_CHARACTERS, Format
from pokertables.played.formats.ggpoker import GGPOKER
from pokertables.played.formats.ignition import IGNITION
from pokertables.played.formats.ipoker import IPOKER
from pokertables.played.formats.ohh import OHH
from pokertables.played.formats.phh import PHH
from pokertables.played.formats.pokernow import POKERNOW
from pokertables.played.formats.pokerstars import POKERSTARS
from pokertables.played.formats.summaries import SUMMARIES
from pokertables.played.formats.winamax import WINAMAX
from pokertables.played.formats.wpn import WPN

FORMATS = {
    format.name: format
    for format in [
        *SUMMARIES,
        COINPOKER,
        EIGHTS,
        GGPOKER,
        IGNITION,
        IPOKER,
        OHH,
        PHH,
        POKERNOW,
        WINAMAX,
        WPN,
        POKERSTARS,  # Last, since it takes any site's name.
    ]
}

HEAD_CHARACTERS = 2**12
_TAGS = r"(?mi)^\[(?:code|quote|pre|spoiler)[^\]\n]*\]|\[/[a-z]+\]|^```.*"
_CURLS = {"‘": "'", "’": "'", " – ": " - "}
_MOST_TITLE_CHARACTERS = 2**20

PASTED = r"[ \t>\xa0]*(?:\[[A-Za-z]+(?:=[^\]\n]{0,40})?\])?"
"""What may stand before a line that was indented, quoted in a mail or pasted in a forum."""

_PLAIN = [format for format in FORMATS.values() if not format.mark]
_ANY_START = re.sub(  # Any space, unless it is in a set, may have become a no-break one.
    r"(\\.|\[[^\]]*\])| ", lambda found: found[1] or "[ \xa0]", "|".join(f.start for f in _PLAIN)
)
# Files that were joined with no line end between them.
_JOINED = r'PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #[0-9]+:[^"\n]{0,300}$'
PLAIN_START = f"(?m)^{PASTED}(?:{_ANY_START})|{_JOINED}"
"""Where a text begins in a file that has no format's mark."""

NOT_READ = {
    "PartyPoker's, which we do not read": r"\*{5} Hand History [Ff]or Game",
    "Unibet's, which we do not read": r"\*\*\* Seated players \*\*\*",
    "PokerNow's JSON. Download the game's CSV log": r'"handVersion"\s*:',
}
"""Formats that we know, and do not read."""


def recognised(text: str) -> Format | None:
    """The format of a file that begins so, if it is a hand history or a tournament's summary."""
    for format in FORMATS.values():
        if format.mark and re.search(format.mark, text[:HEAD_CHARACTERS]):
            return format
    if start := re.search(PLAIN_START, text[:_MOST_TITLE_CHARACTERS]):
        first = re.sub(f"^{PASTED}", "", text[start.start() :][:HEAD_CHARACTERS])
        return next((f for f in _PLAIN if re.match(f.start, first)), POKERSTARS)
    return None


def plain_format(clean: pl.Expr) -> pl.Expr:
    """The name of each text's format among those with no mark, or null if it has no first line."""
    return pl.coalesce(
        pl.when(clean.str.contains(f"^(?:{format.start})")).then(pl.lit(format.name))
        for format in _PLAIN
    )


def most_characters(text: pl.Expr) -> pl.Expr:
    """The limit on each text's size. Past it, only a text's beginning is kept, as a problem."""
    larger = [format for format in _PLAIN if format.most_characters > MOST_HAND_CHARACTERS]
    limits = (pl.when(text.str.contains(f"^(?:{f.start})")).then(f.most_characters) for f in larger)
    return pl.coalesce(*limits, MOST_HAND_CHARACTERS)


def cleaned(texts: pl.Series) -> pl.Series:
    """Undo what people do to a text, such as indents and quoting. The stored text is unchanged."""
    text = pl.col("Text")
    is_pasted = text.str.contains(r"^[ \t>\xa0]")
    has_curls = text.str.contains("^[^\n]*[‘’–]")  # Elsewhere, one may be part of a name.
    is_marked = text.str.contains("[\xa0\u202f]|\\[/|```")
    is_dirty = text.str.contains("^(?:[ \t>]|\\[[A-Za-z]|[^\n]*[‘’–])") | is_marked
    rows = texts.to_frame("Text").with_row_index()
    if (dirty := rows.filter(is_dirty)).is_empty():
        return texts
    dirty = (
        dirty.with_columns(
            pl.when(is_pasted).then(text.str.replace_all(r"(?m)^[ \t>\xa0]+", "")).otherwise(text)
        )
        .with_columns(text.str.replace_all(_TAGS, ""))
        .with_columns(text.str.replace_all("[\xa0\u202f]", " "))
        .with_columns(pl.when(has_curls).then(text.str.replace_many(_CURLS)).otherwise(text))
    )
    return rows.update(dirty, on="index")["Text"]
