"""From hands' texts to what their lines state. Adding up and judging are the SQL models' work.

A player's line is read from its end, where the wording is fixed, and what is left must be one of
the hand's own names. So a name may hold anything, and a line about anyone else counts for nothing.
"""

import re
from datetime import timedelta
from functools import partial

import polars as pl

from pokertables.cards.card import NAMES
from pokertables.played.histories import MOST_HAND_CHARACTERS
from pokertables.played.sites import SITES
from pokertables.played.sites.grammar import CURRENCIES, PLAYER, VARIANTS, Site

_RUNS = {"FIRST": 1, "SECOND": 2, "THIRD": 3}
_STREETS = {"FLOP": 1, "TURN": 2, "RIVER": 3}
_MOST_CARDS = 6
_HOUR = timedelta(hours=1)

_LINE = pl.col("Words")
_UNENDED = _LINE.str.strip_suffix(pl.col("Ending"))
_WHO = (pl.col("Player").hash() ^ pl.col("TextIndex").cast(pl.UInt64)).alias("Who")
"""A name within its hand, as one number: that joins three times as fast as the two columns."""
_SEAT = ["TextIndex", "Seat"]

_MONEY = pl.Decimal(18, 2)

PLACE = pl.format("{}:{}", "File", "Line")
"""The HandKey of a text that has nothing else to be known by."""


def _money(text: pl.Expr) -> pl.Expr:
    return text.str.replace_all(",", "", literal=True).cast(_MONEY)


def _mask(cards: pl.Expr) -> pl.Expr:
    """A bit a card, as in Holdings."""
    bits = {name: 1 << face for face, name in enumerate(NAMES)}
    each = (cards.str.slice(3 * place, 2) for place in range(_MOST_CARDS))
    return pl.sum_horizontal(c.replace_strict(bits, default=0, return_dtype=pl.Int64) for c in each)


_CARDS = pl.col("Cards").str.replace_all(r"[\[\]]", "")
_MEANINGS = {
    "Amount": [_money(pl.col("Amount"))],
    "Seat": [pl.col("Seat").cast(pl.Int32)],
    "Cards": [
        _CARDS,
        _mask(_CARDS).alias("CardMask"),
        ((_CARDS.str.len_bytes() + 1) // 3).alias("CardCount"),
    ],
}
"""What a pattern's groups become, where they do not stay text."""


def identified(texts: pl.DataFrame) -> pl.DataFrame:
    """The texts, in order, with their Site, HandKey and the parts of their first line."""
    text, header = pl.col("Text"), pl.col("Header")
    site_name = pl.coalesce(
        pl.when(header.str.contains(site.start)).then(pl.lit(site.name)) for site in SITES
    )
    facts = pl.coalesce(
        pl.when(pl.col("Site") == site.name).then(header.str.extract_groups(site.header))
        for site in SITES
    )
    key = pl.format("{}-{}-{}", "Site", "HandId", pl.col("PlayedAt").dt.strftime("%Y%m%d%H%M%S"))
    # A first line with nothing after it may itself be cut off, so its time cannot be trusted.
    is_known = pl.col("Site").is_not_null() & text.str.contains("\n", literal=True)
    return (
        texts.lazy()
        .select("File", "Line", "Text", Header=text.str.extract("^.*", 0).str.strip_chars())
        .with_columns(Site=site_name)
        .with_columns(Facts=facts)
        .unnest("Facts")
        .with_columns(PlayedAt=_time_in_utc())
        .with_columns(HandKey=pl.when(is_known).then(pl.coalesce(key, header)).otherwise(PLACE))
        .drop("Time", "Zone")
        .collect(engine="in-memory")
    )


def _time_in_utc() -> pl.Expr:
    time = pl.col("Time").str.to_datetime("%Y/%m/%d %H:%M:%S", time_unit="us", strict=False)
    utc = time
    for zone, place in (each for site in SITES for each in site.zones.items()):
        # A time that the clocks skipped in spring is an hour after one that they did not.
        converted = pl.coalesce(_from_zone(time, place), _from_zone(time - _HOUR, place) + _HOUR)
        utc = pl.when(pl.col("Zone") == zone).then(converted).otherwise(utc)
    return utc


def _from_zone(time: pl.Expr, place: str) -> pl.Expr:
    local = time.dt.replace_time_zone(place, ambiguous="earliest", non_existent="null")
    return local.dt.convert_time_zone("UTC").dt.replace_time_zone(None)


def parse(texts: pl.DataFrame) -> dict[str, pl.DataFrame]:
    """The models' inputs, by name, from identified texts that have a TextIndex."""
    # A text with no first line is set aside whichever site's patterns it meets.
    site_name = pl.col("Site").fill_null(SITES[0].name)
    of_sites = [(site, texts.filter(site_name == site.name)) for site in SITES]
    parsed = [_parse(site, own) for site, own in of_sites if own.height]
    return {name: pl.concat(frames[name] for frames in parsed) for name in parsed[0]}


class _Lines:
    """A site's lines. Each is taken by the first pattern that it meets."""

    def __init__(self, texts: pl.DataFrame) -> None:
        self._left = (
            texts.select("TextIndex", Words=pl.col("Text").str.split("\n"))
            .explode("Words")
            .with_columns(_LINE.str.strip_chars_end())
            .with_row_index("Place")
        )

    def take(self, pattern: str) -> pl.DataFrame:
        """The lines that meet it, with a column for each of its groups."""
        opening, has_player, ending = pattern.partition(PLAYER)
        if not has_player:
            return _with_groups(self._take(_LINE.str.contains(pattern)), pattern, "Words")
        if not opening:
            self._left = self._left.with_columns(Ending=_found(ending))
            lines = self._take(pl.col("Ending").is_not_null())
            self._left = self._left.drop("Ending")
            return _with_groups(lines, ending, "Ending").with_columns(Player=_UNENDED)
        lines = self._take(_LINE.str.contains(pattern))
        lines = lines.with_columns(Opening=_found(opening), Ending=_found(ending))
        lines = _with_groups(_with_groups(lines, opening, "Opening"), ending, "Ending")
        return lines.with_columns(Player=_UNENDED.str.strip_prefix(pl.col("Opening")))

    def _take(self, meets: pl.Expr) -> pl.DataFrame:
        mask = self._left.select(meets).to_series()
        lines = self._left.filter(mask)
        self._left = self._left.filter(~mask) if lines.height else self._left
        return lines

    def of_players(self, pattern: str, names: pl.DataFrame) -> pl.DataFrame:
        """As `take`, with each line's Seat. One that names no player of its hand is put back."""
        seats = names.select(_WHO, "Seat")
        lines = self.take(pattern).with_columns(_WHO)
        lines = lines.join(seats, on="Who", how="left", maintain_order="left")
        self._left = self._left.vstack(lines.filter(pl.col("Seat").is_null())[self._left.columns])
        return lines.drop_nulls("Seat")

    def after_a_name(self, words: str, names: pl.DataFrame) -> pl.DataFrame:
        """Those left in which these words follow a player's name, the longest that fits."""
        deed = _LINE.str.strip_prefix(pl.col("Player"))
        return (
            self.take(words)
            .join(names, on="TextIndex")
            .filter(_LINE.str.starts_with(pl.col("Player")))
            .filter(deed.str.len_bytes() == deed.str.len_bytes().min().over("Place"))
            .filter(deed.str.contains(f"^(?:{words})"))
        )


def _found(pattern: str) -> pl.Expr:
    """Finding a match is several times quicker than finding its groups."""
    return _LINE.str.extract(re.sub(r"\(\?P<\w+>", "(?:", pattern), 0)


def _with_groups(lines: pl.DataFrame, pattern: str, name: str) -> pl.DataFrame:
    """The pattern's groups in that column, whose every different text is read once."""
    if not (groups := re.findall(r"\(\?P<(\w+)>", pattern)):
        return lines
    read = lines.select(pl.col(name).unique())
    read = read.with_columns(Groups=pl.col(name).str.extract_groups(pattern)).unnest("Groups")
    read = read.with_columns(meaning for group in groups for meaning in _MEANINGS.get(group, []))
    return lines.join(read, on=name, how="left", maintain_order="left")


def _parse(site: Site, texts: pl.DataFrame) -> dict[str, pl.DataFrame]:
    lines = _Lines(texts)
    listed = lines.take(site.seat).select(*_SEAT, "Player", Stack="Amount")
    # A hand that repeats a name or a seat is set aside; meanwhile no join may multiply its lines.
    place = pl.col("TextIndex") * 100 + pl.col("Seat")
    seats = listed.filter(_WHO.is_first_distinct(), place.is_first_distinct())
    names = seats.drop("Stack")
    of_players = partial(lines.of_players, names=names)
    actions, dealt = of_players(site.action), of_players(site.dealt)
    lines.take(site.idle)
    streets = _streets(lines.take(site.street))
    summed_up = (
        lines.take(site.summary_cards)
        .join(names, on=_SEAT)
        .filter(pl.col("Named").str.starts_with(pl.col("Player")))
    )
    seen = {
        "Dealt": dealt,
        "Folded": actions.drop_nulls("Cards"),
        "Mucked": summed_up.filter(pl.col("Showed").is_null()),
        "Shown": pl.concat(
            [of_players(site.shows), summed_up.drop_nulls("Showed")], how="diagonal"
        ),
    }
    winnings = [of_players(site.collects).select(*_SEAT, "Amount", IsCashOut=False)]
    for pattern, sign in site.cashes_out.items():
        amount = pl.col("Amount") * sign if sign else pl.lit(0)
        found = of_players(pattern).with_columns(Amount=amount.cast(_MONEY), IsCashOut=True)
        winnings.append(found.select(winnings[0].columns))
    return {
        "ParsedHands": _hands(site, texts, lines, listed, names),
        "ParsedSeats": seats,
        "ParsedActions": _actions(site, actions, streets),
        "ParsedStreets": streets,
        "ParsedCards": pl.concat(
            rows.select(*_SEAT, "CardMask", "CardCount").with_columns(Seen=pl.lit(how))
            for how, rows in seen.items()
        ),
        "ParsedWinnings": pl.concat(winnings),
    }


def _hands(
    site: Site, texts: pl.DataFrame, lines: _Lines, listed: pl.DataFrame, names: pl.DataFrame
) -> pl.DataFrame:
    each_fee = _money(pl.element().str.extract("[0-9.,]+$", 0))
    fees = pl.col("Fees").str.extract_all(site.fee).list.eval(each_fee).list.sum()
    facts = [
        (lines.take(site.table), {"Button": pl.first("Button").cast(pl.Int32)}),
        (
            lines.take(site.total).with_columns(fees.cast(_MONEY)),
            {"Totals": pl.len(), "Pot": pl.first("Amount"), "Fees": pl.first("Fees")},
        ),
        (lines.take(site.board), {"SummaryBoard": pl.first("Cards")}),
        (lines.take(site.adds), {"Added": pl.sum("Amount").cast(_MONEY)}),
        (lines.take(site.cancelled), {"IsCancelled": pl.len() > 0}),
        (lines.after_a_name(site.moves_money, names), {"StrangeLine": _LINE.first()}),
        (listed, {"SeatLines": pl.len()}),
    ]
    hands = texts.join(_descriptions(site, texts), on="Description", how="left")
    for found, columns in facts:
        hands = hands.join(found.group_by("TextIndex").agg(**columns), on="TextIndex", how="left")
    text = pl.col("Text")
    return (
        hands.with_columns(
            IsTooLong=text.str.len_chars() > MOST_HAND_CHARACTERS,
            HasManyLines=text.str.contains("^(?:.*\n){3}"),
            PaysCashedOutPots=site.pays_cashed_out_pots,
        )
        .drop("Text", "Description")
        .sort("TextIndex")
    )


def _descriptions(site: Site, texts: pl.DataFrame) -> pl.DataFrame:
    """What each different Description says of the game and the stakes."""
    description = pl.col("Description")
    variants = pl.DataFrame(
        {
            "Name": name,
            "Game": variant.name,
            "HoleSize": variant.hole_size,
            "LowestCard": variant.deck.cards[0],
            "IsRanked": not variant.deck.short_deck or site.ranks_short_deck_as_we_do,
        }
        for name, variant in ((name, VARIANTS[game]) for name, game in site.games.items())
    )
    currency = (
        pl.when(pl.col("TournamentId").is_not_null())
        .then(pl.lit("Tournament Chips"))
        .when(pl.col("Sign").is_null())
        .then(pl.lit("Play Money"))
        .otherwise(pl.coalesce("Code", pl.col("Sign").replace(CURRENCIES)))
    )
    return (
        texts.select(description.unique())
        .with_columns(
            description.str.extract_groups(site.description).struct.unnest(),
            TournamentId=description.str.extract("Tournament #([0-9]+)"),
        )
        .join(variants, on="Name")
        .with_columns(
            pl.col("Betting").fill_null("Pot Limit"),  # As in PLO.
            Currency=currency,
            Low=_money(pl.col("Low")),
            High=_money(pl.col("High")),
        )
        .drop("Name", "Sign", "Code")
    )


def _streets(lines: pl.DataFrame) -> pl.DataFrame:
    return lines.select(
        "TextIndex",
        "Place",
        "Cards",
        "CardMask",
        "CardCount",
        IsRun=pl.col("Run").is_not_null(),
        Run=pl.col("Run").replace_strict(_RUNS, default=1, return_dtype=pl.Int32),
        Street=pl.col("Street").replace_strict(_STREETS, return_dtype=pl.Int32),
    )


def _actions(site: Site, lines: pl.DataFrame, streets: pl.DataFrame) -> pl.DataFrame:
    """Each on the street that was last dealt in its own hand. 0 is before the flop."""
    last_dealt = streets.select("Place", "Street", "IsRun", Dealer="TextIndex")
    is_dealt = pl.when(pl.col("Dealer") == pl.col("TextIndex"))
    return lines.join_asof(last_dealt, on="Place", check_sortedness=False).select(
        *_SEAT,
        "Place",
        Street=is_dealt.then("Street").otherwise(0),
        IsAfterRun=is_dealt.then("IsRun").otherwise(False),
        Deed=pl.col("Verb").replace_strict(site.verbs, return_dtype=pl.String),
        Stated="Amount",
        IsAllIn=pl.col("AllIn").is_not_null(),
    )
