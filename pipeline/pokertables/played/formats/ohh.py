"""OHH, the Open Hand History standard: a JSON object for each hand."""

import polars as pl

from pokertables.played.formats import notation
from pokertables.played.formats.common import KIND, of_hand
from pokertables.played.formats.format import Format, Kind, Reading
from pokertables.played.formats.notation import rounded_hundredths


def _object(texts: str = "", numbers: str = "", **others: pl.DataType) -> pl.Struct:
    fields = dict.fromkeys(texts.split(), pl.String) | dict.fromkeys(numbers.split(), pl.Float64)
    return pl.Struct(fields | others)


_TEXT, _TEXTS = pl.col("Text"), pl.List(pl.String)
_ACTION = _object("action player_id", "amount", cards=_TEXTS, is_allin=pl.Boolean())
_WIN = _object("player_id", "win_amount cashout_amount")
_HAND = _object(
    "site_name network_name game_number start_date_utc game_type table_name table_size currency "
    "dealer_seat hero_player_id",
    "small_blind_amount big_blind_amount",
    flags=_TEXTS,
    tournament=pl.Boolean(),
    tournament_info=_object("tournament_number"),
    tournament_bounties=pl.List(_object("player_id", "bounty_won")),
    bet_limit=_object("bet_type"),
    players=pl.List(_object("id name seat", "starting_stack", cards=_TEXTS)),
    rounds=pl.List(_object("street", cards=_TEXTS, actions=pl.List(_ACTION))),
    pots=pl.List(_object("", "amount rake jackpot", player_wins=pl.List(_WIN))),
)
_STREETS = {"Flop": Kind.FLOP, "Turn": Kind.TURN, "River": Kind.RIVER}
_DEEDS = {
    "Post Ante": Kind.ANTE,
    "Post SB": Kind.SMALL_BLIND,
    "Post BB": Kind.BIG_BLIND,
    "Post Extra Blind": Kind.BIG_BLIND,
    "Post Dead": Kind.MISSED_BLIND,
    "Straddle": Kind.STRADDLE,
    "Added To Pot": Kind.ADDED,
    "Add to Pot": Kind.ADDED,
    **{kind.name.title(): kind for kind in Kind if Kind.FOLD <= kind <= Kind.RAISE},
    "Dealt Cards": Kind.SEEN,
    "Shows Cards": Kind.SHOW,
    "Mucks Cards": Kind.MUCK,
}
_COMINGS = ["Added Chips", "Sits Down", "Stands Up"]


def _decoded(texts: pl.DataFrame) -> pl.DataFrame:
    """The hands that are valid. Polars refuses a whole batch for one that is not, so halve it."""
    wrapped = pl.format('{{"Index":{},"Hand":{}}}', "TextIndex", "Text")
    layout = pl.Struct({"Index": pl.Int32, "Hand": _object(ohh=_HAND)})
    try:
        found = texts.select(wrapped).to_series().str.json_decode(layout).struct.unnest()
        if found["Index"].equals(texts["TextIndex"]):
            return found.select(pl.col("Hand").struct["ohh"].struct.unnest(), TextIndex="Index")
    except pl.exceptions.ComputeError:
        pass
    if (half := texts.height // 2) == 0:
        return pl.DataFrame(schema={**_HAND.to_schema(), "TextIndex": pl.Int32})
    return pl.concat([_decoded(texts[:half]), _decoded(texts[half:])])


def _each(rows: pl.DataFrame, name: str, *kept: str) -> pl.DataFrame:
    return rows.select("TextIndex", *kept, name).explode(name).drop_nulls(name).unnest(name)


def _read(texts: pl.DataFrame) -> Reading:
    found = _decoded(texts)
    pots, flags = _each(found, "pots"), pl.col("flags").list
    events = _events(found, pots)
    title = pl.concat_str("game_type", pl.col("bet_limit").struct["bet_type"], separator=" ")
    hands = texts.select("TextIndex", "Text").join(found, on="TextIndex", how="left")
    hands = hands.with_columns(
        Title=title, IsValid=pl.col("TextIndex").is_in(found["TextIndex"].implode())
    )
    hands = notation.by_distinct(hands, "Title", notation.game_and_betting(pl.col("Title")))
    held = of_hand(events.filter(KIND.is_between(Kind.DEALT, Kind.MUCK)), pl.max("Size"))
    start, number = pl.col("start_date_utc"), pl.col("tournament_info").struct["tournament_number"]
    blinds = pl.col("small_blind_amount", "big_blind_amount")
    hands = hands.with_columns(rounded_hundredths(blinds).replace(0, None)).select(
        "TextIndex",
        "Betting",
        Site=pl.coalesce(pl.col("site_name", "network_name").replace("", None), pl.lit("OHH")),
        HandId=pl.col("game_number").replace("", None),
        Time=notation.time(start),
        Zone=start.str.extract("[-+][0-9]{2}:[0-9]{2}$", 0).fill_null("UTC"),
        Game=notation.by_hole_size(pl.col("Game"), held),
        SmallBlind="small_blind_amount",
        BigBlind="big_blind_amount",
        Currency=pl.col("currency").replace(["PPC", ""], [None, None]),
        TournamentId=pl.when("tournament").then(pl.coalesce(number, "table_name", pl.lit(""))),
        TableName="table_name",
        MaxSeats="table_size",
        Button="dealer_seat",
        Pot=of_hand(pots, rounded_hundredths(pl.sum("amount"))).fill_null(0),
        Fees=of_hand(pots, rounded_hundredths(pl.sum("rake") + pl.sum("jackpot"))),
        IsFast=flags.contains("Fast"),
        IsAnonymous=flags.contains("Anonymous"),
        Problem=pl.when(~pl.col("IsValid"))
        .then(pl.lit("not understood: it is cut off, or is not JSON as OHH lays it out"))
        .otherwise("Problem"),
    )
    return Reading(hands, events)


def _events(hands: pl.DataFrame, pots: pl.DataFrame) -> pl.DataFrame:
    players = _each(hands, "players", "hero_player_id").rename({"id": "player_id"})
    rounds = _each(hands, "rounds").with_row_index("Round")
    street, cards = pl.col("street"), pl.col("cards").list
    streets = rounds.filter(street.is_in(list(_STREETS)), cards.join("") != "").select(
        *("TextIndex", "Round", "cards"),
        Kind=street.replace_strict(_STREETS, return_dtype=pl.Int32),
        Run=street.cum_count().over("TextIndex", street),
    )
    actions = _each(rounds, "actions", "Round").filter(~pl.col("action").is_in(_COMINGS))
    actions = actions.with_columns(
        Kind=pl.col("action").replace_strict(_DEEDS, default=None, return_dtype=pl.Int32)
    )
    wins, is_cashed = _each(pots, "player_wins"), pl.col("cashout_amount") > 0
    events = [
        players.with_columns(Kind=Kind.SEAT, Player="name", amount="starting_stack").drop("cards"),
        pl.concat([streets, actions], how="diagonal").sort("Round", maintain_order=True),
        players.filter(cards.join("") != "").with_columns(Kind=Kind.SEEN),
        wins.filter(pl.col("win_amount") != 0).with_columns(Kind=Kind.COLLECT, amount="win_amount"),
        wins.filter(is_cashed).with_columns(action=pl.lit("cashout_amount")),
        _each(hands, "tournament_bounties").with_columns(Kind=Kind.BOUNTY, amount="bounty_won"),
    ]
    is_hero = pl.col("player_id") == pl.col("hero_player_id")
    seats = players.select("TextIndex", "player_id", Seat="seat", IsHero=is_hero)
    is_unread = (KIND == Kind.SEAT) & pl.any_horizontal(pl.col("Seat", "Player").is_null())
    return (
        pl.concat(events, how="diagonal_relaxed")
        .join(seats, on=["TextIndex", "player_id"], how="left", maintain_order="left")
        .select(
            *("TextIndex", "Player", "Seat", "Run"),
            Kind=pl.when(is_unread | KIND.is_null())
            .then(Kind.NOT_UNDERSTOOD)
            .when(KIND == Kind.SEEN, "IsHero")
            .then(Kind.DEALT)
            .otherwise(KIND),
            Amount=rounded_hundredths(pl.col("amount")),
            Cards=cards.join(" ").str.replace_all("10", "T", literal=True),
            Size=cards.len(),
            IsAllIn=pl.col("is_allin"),
            Words="action",
        )
    )


def _said(key: str) -> pl.Expr:
    found = _TEXT.str.extract(rf'"{key}"\s*:\s*(?:"[^"]+"|[0-9]+)', 0)
    return found.str.strip_prefix(f'"{key}"').str.strip_chars('": \n')


OHH = Format(
    name="OHH",
    start=r'\{\s*(?:"[^"\n]*"\s*:[^{}\[\],]*,\s*)*"ohh"\s*:',
    # Only a long number is a site's own. A short one needs its time.
    number=pl.coalesce(
        pl.format("{}-{}", _said("site_name"), _said("game_number").str.extract("^.{7,}", 0)),
        pl.format("{}-{}-{}", *map(_said, ["table_name", "game_number", "start_date_utc"])),
    ),
    read=_read,
    mark=r'"ohh"\s*:\s*\{',
    gather=lambda pieces: pieces.filter("IsStart").with_columns(_TEXT.str.strip_chars_end(",] \n")),
)
