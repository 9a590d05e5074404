"""The one reader of formats that are made of lines, fed by a rule for each kind of line.

A line is read from its end, where the wording is fixed: the longest ending that any rule has picks
the rule, and what is left is the player's name. So a name may hold anything. It is quick too, since
most lines are repeats, fewer endings differ, and each is taken apart once.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import polars as pl

from pokertables.kernels.boards import Array
from pokertables.loops import loop
from pokertables.played.dealing import NONE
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
    split = texts["Text"].fill_null("").str.split("\n")
    owner = np.repeat(np.arange(texts.height, dtype=np.uint32), split.list.len())
    words, place = _distinct(split.explode())
    del split  # It is large.
    lines = pl.DataFrame({"Owner": owner, "Said": place})
    said, meanings = _said(words.str.strip_chars_end(), rules, suspect)

    def lines_with(*columns: str) -> pl.DataFrame:
        has_one = meanings.select(pl.any_horizontal(pl.col(columns).is_not_null())).to_series()
        return lines.filter(has_one[said["Meaning"]].fill_null(False)[place])

    facts = list(dict.fromkeys(fact for rule in rules for fact in rule.facts))
    stated = lines_with(*facts)
    stated = meanings.select(facts)[said["Meaning"][stated["Said"]]].with_columns(stated["Owner"])
    for name in facts:
        own = stated.select("Owner", name).drop_nulls()
        counts = pl.Series(np.bincount(own["Owner"], minlength=texts.height))
        first = own[name].gather((counts.cum_sum() - counts).set(counts == 0, None))
        texts = texts.with_columns(first, (counts > 1).alias(f"Repeats{name}"))

    codes = pl.col("Kind", "Means", "Run").cast(pl.Int8)
    of_events = meanings.select(codes, "Amount", "Cards", "Seat", "IsAllIn")[said["Meaning"]]
    of_events = of_events.with_columns(
        said["Player"], said["Words"], Seat=pl.coalesce(said["Seat"], "Seat")
    )
    happened = lines_with("Kind")
    events = of_events[happened["Said"]].with_columns(texts["TextIndex"][happened["Owner"]])
    return Reading(texts, _without_strangers(events, suspect))


def _distinct(texts: pl.Series) -> tuple[pl.Series, pl.Series]:
    """The different texts, and each one's place among them. They are told apart by their hashes."""
    firsts, places = _number(texts.hash().reinterpret(signed=True).to_numpy())
    return texts.gather(firsts), pl.Series(places)


@loop
def _number(hashes: Array) -> tuple[Array, Array]:
    """Find where each hash first stands, and number all in that order. Polars is far slower."""
    firsts, numbers = np.empty(len(hashes), np.uint32), np.empty(len(hashes), np.uint32)
    slots, count = np.full(3 * len(hashes) // 2 + 1, NONE, np.int32), 0
    for place, own in enumerate(hashes):
        slot = (own & 2**31 - 1) * len(slots) >> 31
        while slots[slot] != NONE and hashes[firsts[slots[slot]]] != own:
            slot = (slot + 1) % len(slots)
        if slots[slot] == NONE:
            slots[slot], firsts[count] = count, place
            count += 1
        numbers[place] = slots[slot]
    return firsts[:count], numbers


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
