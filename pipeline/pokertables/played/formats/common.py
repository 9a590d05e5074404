"""What several formats have in common: rules for their lines, and steps after those are read."""

from collections.abc import Mapping, Sequence

import polars as pl

from pokertables.played.formats import notation
from pokertables.played.formats.format import Kind, Means, Reading
from pokertables.played.formats.lines import Rule, read_lines
from pokertables.played.formats.notation import FIRST_LINE

KIND, TEXT = pl.col("Kind"), pl.col("Text")
STREETS = {"Flop": Kind.FLOP, "Turn": Kind.TURN, "River": Kind.RIVER}
DEEDS = {
    "calls?": Kind.CALL,
    "bets": Kind.BET,
    "(?:posts (?:an )?)?ante(?: chip)?": Kind.ANTE,
    "(?:posts (?:the |a )?)?small blind": Kind.SMALL_BLIND,
    "(?:posts (?:the |a )?)?big blind": Kind.BIG_BLIND,
}


def rules(pattern: str, kinds: Mapping[str, Kind], means: Means = Means.ADDS) -> list[Rule]:
    """A rule for each kind, with its words, in any letter case, for the pattern's WORDS."""
    return [Rule(pattern.replace("WORDS", f"(?i:{w})"), kind, means) for w, kind in kinds.items()]


def read_every_line(texts: pl.DataFrame, body: pl.Expr, rules: Sequence[Rule]) -> Reading:
    """Read a format that may state no pot: a line of the `body` with no rule is not understood."""
    body = body.str.replace(r"\n\n[^*]*$", "")  # Such as the rest of a mail.
    reading = read_lines(texts.with_columns(Whole="Text", Text=body), rules, suspect=".")
    kind = pl.when(KIND == Kind.NOTHING).then(Kind.NOT_UNDERSTOOD).otherwise(KIND)
    return Reading(reading.hands.with_columns(Text="Whole"), reading.events.with_columns(Kind=kind))


def checked(events: Sequence[pl.DataFrame]) -> pl.DataFrame:
    """Join events in one frame. One that lacks its kind, or what that needs, is not understood."""
    is_seat = KIND == Kind.SEAT
    has_money = is_seat | (KIND <= Kind.FINISH) & ~KIND.is_in([Kind.FOLD, Kind.CHECK, Kind.WAGER])
    lacks = KIND.is_null() | has_money & pl.col("Amount").is_null()
    lacks |= is_seat & pl.any_horizontal(pl.col("Seat", "Player").is_null())
    kind = pl.when(lacks).then(Kind.NOT_UNDERSTOOD).otherwise(KIND)
    return pl.concat(events, how="diagonal_relaxed").with_columns(Kind=kind)


def titled(hands: pl.DataFrame, title: pl.Expr, stakes: str = "()") -> pl.DataFrame:
    """Add the game that each title names, and the blinds and currency in its `stakes` group."""
    found = pl.col("Title").str.extract(stakes)
    named = notation.game_and_betting(pl.col("Title")) | {"Currency": notation.currency(found)}
    return notation.by_distinct(
        hands.with_columns(Title=title), "Title", named, notation.blinds(found)
    )


def headed(site: str, hand_id: pl.Expr) -> dict[str, pl.Expr]:
    """Read a first line that ends with its time, and any zone."""
    time, zone = notation.time(FIRST_LINE), FIRST_LINE.str.extract("[A-Z]+$", 0)
    return {"Site": pl.lit(site), "HandId": hand_id, "Time": time, "Zone": zone}


def of_hand(events: pl.DataFrame, figure: pl.Expr) -> pl.Expr:
    """For each row of hands, this figure of its events, or null if it has none of them."""
    found = events.group_by("TextIndex").agg(Figure=figure)
    return pl.col("TextIndex").replace_strict(
        found["TextIndex"], found["Figure"], default=None, return_dtype=found["Figure"].dtype
    )


def button(events: pl.DataFrame, is_dealer: pl.Expr) -> pl.Expr:
    """The dealer's seat or, where the button is dead, the one before the first blind's."""
    dealers = events.filter(is_dealer, Kind=Kind.SEAT)
    posts = events.filter(KIND.is_in([Kind.SMALL_BLIND, Kind.BIG_BLIND]))
    return pl.coalesce(of_hand(dealers, pl.first("Seat")), of_hand(posts, pl.first("Seat") - 1))


def problem(causes: Mapping[str, pl.Expr]) -> pl.Expr:
    """The Problem found so far, or else the first of these whose condition holds."""
    return pl.coalesce("Problem", *(pl.when(holds).then(pl.lit(c)) for c, holds in causes.items()))


def unless_whole(ending: str, words: str) -> pl.Expr:
    """The Problem of a text of lines, which has the fact `ending` once if it is one whole hand."""
    causes = {
        f"cut off: it has no {words}": pl.col(ending).is_null(),
        f"run together: it has more than one {words}": pl.col(f"Repeats{ending}"),
    }
    is_unread = pl.any_horizontal(pl.col("HandId", "Time", "Game").is_null())
    unread = pl.when(is_unread).then("not understood: " + FIRST_LINE.str.head(200))
    return pl.coalesce(problem(causes), unread)
