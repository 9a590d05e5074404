"""iPoker's XML: a session's header, then its games. It is read as text, so no entity expands."""

import polars as pl

from pokertables.cards.card import NAMES
from pokertables.played.formats import common, notation
from pokertables.played.formats.common import KIND, TEXT, of_hand
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.notation import hundredths

_TAG, _CONTEXT = pl.col("Words"), pl.col("Context")
_HAND_ID = TEXT.str.extract('gamecode="[0-9]+"', 0).str.extract("[0-9]+", 0)
_LASTING = (
    "client_version|uncalled_bet_enabled|mode|gametype|tablename|tablecurrency|currency|tablesize"
    "|nickname|tournamentcode|tournamentname"
)
_ESCAPES = {"&lt;": "<", "&gt;": ">", "&quot;": '"', "&apos;": "'", "&amp;": "&", "\xa0": " "}
_SPELLINGS = {card[1].upper() + card[0].replace("T", "10"): card for card in NAMES[:52]}
_TYPES = {"0": Kind.FOLD, "1": Kind.SMALL_BLIND, "2": Kind.BIG_BLIND, "3": Kind.CALL}
_TYPES |= {"4": Kind.CHECK, "5": Kind.BET, "7": Kind.WAGER, "15": Kind.ANTE, "23": Kind.RAISE}
_TYPES |= common.STREETS | {"Pocket": Kind.SHOW}


def _gather(pieces: pl.DataFrame) -> pl.DataFrame:
    """Give each game the last header before it, since a file may hold several sessions."""
    parts = TEXT.str.splitn("</game>", 2).struct
    between = pl.when("IsStart").then(parts[1]).otherwise(TEXT)
    stated = pl.when(between.str.contains("<gametype>", literal=True)).then(between)
    header = pl.coalesce(stated.forward_fill().over("File"), "Head")
    game = pl.when(parts[1].is_null()).then(TEXT).otherwise(parts[0] + "</game>")
    games = pieces.with_columns(Header=header.shift(), Text=game).filter("IsStart")
    fields = pl.col("Header").str.splitn("<game ", 2).struct[0]
    context = fields.str.extract_all(f"<(?:{_LASTING})>[^<]*").list.join("")
    return notation.by_distinct(games, "Header", {"Context": context})


def _element(text: pl.Expr, name: str) -> pl.Expr:
    found = text.str.extract(f"<{name}>[^<]+", 0).str.strip_prefix(f"<{name}>")
    return found.str.strip_chars().str.replace_many(_ESCAPES)


def _attribute(name: str) -> pl.Expr:
    return _TAG.str.extract(f' {name}="[^"]+"', 0).str.strip_prefix(f' {name}="').str.head(-1)


def _number(name: str) -> pl.Expr:
    return _attribute(name).cast(pl.Int32, strict=False)


def _session() -> list[dict[str, pl.Expr]]:
    title, table = _element(_CONTEXT, "gametype"), _element(_CONTEXT, "tablename")
    version = _element(_CONTEXT, "client_version").str.extract("^[0-9]+", 0)
    is_returned = _element(_CONTEXT, "uncalled_bet_enabled") == "true"
    is_returned |= version.cast(pl.Int32, strict=False) >= 20  # Since then it always is.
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
    tags = texts.select("TextIndex", Words=TEXT.str.split("<")).explode("Words")
    players, play = tags.filter(_TAG.str.starts_with("player ")), _play(tags)
    seats = _events(players, Kind.SEAT, "name", "chips").with_columns(Seat=_number("seat"))
    wins = _events(
        players.filter(_TAG.str.contains(' win="[^"]*[1-9]')), Kind.COLLECT, "name", "win"
    )
    pockets, is_known = play.filter(Kind=Kind.SHOW), ~pl.col("Cards").str.contains("^[X ]*$")
    own = pockets.join(hands.select("TextIndex", Player="Hero"), ["TextIndex", "Player"], "semi")
    dealt = own.filter(is_known).with_columns(Kind=Kind.DEALT)
    events = common.checked(
        [seats, dealt, play.filter(KIND.ne_missing(Kind.SHOW) | is_known), wins]
    )

    number, date = pl.col("No"), _element(TEXT, "startdate")
    has_gap = of_hand(play.drop_nulls("No"), number.max() - number.min() + 1 != pl.len())
    size = of_hand(pockets, pl.col("Cards").str.count_matches(" ").max() + 1)
    causes = {
        "cut off: the game has no end": ~TEXT.str.ends_with("</game>"),
        "not understood: its actions' numbers have a gap": has_gap,
    }
    hands = hands.with_columns(
        common.problem(causes),
        *(
            pl.coalesce(n, hundredths(_element(TEXT, n.lower())))
            for n in ("SmallBlind", "BigBlind")
        ),
        Site=pl.lit("iPoker"),
        HandId=_HAND_ID,
        Time=pl.coalesce(notation.time(date), notation.day_first(date)),
        Game=notation.by_hole_size(pl.col("Game"), size),
        Button=of_hand(seats.filter(_TAG.str.contains(' dealer="1"')), pl.first("Seat")),
    )
    return Reading(hands, events)


def _events(tags: pl.DataFrame, kind: Kind | pl.Expr, player: str, amount: str) -> pl.DataFrame:
    name = _attribute(player).str.replace_many(_ESCAPES)
    tags = tags.with_columns(Kind=kind, Player=name, Money=_attribute(amount))
    return notation.by_distinct(tags, "Money", {"Amount": hundredths(pl.col("Money"))})


def _play(tags: pl.DataFrame) -> pl.DataFrame:
    """The cards and actions, in the order of their numbers, which may not be the text's."""
    play = tags.filter(_TAG.str.contains("^(?:round|cards|action) ")).with_columns(No=_number("no"))
    is_round = _TAG.str.starts_with("round")
    play = play.with_columns(Round=pl.when(is_round).then("No").forward_fill()).filter(~is_round)
    cards = pl.when(_TAG.str.starts_with("cards")).then(_TAG).str.extract("[^>]*$", 0)
    kind = _attribute("type").replace_strict(_TYPES, default=None, return_dtype=pl.Int32)
    play = play.sort("TextIndex", "Round", "No", maintain_order=True)
    return _events(play, kind, "player", "sum").with_columns(
        Cards=cards.str.strip_chars().str.to_uppercase().str.replace_many(_SPELLINGS),
        Means=pl.when(KIND == Kind.RAISE).then(Means.TO),
    )


_MARK = r"<general>[\s\S]*<gametype>"
IPOKER = Format("iPoker", "<game ", "iPoker-" + _HAND_ID, _read, mark=_MARK, gather=_gather)
