"""The one reader of formats that are made of lines, fed by a rule for each kind of line.

A line is read from its end, where the wording is fixed: the longest ending that any rule has picks
the rule, and what is left is the player's name. So a name may hold anything. It is quick too, since
few endings differ, and each is taken apart once.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from pokertables.played.formats.format import Kind, Means, Reading
from pokertables.played.formats.notation import hundredths

PLAYER = "(?P<Player>.+)"

_WORDS = pl.col("Words")
_GROUP = r"\(\?P<(\w+)>"
_RUNS = {"second": 2, "third": 3}
_OF_EVENTS = {
    "Amount": hundredths(pl.col("Amount")),
    "Cards": pl.col("Cards"),
    "Seat": pl.col("Seat").cast(pl.Int32, strict=False),
    "Run": pl.col("Run").str.to_lowercase().replace_strict(_RUNS, default=1),
    "IsAllIn": pl.col("IsAllIn").is_not_null(),
}


@dataclass(frozen=True)
class Rule:
    pattern: str
    """A whole line, with PLAYER for a name. Only a Seat may be a group before the name.

    The groups Amount, Cards, Seat, Run and IsAllIn belong to the event. Any other is a fact of the
    hand: a column of text, from the first line that has it.
    """
    kind: Kind | None = None
    """With none the line is no event: it gives facts, or is chat."""
    means: Means = Means.ADDS

    @property
    def opening(self) -> str:
        return self.pattern.rpartition(PLAYER)[0]

    @property
    def ending(self) -> str:
        return self.pattern.rpartition(PLAYER)[2] if PLAYER in self.pattern else f"^{self.pattern}"

    @property
    def facts(self) -> list[str]:
        return [name for name in re.findall(_GROUP, self.ending) if name not in _OF_EVENTS]


def read_lines(texts: pl.DataFrame, rules: Sequence[Rule], suspect: str) -> Reading:
    """The texts with their facts, and their events. Facts that come twice get Repeats… true.

    A line that meets no rule is passed over, unless `suspect` follows a player's name at its start.
    """
    endings = "|".join(_without_groups(rule.ending) for rule in rules)
    lines = (
        texts.select("TextIndex", Words=pl.col("Text").str.split("\n"))
        .explode("Words")
        .with_columns(_WORDS.str.strip_chars_end())
        .with_row_index("Place")
        .with_columns(Ending=_WORDS.str.extract(f"(?:{endings})$", 0))
    )
    known = lines.drop_nulls("Ending")
    meanings = _meanings(known.select(pl.col("Ending").unique()), rules)
    known = known.join(meanings.select("Ending", "Meaning"), on="Ending", maintain_order="left")
    for name in dict.fromkeys(fact for rule in rules for fact in rule.facts):
        stated = known.select("TextIndex", pl.lit(meanings[name]).gather("Meaning")).drop_nulls()
        firsts = stated.group_by("TextIndex").agg(
            pl.first(name), (pl.len() > 1).alias(f"Repeats{name}")
        )
        texts = texts.join(firsts, on="TextIndex", how="left", maintain_order="left")

    known = known.filter(pl.lit(meanings["Kind"].is_not_null()).gather("Meaning"))
    events = known.hstack(meanings.select("Kind", "Means", "Opens", *_OF_EVENTS)[known["Meaning"]])
    events = events.with_columns(Player=_WORDS.str.strip_suffix(pl.col("Ending")).replace("", None))
    events = _without_openings(events, rules)
    unread = lines.filter(pl.col("Ending").is_null(), _WORDS.str.contains(suspect))
    unread = _after_a_name(unread, suspect, events.filter(Kind=Kind.SEAT))
    return Reading(texts, pl.concat([events, unread], how="diagonal_relaxed").sort("Place"))


def _without_groups(pattern: str) -> str:
    """Finding a match is several times quicker than finding its groups."""
    return re.sub(_GROUP, "(?:", pattern)


def _meanings(endings: pl.DataFrame, rules: Sequence[Rule]) -> pl.DataFrame:
    """For each ending, numbered as its Meaning, what the first rule that it meets makes of it."""
    found = [pl.DataFrame(schema=dict.fromkeys(_OF_EVENTS, pl.String))]
    for place, rule in enumerate(rules):
        whole, ending = f"^(?:{rule.ending})$", pl.col("Ending")
        meets = endings.select(ending.str.contains(whole)).to_series()
        own, endings = endings.filter(meets), endings.filter(~meets)
        if re.search(_GROUP, whole):
            own = own.with_columns(ending.str.extract_groups(whole).alias("Groups")).unnest(
                "Groups"
            )
        numbers = {"Kind": rule.kind, "Means": rule.means, "Opens": place if rule.opening else None}
        found.append(own.with_columns(pl.lit(n, pl.Int32).alias(k) for k, n in numbers.items()))
    return pl.concat(found, how="diagonal").with_columns(**_OF_EVENTS).with_row_index("Meaning")


def _without_openings(events: pl.DataFrame, rules: Sequence[Rule]) -> pl.DataFrame:
    """With each Player less the words before the name. A line that lacks them is no event."""
    found = [events.filter(pl.col("Opens").is_null())]
    for place, rule in enumerate(rules):
        if rule.opening:
            opening = pl.col("Player").str.extract(f"^(?:{_without_groups(rule.opening)})", 0)
            own = events.filter(Opens=place).with_columns(Opening=opening).drop_nulls("Opening")
            if "(?P<Seat>" in rule.opening:
                seats = own["Opening"].unique()
                numbers = seats.str.extract(rule.opening).cast(pl.Int32, strict=False)
                own = own.with_columns(Seat=pl.col("Opening").replace_strict(seats, numbers))
            name = pl.col("Player").str.strip_prefix(pl.col("Opening"))
            found.append(own.with_columns(name).drop("Opening"))
    return pl.concat(found, how="vertical_relaxed")


def _after_a_name(lines: pl.DataFrame, words: str, seats: pl.DataFrame) -> pl.DataFrame:
    """As events, the lines in which these words follow a player's name, the longest that fits."""
    deed = _WORDS.str.strip_prefix(pl.col("Player"))
    return (
        lines.join(seats.select("TextIndex", "Player"), on="TextIndex")
        .filter(_WORDS.str.starts_with(pl.col("Player")))
        .filter(deed.str.len_bytes() == deed.str.len_bytes().min().over("Place"))
        .filter(deed.str.contains(f"^(?:{words})"))
        .select("TextIndex", "Place", "Words", Kind=pl.lit(Kind.NOT_UNDERSTOOD, pl.Int32))
    )
