"""OHH, the Open Hand History standard: a JSON object for each hand."""

import polars as pl

from pokertables.played.formats import common, notation
from pokertables.played.formats.common import KIND, TEXT, of_hand
from pokertables.played.formats.format import Format, Kind, Reading
from pokertables.played.formats.notation import exact_hundredths


def _object(texts: str = "", numbers: str = "", **others: pl.DataType) -> pl.Struct:
    fields = dict.fromkeys(texts.split(), pl.String) | dict.fromkeys(numbers.split(), pl.Float64)
    return pl.Struct(fields | others)


_TEXTS = pl.List(pl.String)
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
_DEEDS = common.STREETS | {k.name.title(): k for k in Kind if Kind.STRADDLE <= k <= Kind.RAISE}
_DEEDS |= {"Post Ante": Kind.ANTE, "Post SB": Kind.SMALL_BLIND, "Post BB": Kind.BIG_BLIND}
_DEEDS |= {"Post Extra Blind": Kind.BIG_BLIND, "Post Dead": Kind.MISSED_BLIND}
_DEEDS |= {"Dealt Cards": Kind.SEEN, "Shows Cards": Kind.SHOW, "Mucks Cards": Kind.MUCK}
_DEEDS |= {"Added To Pot": Kind.ADDED, "Add to Pot": Kind.ADDED}
_COMINGS = ["Added Chips", "Sits Down", "Stands Up"]


def _decoded(texts: pl.DataFrame) -> pl.DataFrame:
    """Decode the valid hands. Polars refuses a whole batch for one that is not: halve it."""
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
    found = pl.concat(map(_decoded, texts.iter_slices(256)), rechunk=True)  # These fit the cache.
    pots, flags, start = _each(found, "pots"), pl.col("flags").list, pl.col("start_date_utc")
    events = _events(found, pots)
    title = pl.concat_str("game_type", pl.col("bet_limit").struct[0], separator=" ")
    held = of_hand(events.filter(KIND.is_between(Kind.DEALT, Kind.MUCK)), pl.max("Size"))
    tournament = pl.coalesce(pl.col("tournament_info").struct[0], "table_name", pl.lit(""))
    is_invalid = ~pl.col("TextIndex").is_in(found["TextIndex"].implode())
    hands = texts.select("TextIndex").join(found, on="TextIndex", how="left")
    hands = common.titled(hands, title).with_columns(
        common.problem({"not understood: it is cut off, or not JSON as OHH has it": is_invalid}),
        Site=pl.coalesce(pl.col("site_name", "network_name").replace("", None), pl.lit("OHH")),
        HandId=pl.col("game_number").replace("", None),
        Time=notation.time(start),
        Zone=start.str.extract("[-+][0-9]{2}:[0-9]{2}$", 0).fill_null("UTC"),
        Game=notation.by_hole_size(pl.col("Game"), held),
        SmallBlind=exact_hundredths(pl.col("small_blind_amount")).replace(0, None),
        BigBlind=exact_hundredths(pl.col("big_blind_amount")).replace(0, None),
        Currency=pl.col("currency").replace({"PPC": None, "": None}),
        TournamentId=pl.when("tournament").then(tournament),
        TableName="table_name",
        MaxSeats="table_size",
        Button="dealer_seat",
        Pot=of_hand(pots, exact_hundredths(pl.sum("amount"))).fill_null(0),
        Fees=of_hand(pots, exact_hundredths(pl.sum("rake") + pl.sum("jackpot"))),
        IsFast=flags.contains("Fast"),
        IsAnonymous=flags.contains("Anonymous"),
    )
    return Reading(hands, events)


def _events(hands: pl.DataFrame, pots: pl.DataFrame) -> pl.DataFrame:
    players = _each(hands, "players", "hero_player_id").rename({"id": "player_id"})
    rounds, wins = _each(hands, "rounds").with_row_index("Round"), _each(pots, "player_wins")
    deed, cards = pl.col("action"), pl.col("cards").list
    streets = rounds.select("TextIndex", "Round", "cards", action="street")
    streets = streets.filter(deed.is_in(list(common.STREETS)), cards.join("") != "")
    streets = streets.with_columns(Run=deed.cum_count().over("TextIndex", deed))
    actions = _each(rounds, "actions", "Round").filter(~deed.is_in(_COMINGS).fill_null(False))
    play = pl.concat([streets, actions], how="diagonal").sort("Round", maintain_order=True)
    found = [
        players.with_columns(Kind=Kind.SEAT, Player="name", amount="starting_stack").drop("cards"),
        play.with_columns(Kind=deed.replace_strict(_DEEDS, default=None, return_dtype=pl.Int32)),
        players.filter(cards.join("") != "").with_columns(Kind=Kind.SEEN),
        wins.filter(pl.col("win_amount") != 0).with_columns(Kind=Kind.COLLECT, amount="win_amount"),
        wins.filter(pl.col("cashout_amount") > 0).with_columns(action=pl.lit("cashout_amount")),
        _each(hands, "tournament_bounties").with_columns(Kind=Kind.BOUNTY, amount="bounty_won"),
    ]
    is_hero = pl.col("player_id") == pl.col("hero_player_id")
    seat = pl.col("seat").cast(pl.Int32, strict=False)
    seats = players.select("TextIndex", "player_id", Seat=seat, IsHero=is_hero)
    events = pl.concat(map(pl.DataFrame.lazy, found), how="diagonal_relaxed")
    events = events.join(seats.lazy(), ["TextIndex", "player_id"], "left", maintain_order="left")
    events = events.select(
        *("TextIndex", "Player", "Seat", "Run"),
        Kind=pl.when(KIND == Kind.SEEN, "IsHero").then(Kind.DEALT).otherwise(KIND),
        Amount=exact_hundredths(pl.col("amount")),
        Cards=cards.join(" ").str.replace_all("10", "T", literal=True),
        Size=cards.len(),
        IsAllIn="is_allin",
        Words=deed,
    )
    return common.checked([events.collect(engine="in-memory")])


def _said(key: str) -> pl.Expr:
    found = TEXT.str.extract(rf'"{key}"\s*:\s*(?:"[^"]+"|[0-9]+)', 0)
    return found.str.strip_prefix(f'"{key}"').str.strip_chars('": \n')


def _gather(pieces: pl.DataFrame) -> pl.DataFrame:
    """Hands may stand in an array."""
    hands = pieces.filter(TEXT.str.contains('"ohh"', literal=True))
    return hands.with_columns(TEXT.str.strip_chars_end(",] \n"))


OHH = Format(
    name="OHH",
    start=r'\{\s*(?:"\w+"\s*:[^{}\[\],]*,\s*)?"ohh"\s*:',  # Some put an id first.
    number=pl.coalesce(  # Only a long number is a site's own. A short one needs its time.
        pl.format("{}-{}", _said("site_name"), _said("game_number").str.extract("^.{7,}", 0)),
        pl.format("{}-{}-{}", *map(_said, ["table_name", "game_number", "start_date_utc"])),
    ),
    read=_read,
    mark=r'"ohh"\s*:\s*\{',
    gather=_gather,
    bulk=3,
)
