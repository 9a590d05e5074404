"""PHH, the open standard in TOML: a hand in a .phh file, or a table for each in a .phhs.

Patterns read it, since they are ten times as quick as a TOML parser.
"""

import polars as pl

from pokertables.played.formats import notation
from pokertables.played.formats.common import KIND, of_hand
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.notation import CARD, rounded_hundredths

_TEXT, _WORDS, _PLACE = pl.col("Text"), pl.col("Words"), pl.col("Place")
_STRING = r"""(?:'[^'\n]*'|"(?:[^"\\\n]|\\.)*")"""
_LONG_STRING = r"""(?s:'''.*?'''|\"\"\".*?\"\"\")"""
_ITEMS = rf"""(?:{_STRING}|[^\[\]'"=])*"""
_VALUE = rf"(?:{_STRING}|\[{_ITEMS}\]|[-+\w.:]+)"
_HEADER = r"""\[[-\w"' .]+\]"""
_IS_TOML = rf"^\s*(?:{_HEADER})?(?:\s*\n(?:\w+ *= *{_VALUE}|_\w+ *=.*))*\s*$"
_GAMES = {"T": "holdem", "S": "short-deck", "O": "omaha", "O/8": "omaha-hi-lo"}
_BETTING = {"N": "No Limit", "P": "Pot Limit", "F": "Limit"}
_OTHER_GAMES = "^[NPF](?:7S|R$|2L|B$)"
_DEEDS = {"f": Kind.FOLD, "cc": Kind.WAGER, "cbr": Kind.RAISE, "sm": Kind.SHOW, "dh": Kind.SEEN}
_HELD = rf"(?:{CARD}|[2-9TJQKA?][cdhs?])+"
_ACTION = (
    rf"^(?:d db (?:{CARD})+|d dh p[0-9]+ {_HELD}|p[0-9]+ (?:f|cc|cbr [0-9.]+|sm(?: -| {_HELD})?))$"
)
_OF_PLAYERS = {
    "Stack": "starting_stacks",
    "Ante": "antes",
    "Blind": "blinds_or_straddles",
    "Seat": "seats",
    "Won": "winnings",
    "Finish": "finishing_stacks",
}


def _value(key: str) -> pl.Expr:
    found = _TEXT.str.extract(rf"\n{key} *= *{_VALUE}", 0)
    return found.str.strip_prefix(f"\n{key}").str.strip_chars_start(" =")


def _unquoted(value: pl.Expr) -> pl.Expr:
    is_escaped = value.str.starts_with('"') & value.str.contains("\\", literal=True)
    bare = pl.when(value.str.contains("""^['"]""")).then(value.str.slice(1).str.head(-1))
    return pl.coalesce(pl.when(is_escaped).then(value).str.json_path_match("$"), bare, value)


def _said(key: str) -> pl.Expr:
    return _unquoted(_value(key))


def _plain(texts: pl.DataFrame) -> pl.DataFrame:
    """With each key at the start of a line, and with no comment or long string, which few have."""
    is_odd = _TEXT.str.contains_any(["#", "\n ", "\t", "'''", '"""'])
    odd = pl.when(is_odd).then(_TEXT).str.replace_all(_LONG_STRING, "''")
    odd = odd.str.replace_all(f"({_STRING})|#.*", "$1").str.replace_all("(?m)^[ \t]+|\t", "")
    return texts.with_columns(Text="\n" + pl.coalesce(odd, _TEXT))


def _read(texts: pl.DataFrame) -> Reading:
    variant, zone = (
        pl.col("Variant"),
        pl.coalesce(map(_said, ["time_zone", "time_zone_abbreviation"])),
    )
    lists = {
        name: _value(key).str.strip_chars("[], \n").str.split(",")
        for name, key in _OF_PLAYERS.items()
    }
    clock = pl.format("{}-{}-{} {}", *map(_value, ["year", "month", "day"]), _said("time"))
    hands = _plain(texts).with_columns(
        **lists,
        Player=_value("players").str.extract_all(_STRING),
        Words=_value("actions").str.extract_all(_STRING),
        Variant=_said("variant"),
        Site=_said("venue").fill_null("PHH"),
        HandId=_said("hand"),
        Time=notation.time(clock),
        Zone=zone,
        Currency=pl.coalesce(
            _said("currency"), notation.currency(_value("currency_symbol")), pl.lit("Chips")
        ),
        TournamentId=pl.when(_value("level").is_not_null()).then(_said("event")),
        TableName=_said("table"),
        MaxSeats=_value("seat_count"),
        Least=rounded_hundredths(_value("(?:min|small)_bet").str.extract("[0-9.]+$", 0)),
    )
    sizes = [pl.col(name).list.len() for name in [*lists, "Player"]]
    fits = pl.all_horizontal(size.fill_null(sizes[0]) == sizes[0] for size in sizes[1:])
    is_whole = pl.all_horizontal(pl.col("Variant", "Stack", "Ante", "Blind", "Words").is_not_null())
    hands = hands.with_columns(
        Game=variant.str.slice(1).replace_strict(_GAMES, default=None),
        Betting=variant.str.head(1).replace_strict(_BETTING, default=None),
        IsAnonymous=pl.col("Player").is_null(),
        HoldsUncalled=None,
        MayOmitWinnings=True,
        Problem=pl.when(variant.str.contains(_OTHER_GAMES))
        .then(pl.lit(notation.ANOTHER_GAME))
        .when(_TEXT.str.count_matches("\nactions *=") > 1)
        .then(pl.lit("run together: it has more than one list of actions"))
        .when(~_TEXT.str.contains(_IS_TOML))
        .then(pl.lit("not understood: a line is cut off, or is no key and value"))
        .when(~is_whole)
        .then(pl.lit("not understood: it lacks its variant, antes, blinds, stacks or actions"))
        .when(~fits)
        .then(pl.lit("impossible: its lists are not of one length")),
    )
    sound = hands.filter(pl.col("Problem").is_null())
    players = _players(sound)
    hands = hands.with_columns(
        Button=of_hand(players, pl.last("Seat")),
        SmallBlind=of_hand(players.filter(Post=Kind.SMALL_BLIND), pl.first("Blind")),
        BigBlind=pl.coalesce(
            of_hand(players.filter(Post=Kind.BIG_BLIND), pl.first("Blind")), "Least"
        ),
    )
    events = [*_seats_and_money(players), _actions(sound, players)]
    return Reading(hands, pl.concat(events, how="diagonal_relaxed"))


def _players(hands: pl.DataFrame) -> pl.DataFrame:
    """A row for each, from the small blind. Heads-up, antes and blinds are listed in reverse."""
    count, columns = pl.col("Count"), [*_OF_PLAYERS, "Player"]
    posts = pl.col("Ante", "Blind")
    players = (
        hands.select("TextIndex", *columns, Count=pl.col("Stack").list.len())
        .with_columns(pl.when(count == 2).then(posts.list.reverse()).otherwise(posts))
        .with_columns(Place=pl.int_ranges(count, dtype=pl.Int32))
        .with_columns(pl.col(columns).fill_null(pl.lit(None, pl.String).repeat_by(count)))
        .explode(*columns, "Place")
    )
    numbers = pl.col(list(_OF_PLAYERS)).str.strip_chars().str.replace_all("_", "", literal=True)
    figures = numbers.cast(pl.Float64, strict=False)
    blind, turn = pl.col("Blind"), pl.when(count == 2).then(1 - _PLACE).otherwise(_PLACE)
    is_read = pl.all_horizontal(figures.is_not_null() | numbers.is_null())
    players = players.with_columns(figures, IsRead=is_read)
    is_alone = (turn == 0) & (count > 2) & (blind.shift(-1) <= 0)
    return players.with_columns(
        rounded_hundredths(pl.col("Stack", "Ante", "Won", "Finish")),
        Blind=rounded_hundredths(blind.abs()),
        Seat=pl.col("Seat").cast(pl.Int32, strict=False).fill_null(_PLACE + 1),
        Player=pl.coalesce(_unquoted(pl.col("Player")), pl.format("p{}", _PLACE + 1)),
        Post=pl.when(blind == 0)
        .then(None)
        .when((blind < 0) | (turn == 1) | is_alone)  # A newcomer's post is written as a negative.
        .then(Kind.BIG_BLIND)
        .when(turn == 0)
        .then(Kind.SMALL_BLIND)
        .when((count - 1 == _PLACE) & (blind.abs().sum().over("TextIndex") == blind))
        .then(Kind.BUTTON_BLIND)
        .otherwise(Kind.STRADDLE),
    )


def _seats_and_money(players: pl.DataFrame) -> list[pl.DataFrame]:
    def events(wanted: pl.Expr, kind: Kind | str, amount: pl.Expr | str) -> pl.DataFrame:
        return players.filter(wanted).select("TextIndex", "Seat", Kind=kind, Amount=amount)

    stack, ante, blind = pl.col("Stack"), pl.col("Ante"), pl.col("Blind")
    left = (stack - ante).clip(0)
    return [
        players.select("TextIndex", "Seat", "Player", Kind=Kind.SEAT, Amount=stack),
        events(~pl.col("IsRead"), Kind.NOT_UNDERSTOOD, ante),
        events(ante > 0, Kind.ANTE, pl.min_horizontal(ante, stack)),
        events((blind > 0) & left.ne_missing(0), "Post", pl.min_horizontal(blind, left)).sort(
            "Kind", maintain_order=True
        ),
        events(pl.col("Won") > 0, Kind.COLLECT, "Won"),
        events(pl.col("Finish").is_not_null(), Kind.FINISH, "Finish"),
    ]


def _actions(hands: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    said, deed, rest = pl.col("Said"), pl.col("Deed"), pl.col("Rest")
    words = {"Said": _WORDS.str.strip_chars("'\"").str.replace("#.*", "").str.strip_chars()}
    parts = {
        "Deed": pl.when(said.str.contains(_ACTION)).then(said.str.extract("cbr|cc|f|sm|d[hb]", 0)),
        "Place": said.str.extract("p[0-9]+", 0).str.slice(1).cast(pl.Int32, strict=False) - 1,
        "Rest": said.str.extract("[^ ]*$", 0),
    }
    meaning = {
        "Kind": pl.when(rest == "sm")
        .then(Kind.MUCK)
        .when(deed == "sm", rest.str.contains(r"^\?+$"))
        .then(Kind.SEEN)
        .when(deed == "db")
        .then(Kind.FLOP)
        .otherwise(deed.replace_strict(_DEEDS, default=Kind.NOT_UNDERSTOOD, return_dtype=pl.Int32)),
        "Means": pl.when(deed == "cc").then(Means.IMPLIED).when(deed == "cbr").then(Means.TO),
        "Amount": pl.when(deed == "cbr").then(rounded_hundredths(rest)),
        "Cards": pl.when(rest.str.contains(CARD)).then(rest),
    }
    actions = hands.select("TextIndex", "Words").explode("Words")
    actions = notation.by_distinct(actions, "Words", words, parts, meaning).filter(said != "")
    # The deals to the board are the flop, the turn and the river. What a fourth is, is not said.
    deals = (KIND == Kind.FLOP).cum_sum().cast(pl.Int32)
    earlier = pl.when(pl.col("TextIndex").is_first_distinct()).then(deals.shift(fill_value=0))
    street = deals - earlier.forward_fill() - 1
    dealt = pl.when(street < 3).then(KIND + street).otherwise(Kind.NOT_UNDERSTOOD)
    seats = players.select("TextIndex", "Place", "Seat")
    return actions.with_columns(Kind=pl.when(KIND == Kind.FLOP).then(dealt).otherwise(KIND)).join(
        seats, on=["TextIndex", "Place"], how="left", maintain_order="left"
    )


PHH = Format(
    name="PHH",
    start=f"(?m)^{_HEADER}",
    # Only a long number is a site's own. A short one counts the hands of some session.
    number=pl.format("{}-{}", _said("venue"), _said("hand").str.extract("^[0-9]{7,}$", 0)),
    read=_read,
    mark=r"""(?m)^[ \t]*variant[ \t]*=[ \t]*['"][NPF][0-9A-Z/]+['"]""",
    gather=lambda pieces: pieces.filter(pl.col("IsStart") | _TEXT.str.contains(r"(?m)^\s*\w+\s*=")),
)
