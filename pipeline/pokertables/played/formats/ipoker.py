"""iPoker's XML: a session's header, then its games. It is read as text, so no entity expands."""

import polars as pl

from pokertables.cards.card import NAMES
from pokertables.played.formats import notation
from pokertables.played.formats.common import KIND, of_hand
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.notation import hundredths

_TEXT, _TAG, _CONTEXT = pl.col("Text"), pl.col("Words"), pl.col("Context")
_HAND_ID = _TEXT.str.extract('gamecode="[0-9]+"', 0).str.extract("[0-9]+", 0)
_LASTING = (
    "client_version|uncalled_bet_enabled|mode|gametype|tablename|tablecurrency|currency|tablesize"
    "|nickname|tournamentcode|tournamentname"
)
_ESCAPES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&"}
_SPELLINGS = {card[1].upper() + card[0].replace("T", "10"): card for card in NAMES[:52]}
_TYPES = {
    "0": Kind.FOLD,
    "1": Kind.SMALL_BLIND,
    "2": Kind.BIG_BLIND,
    "3": Kind.CALL,
    "4": Kind.CHECK,
    "5": Kind.BET,
    "7": Kind.WAGER,
    "15": Kind.ANTE,
    "23": Kind.RAISE,
    "Pocket": Kind.SHOW,
    "Flop": Kind.FLOP,
    "Turn": Kind.TURN,
    "River": Kind.RIVER,
}


def _gather(pieces: pl.DataFrame) -> pl.DataFrame:
    """Each game, with the last header before it. A file may hold several sessions."""
    parts = _TEXT.str.splitn("</game>", 2).struct
    between = pl.when("IsStart").then(parts[1]).otherwise(_TEXT)
    stated = pl.when(between.str.contains("<gametype>", literal=True)).then(between)
    header = pl.coalesce(stated.forward_fill().over("File"), "Head")
    game = pl.when(parts[1].is_null()).then(_TEXT).otherwise(parts[0] + "</game>")
    games = pieces.with_columns(Header=header.shift(), Text=game).filter("IsStart")
    fields = pl.col("Header").str.splitn("<game ", 2).struct[0]
    context = fields.str.extract_all(f"<(?:{_LASTING})>[^<]*").list.join("")
    return notation.by_distinct(games, "Header", {"Context": context})


def _element(text: pl.Expr, name: str) -> pl.Expr:
    found = text.str.extract(f"<{name}>[^<]+", 0).str.strip_prefix(f"<{name}>")
    return found.str.strip_chars().str.replace_many(_ESCAPES)


def _attribute(name: str) -> pl.Expr:
    return _TAG.str.extract(f' {name}="[^"]+"', 0).str.strip_prefix(f' {name}="').str.head(-1)


def _session() -> list[dict[str, pl.Expr]]:
    title, table = _element(_CONTEXT, "gametype"), _element(_CONTEXT, "tablename")
    version = _element(_CONTEXT, "client_version").str.extract("^[0-9]+", 0)
    is_returned = (_element(_CONTEXT, "uncalled_bet_enabled") == "true") | (
        version.cast(pl.Int32, strict=False) >= 20
    )
    named = pl.when(_CONTEXT.str.contains("<tournamentname>")).then(table)
    currency = pl.coalesce(_element(_CONTEXT, name) for name in ("tablecurrency", "currency"))
    facts = {
        "Hero": _element(_CONTEXT, "nickname"),
        "TableName": table,
        "MaxSeats": _element(_CONTEXT, "tablesize"),
        "Currency": pl.when(_element(_CONTEXT, "mode").ne_missing("fun")).then(currency),
        "TournamentId": pl.coalesce(
            _element(_CONTEXT, "tournamentcode"), named.str.extract("([0-9]+)[^0-9]*$"), named
        ),
        "HoldsUncalled": ~is_returned.fill_null(False),
    }
    # Five-card Omaha may have no name.
    spelt = title.str.replace(r"\bL\b", "Limit").str.replace("^PL ", "Omaha PL ")
    stakes = title.str.extract("L (.*/.*)")
    return [notation.game_and_betting(spelt) | facts, notation.blinds(stakes)]


def _read(texts: pl.DataFrame) -> Reading:
    hands = notation.by_distinct(texts, "Context", *_session())
    tags = texts.select("TextIndex", Words=_TEXT.str.split("<")).explode("Words")
    players = tags.filter(_TAG.str.starts_with("player ")).with_columns(
        Player=_attribute("name").str.replace_many(_ESCAPES)
    )
    seats = _with_amount(players, "chips", Kind.SEAT).with_columns(
        Seat=_attribute("seat").cast(pl.Int32, strict=False)
    )
    wins = _with_amount(players.filter(_TAG.str.contains(' win="[^"]*[1-9]')), "win", Kind.COLLECT)
    play = _play(tags)
    pockets = play.filter(Kind=Kind.SHOW).with_columns(Size=pl.col("Cards").str.count_matches(" "))
    known = ~pl.col("Cards").str.contains("^[X ]*$")
    dealt = pockets.filter(known).join(
        hands.select("TextIndex", Player="Hero"), on=["TextIndex", "Player"], how="semi"
    )
    found = [seats, play.filter((KIND != Kind.SHOW) | known), wins]
    events = pl.concat([*found, dealt.with_columns(Kind=Kind.DEALT)], how="diagonal_relaxed")

    number, date = pl.col("No"), _element(_TEXT, "startdate")
    actions = play.filter(_TAG.str.starts_with("action"))
    has_gap = of_hand(actions, number.max() - number.min() + 1 != pl.len())
    own_blinds = {n: hundredths(_element(_TEXT, n.lower())) for n in ("SmallBlind", "BigBlind")}
    hands = hands.with_columns(
        *(pl.coalesce(name, blind) for name, blind in own_blinds.items()),
        Site=pl.lit("iPoker"),
        HandId=_HAND_ID,
        Time=pl.coalesce(notation.time(date), notation.day_first(date)),
        Game=notation.by_hole_size(pl.col("Game"), of_hand(pockets, pl.max("Size") + 1)),
        Button=of_hand(seats.filter(_TAG.str.contains(' dealer="1"')), pl.first("Seat")),
        Problem=pl.coalesce(
            "Problem",
            pl.when(~_TEXT.str.ends_with("</game>")).then(pl.lit("cut off: the game has no end")),
            pl.when(has_gap).then(pl.lit("not understood: its actions' numbers have a gap")),
        ),
    )
    is_unread = (KIND == Kind.SEAT) & pl.any_horizontal(pl.col("Seat", "Player").is_null())
    is_unread |= pl.col("Amount").is_null() & ((KIND <= Kind.COLLECT) | (KIND == Kind.SEAT))
    kind = pl.when(is_unread | KIND.is_null()).then(Kind.NOT_UNDERSTOOD).otherwise(KIND)
    return Reading(hands, events.with_columns(Kind=kind))


def _with_amount(tags: pl.DataFrame, name: str, kind: Kind | pl.Expr) -> pl.DataFrame:
    tags = tags.with_columns(Kind=kind, Money=_attribute(name))
    return notation.by_distinct(tags, "Money", {"Amount": hundredths(pl.col("Money"))})


def _play(tags: pl.DataFrame) -> pl.DataFrame:
    """The cards and actions, in the order of their numbers, which may not be the text's."""
    number, is_round = pl.col("No"), _TAG.str.starts_with("round")
    play = (
        tags.filter(_TAG.str.contains("^(?:round|cards|action) "))
        .with_columns(No=_attribute("no").cast(pl.Int32, strict=False))
        .with_columns(Round=pl.when(is_round).then(number).forward_fill())
        .filter(~is_round)
        .sort("TextIndex", "Round", "No", maintain_order=True)
    )
    cards = pl.when(_TAG.str.starts_with("cards")).then(_TAG).str.extract("[^>]*$", 0)
    kind = _attribute("type").replace_strict(_TYPES, default=None, return_dtype=pl.Int32)
    return _with_amount(play, "sum", kind).with_columns(
        Player=_attribute("player").str.replace_many(_ESCAPES),
        Cards=cards.str.strip_chars().str.to_uppercase().str.replace_many(_SPELLINGS),
        Means=pl.when(KIND == Kind.RAISE).then(Means.TO).otherwise(Means.ADDS),
    )


IPOKER = Format(
    name="iPoker",
    start="<game ",
    number="iPoker-" + _HAND_ID,
    read=_read,
    mark=r"<general>[\s\S]*<gametype>",
    gather=_gather,
)
