"""The one reader of formats that are made of lines, fed by a rule for each kind of line.

A line is read from its end, where the wording is fixed: the longest ending that any rule has picks
the rule, and what is left is the player's name. So a name may hold anything. It is quick too, since
most lines are repeats, fewer endings differ, and each is taken apart once.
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
_RUNS = {"second": 2, "third": 3, "2": 2, "3": 3}
_OF_EVENTS = {
    "Amount": pl.col("Amount"),
    "Cards": pl.col("Cards"),
    "Seat": pl.col("Seat").cast(pl.Int32, strict=False),
    "Run": pl.col("Run").str.to_lowercase().replace_strict(_RUNS, default=1),
    "IsAllIn": pl.col("IsAllIn").is_not_null(),
}


@dataclass(frozen=True)
class Rule:
    pattern: str
    """A whole line, with PLAYER for a name. The first number before the name is the Seat.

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
    """Read texts by the rules, into their facts and events. A fact that comes twice Repeats.

    A line that meets no rule is passed over, unless `suspect` follows a player's name at its start.
    """
    lines = texts.select("TextIndex", Words=pl.col("Text").str.split("\n")).explode("Words")
    words, place = _distinct(lines["Words"])
    said, meanings = _said(words.str.strip_chars_end(), rules, suspect)
    lines = pl.DataFrame({"TextIndex": lines["TextIndex"], "Said": place})
    lines = lines.filter(said["Meaning"].is_not_null().gather(place))
    lines = lines.with_columns(said["Meaning"].gather(lines["Said"]))

    is_event = meanings["Kind"].is_not_null().gather(lines["Meaning"])
    facts = list(dict.fromkeys(fact for rule in rules for fact in rule.facts))
    has_facts = meanings.select(
        pl.any_horizontal(pl.col("Kind").is_null(), pl.col(facts).is_not_null())
    )
    stated = lines.filter(has_facts.to_series().gather(lines["Meaning"]))
    for name in facts:
        own = stated.select("TextIndex", pl.lit(meanings[name]).gather("Meaning")).drop_nulls()
        repeats = (pl.len() > 1).alias(f"Repeats{name}")
        firsts = own.group_by("TextIndex").agg(pl.first(name), repeats)
        texts = texts.join(firsts, on="TextIndex", how="left", maintain_order="left")

    codes = pl.col("Kind", "Means", "Run").cast(pl.Int8)
    of_events = meanings.select(codes, "Amount", "Cards", "Seat", "IsAllIn")[said["Meaning"]]
    of_events = of_events.with_columns(
        said["Player"], said["Words"], Seat=pl.coalesce(said["Seat"], "Seat")
    )
    lines = lines.filter(is_event)
    events = of_events[lines["Said"]].with_columns(lines["TextIndex"])
    return Reading(texts, _without_strangers(events, suspect))


def _distinct(texts: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The different texts, and each one's place among them. They are told apart by their hashes."""
    rows = texts.hash().to_frame("Hash").with_row_index()
    first = rows.select(pl.col("index").first().over("Hash")).to_series()
    is_first = first == rows["index"]
    return texts.filter(is_first), (is_first.cum_sum() - 1).gather(first)


def _said(
    words: pl.Series, rules: Sequence[Rule], suspect: str
) -> tuple[pl.DataFrame, pl.DataFrame]:
    """For each line, its Player and its Meaning, which is a row of the second frame, or null."""
    every = "|".join(_without_groups(rule.ending) for rule in rules)
    ending = words.str.extract(f"(?:{every})$", 0)
    endings, place = _distinct(ending)
    meanings = _meanings(endings, rules)
    name, opens = words.str.strip_suffix(ending), meanings["Opens"].gather(place)
    opening = pl.coalesce(
        pl.lit(None, pl.String),
        *(
            pl.when(opens == number).then(name).str.extract(f"^(?:{_without_groups(r.opening)})", 0)
            for number, r in enumerate(rules)
            if r.opening
        ),
    )
    said = pl.DataFrame({"Words": words, "Name": name}).with_columns(Opening=opening)
    is_read = ending.is_not_null() & (opens.is_null() | said["Opening"].is_not_null())
    is_suspect = pl.when(~is_read).then(_WORDS).str.contains(suspect)
    openings, which = _distinct(said["Opening"])
    return said.select(
        "Words",
        Meaning=pl.when(is_read).then(place).when(is_suspect).then(len(endings)),
        Player=pl.col("Name").str.strip_prefix(pl.col("Opening").fill_null("")).replace("", None),
        Seat=openings.str.extract("[0-9]+", 0).cast(pl.Int32, strict=False).gather(which),
    ), meanings


def _without_groups(pattern: str) -> str:
    """Strip a pattern's named groups, since finding a match is far quicker than finding them."""
    return re.sub(_GROUP, "(?:", pattern)


def _meanings(endings: pl.Series, rules: Sequence[Rule]) -> pl.DataFrame:
    """What the first rule that each ending meets makes of it. A last row is for a suspect line."""
    rest = endings.to_frame("Ending").with_row_index()
    unread = {"index": [len(endings)], "Kind": [Kind.NOT_UNDERSTOOD.value]}
    found = [pl.DataFrame(schema=dict.fromkeys(_OF_EVENTS, pl.String)), pl.DataFrame(unread)]
    for place, rule in enumerate(rules):
        whole = f"^(?:{rule.ending})$"
        meets = rest["Ending"].str.contains(whole).fill_null(False)
        own, rest = rest.filter(meets), rest.filter(~meets)
        if re.search(_GROUP, whole):
            own = own.hstack(own["Ending"].str.extract_groups(whole).struct.unnest())
        numbers = {"Kind": rule.kind, "Means": rule.means, "Opens": place if rule.opening else None}
        found.append(own.with_columns(pl.lit(n, pl.Int32).alias(k) for k, n in numbers.items()))
    every = pl.concat([*found, rest], how="diagonal_relaxed").drop("Ending").sort("index")
    amounts, which = _distinct(every["Amount"])
    money = pl.select(hundredths(pl.lit(amounts))).to_series().gather(which)
    return every.with_columns(**_OF_EVENTS).with_columns(Amount=money)


def _without_strangers(events: pl.DataFrame, words: str) -> pl.DataFrame:
    """Clear each suspect line, unless these words follow the longest name that begins it."""
    is_suspect = events["Kind"] == Kind.NOT_UNDERSTOOD
    suspects = events.select("TextIndex", "Words").with_row_index().filter(is_suspect)
    names = events.select("TextIndex", "Player").filter(events["Kind"] == Kind.SEAT)
    deed = _WORDS.str.strip_prefix(pl.col("Player"))
    confirmed = (
        suspects.join(names, on="TextIndex")
        .filter(_WORDS.str.starts_with(pl.col("Player")))
        .filter(deed.str.len_bytes() == deed.str.len_bytes().min().over("index"))
        .filter(deed.str.contains(f"^(?:{words})"))
    )
    cleared = suspects.join(confirmed, on="index", how="anti")["index"]
    return events.with_columns(events["Kind"].scatter(cleared, Kind.NOTHING.value))
