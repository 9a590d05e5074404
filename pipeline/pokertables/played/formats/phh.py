"""PHH, the open standard in TOML: a hand in a .phh file, or a table for each in a .phhs.

Patterns read it, since they are ten times as quick as a TOML parser.
"""

import polars as pl

from pokertables.played.dealing import NONE
from pokertables.played.formats import common, notation
from pokertables.played.formats.common import KIND, TEXT, of_hand
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.notation import CARD, exact_hundredths

_PLACE = pl.col("Place")
_STRING = r"""(?:'[^'\n]*'|"(?:[^"\\\n]|\\.)*")"""
_LONG_STRING = r"""(?s:'''.*?'''|\"\"\".*?\"\"\")"""
_ITEMS = rf"""(?:{_STRING}|[^\[\]'"=])*"""
_VALUE = rf"(?:{_STRING}|\[{_ITEMS}\]|[-+\w.:]+)"
_HEADER = r"""\[[-\w"' .]+\]"""
_IS_TOML = rf"^\s*(?:{_HEADER})?(?:\s*\n(?:\w+ *= *{_VALUE}|_\w+ *=.*))*\s*$"
_GAMES = {"T": "holdem", "S": "short-deck", "O": "omaha", "O/8": "omaha-hi-lo"}
_BETTING = {"N": "No Limit", "P": "Pot Limit", "F": "Limit"}
_DEEDS = {"f": Kind.FOLD, "cc": Kind.WAGER, "cbr": Kind.RAISE, "sm": Kind.SHOW, "dh": Kind.SEEN}
_HELD = "(?:[2-9TJQKA?][cdhs?])+"
_ACTION = rf"^(?:d db (?:{CARD})+|d dh p\d+ {_HELD}|p\d+ (?:f|cc|cbr [0-9.]+|sm(?: -| {_HELD})?))$"
_NEEDED = {"Stack": "starting_stacks", "Ante": "antes", "Blind": "blinds_or_straddles"}
_LISTS = _NEEDED | {"Seat": "seats", "Won": "winnings", "Finish": "finishing_stacks"}
_FACTS = "variant venue hand time time_zone time_zone_abbreviation currency event table"


def _value(key: str) -> pl.Expr:
    found = TEXT.str.extract(rf"\n{key} *= *{_VALUE}", 0)
    return found.str.strip_prefix(f"\n{key}").str.strip_chars_start(" =").alias(key)


def _unquoted(name: str) -> pl.Expr:
    value = pl.col(name)
    escaped = pl.when(value.str.contains(r'^".*\\')).then(value).str.json_path_match("$")
    bare = pl.when(value.str.contains("""^['"]""")).then(value.str.slice(1).str.head(-1))
    return pl.coalesce(escaped, bare, value)


def _read(texts: pl.DataFrame) -> Reading:
    # Few texts have comments, indents or long strings. They are taken out.
    few = pl.when(TEXT.str.contains("#|\n |\t|'{3}|\"{3}")).then(TEXT)
    odd = few.str.replace_all(_LONG_STRING, "''").str.replace_all(f"({_STRING})|#.*", "$1")
    plain = "\n" + pl.coalesce(odd.str.replace_all("(?m)^[ \t]+|\t", ""), TEXT)
    hands = texts.with_columns(Text=plain).with_columns(
        *map(_value, _FACTS.split()),
        **{n: _value(key).str.strip_chars("[], \n").str.split(",") for n, key in _LISTS.items()},
        Player=_value("players").str.extract_all(_STRING),
        Words=_value("actions").str.extract_all(_STRING),
        Problem=pl.lit(None, pl.String),
    )
    variant, sizes = pl.col("variant"), pl.col(*_LISTS, "Player").list.len()
    lacks = pl.any_horizontal(pl.col(*_NEEDED, "Words").is_null())
    causes = {
        notation.ANOTHER_GAME: variant.str.contains("^[NPF](?:7S|R$|2L|B$)"),
        "run together: it has several lists of actions": TEXT.str.count_matches("\nactions *=") > 1,
        "not understood: a line is cut off, or is no key and value": ~TEXT.str.contains(_IS_TOML),
        "not understood: it lacks its antes, blinds, stacks or actions": lacks,
        "impossible: its lists differ in size": pl.min_horizontal(sizes) < pl.max_horizontal(sizes),
    }
    clock = pl.format("{}-{}-{} {}", *map(_value, ["year", "month", "day"]), "time")
    sign = notation.currency(_value("currency_symbol"))
    hands = hands.with_columns(map(_unquoted, _FACTS.split())).with_columns(
        common.problem(causes),
        Site=pl.col("venue").fill_null("PHH"),
        HandId="hand",
        Time=notation.time(clock),
        Zone=pl.coalesce("time_zone", "time_zone_abbreviation"),
        Game=variant.str.slice(1).replace_strict(_GAMES, default=None),
        Betting=variant.str.head(1).replace_strict(_BETTING, default=None),
        Currency=pl.coalesce("currency", sign, pl.lit("Chips")),
        TournamentId=pl.when(TEXT.str.contains("\nlevel *=")).then("event"),
        TableName="table",
        MaxSeats=_value("seat_count"),
        IsAnonymous=pl.col("Player").is_null(),
        HoldsUncalled=None,
        MayOmitWinnings=True,
    )
    players = _players(sound := hands.filter(pl.col("Problem").is_null()))
    big = of_hand(players.filter(Post=Kind.BIG_BLIND), pl.first("Blind"))
    hands = hands.with_columns(
        SmallBlind=of_hand(players.filter(Post=Kind.SMALL_BLIND), pl.first("Blind")),
        BigBlind=pl.coalesce(big, exact_hundredths(_value("min_bet"))),
        Button=of_hand(players, pl.last("Seat")),
    )
    return Reading(hands, common.checked([*_money(players), _actions(sound, players)]))


def _players(hands: pl.DataFrame) -> pl.DataFrame:
    """List the players, from the small blind. Heads-up, antes and blinds are listed in reverse."""
    count, columns, posts = pl.col("Count"), [*_LISTS, "Player"], pl.col("Ante", "Blind")
    numbers = pl.col(list(_LISTS)).str.strip_chars().str.replace_all("_", "", literal=True)
    figures = numbers.cast(pl.Float64, strict=False).fill_null(float("nan"))
    players = (
        hands.select("TextIndex", *columns, Count=pl.col("Stack").list.len())
        .with_columns(pl.when(count == 2).then(posts.list.reverse()).otherwise(posts))
        .with_columns(Place=pl.int_ranges(count, dtype=pl.Int32))
        .with_columns(pl.col(columns).fill_null(pl.lit(None, pl.String).repeat_by(count)))
        .explode(*columns, "Place")
        .with_columns(pl.when(pl.col(list(_LISTS)).is_not_null()).then(figures))
    )
    blind, turn = pl.col("Blind"), pl.when(count == 2).then(1 - _PLACE).otherwise(_PLACE)
    is_alone, is_last = blind.sum().over("TextIndex") == blind, count - 1 == _PLACE
    post = pl.coalesce(  # A newcomer's post is written as a negative.
        pl.when((blind < 0) | (turn == 1) | (turn == 0) & is_alone).then(Kind.BIG_BLIND),
        pl.when(turn == 0).then(Kind.SMALL_BLIND),
        pl.when(is_alone, is_last).then(Kind.BUTTON_BLIND).otherwise(Kind.STRADDLE),
    )
    seat = pl.col("Seat")  # They must go once round the table.
    is_round = ((seat.diff() < 0).sum() + (seat.last() > seat.first()) == 1).over("TextIndex")
    return players.with_columns(
        Blind=exact_hundredths(blind.abs()),
        Seat=pl.when(is_round).then(seat).otherwise(_PLACE + 1).cast(pl.Int32, strict=False),
        Player=pl.coalesce(_unquoted("Player"), pl.format("p{}", _PLACE + 1)),
        Post=pl.when(blind != 0).then(post),
    )


def _money(players: pl.DataFrame) -> list[pl.DataFrame]:
    """Make the events of stacks, posts and winnings. A short post is listed whole."""

    def events(wanted: pl.Expr, kind: Kind | str, amount: pl.Expr) -> pl.DataFrame:
        return players.filter(wanted).select("TextIndex", "Seat", Kind=kind, Amount=amount)

    stack, ante, won, finish = map(pl.col, ["Stack", "Ante", "Won", "Finish"])
    left = exact_hundredths((stack - ante).clip(0))
    blind = pl.when(left < pl.col("Blind")).then(left).otherwise("Blind")
    blinds = events(pl.col("Post").is_not_null() & left.ne_missing(0), "Post", blind)
    chips = pl.when(stack.is_infinite()).then(NONE).otherwise(exact_hundredths(stack))
    return [
        players.select("TextIndex", "Seat", "Player", Kind=Kind.SEAT, Amount=chips),
        events(ante != 0, Kind.ANTE, exact_hundredths(ante.clip(upper_bound=stack))),
        blinds.sort("Kind", maintain_order=True),
        events(won != 0, Kind.COLLECT, exact_hundredths(won)),
        events(~finish.is_infinite(), Kind.FINISH, exact_hundredths(finish)),
    ]


def _actions(hands: pl.DataFrame, players: pl.DataFrame) -> pl.DataFrame:
    said, deed, rest = pl.col("Said"), pl.col("Deed"), pl.col("Rest")
    words = {"Said": pl.col("Words").str.replace("#.*", "").str.strip_chars("'\" ")}
    parts = {
        "Deed": pl.when(said.str.contains(_ACTION)).then(said.str.extract("cbr|cc|f|sm|d[hb]", 0)),
        "Place": said.str.extract("p[0-9]+", 0).str.slice(1).cast(pl.Int32, strict=False) - 1,
        "Rest": said.str.extract("[^ ]*$", 0),
    }
    meaning = {
        "Kind": pl.coalesce(
            pl.when(deed == "sm", rest == "sm").then(Kind.MUCK),
            pl.when(deed == "sm", rest.str.contains(r"^\?+$")).then(Kind.SEEN),
            deed.replace_strict(_DEEDS | {"db": Kind.FLOP}, default=None, return_dtype=pl.Int32),
        ),
        "Means": pl.when(deed == "cc").then(Means.IMPLIED).when(deed == "cbr").then(Means.TO),
        "Amount": pl.when(deed == "cbr").then(exact_hundredths(rest)),
        "Cards": pl.when(rest.str.contains(CARD)).then(rest),
    }
    actions = hands.select("TextIndex", "Words").explode("Words")
    actions = notation.by_distinct(actions, "Words", words, parts, meaning).filter(said != "")
    # The deals to the board are the flop, the turn and the river. What a fourth is, is not said.
    deals = KIND.eq_missing(Kind.FLOP).cum_sum().cast(pl.Int32)
    earlier = pl.when(pl.col("TextIndex").is_first_distinct()).then(deals.shift(fill_value=0))
    street = deals - earlier.forward_fill() - 1
    kind = pl.when(KIND == Kind.FLOP).then(pl.when(street < 3).then(KIND + street)).otherwise(KIND)
    seats, actions = players["TextIndex", "Place", "Seat"], actions.with_columns(Kind=kind)
    return actions.join(seats, ["TextIndex", "Place"], "left", maintain_order="left")


PHH = Format(
    name="PHH",
    start=f"(?m)^{_HEADER}",
    number=pl.format(  # Only a long number is a site's own. A short one counts a session's hands.
        "{}-{}", _value("venue").str.strip_chars("'\""), _value("hand").str.extract("^.{7,}", 0)
    ),
    read=_read,
    mark=r"""(?m)^[ \t]*variant\s*=\s*['"][NPF][0-9A-Z/]+['"]""",
    gather=lambda pieces: pieces.filter(pl.col("IsStart") | TEXT.str.contains(r"(?m)^\s*\w+\s*=")),
)
