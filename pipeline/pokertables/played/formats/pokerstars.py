"""PokerStars' format, which its skins, club apps and converters write under their own names."""

from collections.abc import Sequence

import polars as pl

from pokertables.played import times
from pokertables.played.formats import notation
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.lines import PLAYER, Rule, read_lines
from pokertables.played.formats.notation import AMOUNT, CARD, CARDS, MONEY, SIGN, TIME, hundredths

_NUMBERED = "(?:Zoom |Home Game )?(?:Hand|Game) #"
_STARTS = [
    f"PokerStars {_NUMBERED}",
    f'[A-Za-z0-9][A-Za-z0-9 .]{{1,30}} {_NUMBERED}[A-Za-z0-9_]+:[^"\n]*{TIME}',
    '[^:"\n]{0,60}PokerStars[^:"\n]{0,30}:[^\n]*[0-9]:[0-9]{2}:[0-9]{2}',  # Other languages.
]
_OTHER_LANGUAGES = r"(?m)^(?:Platz|Siège|Place|Asiento|Lugar|Posto|Plaats|Miejsce|Место) [0-9]+ ?:"

_OPENING = pl.col("Text").str.extract("^[^:\n]*:?", 0)
HAND_ID = _OPENING.str.extract("#[A-Za-z0-9_]+:|[0-9]{5,}", 0).str.strip_chars("#:")
_SITE = _OPENING.str.replace(f"^.*PokerStars.*| ?{_NUMBERED}.*", "").replace("", "PokerStars")

_ALL_IN = f"(?P<IsAllIn> and is all-in| and has reached the {MONEY} cap)?"
_SUMMED_UP = rf"Seat [0-9]+: {PLAYER}(?: ?\((?:button|small blind|big blind|button blind)\))*"
_DEEDS = {
    "calls": Kind.CALL,
    "bets": Kind.BET,
    "posts (?:the ante|an ante of|ante)": Kind.ANTE,
    "posts small blind": Kind.SMALL_BLIND,
    "posts big blind": Kind.BIG_BLIND,
    "posts small & big blinds": Kind.BOTH_BLINDS,
    "posts missed blind": Kind.MISSED_BLIND,
    "posts button blind": Kind.BUTTON_BLIND,
}
STREETS = [
    Rule(
        rf"\*\*\* (?:(?P<Run>FIRST|SECOND|THIRD) )?{kind.name} \*\*\* +"
        rf"(?P<Cards>(?:\[ ?{CARD}(?: {CARD})* ?\] ?){{1,3}})",
        kind,
    )
    for kind in (Kind.FLOP, Kind.TURN, Kind.RIVER)
]
RULES = [
    Rule(
        rf"Seat (?P<Seat>[1-9]|1[01]): {PLAYER} \({AMOUNT} in [Cc]hips(?:, [^()]*)?\)"
        r"(?: is sitting out| out of hand \([^()]*\))?",
        Kind.SEAT,
    ),
    Rule(f"{PLAYER}: folds(?: {CARDS})?", Kind.FOLD),
    Rule(f"{PLAYER}: checks", Kind.CHECK),
    *(Rule(f"{PLAYER}: {words} {AMOUNT}{_ALL_IN}", kind) for words, kind in _DEEDS.items()),
    Rule(f"{PLAYER}: raises (?:{MONEY} )?to {AMOUNT}{_ALL_IN}", Kind.RAISE, Means.TO),
    Rule(f"{PLAYER}: (?:posts )?straddle {AMOUNT}{_ALL_IN}", Kind.STRADDLE, Means.TO),
    Rule(f"Dealt to {PLAYER} {CARDS}", Kind.DEALT),
    Rule(rf"{PLAYER}: shows {CARDS}(?: \([^()]*\))?", Kind.SHOW),
    Rule(f"{_SUMMED_UP} showed {CARDS}(?: and .*)?", Kind.SHOW),
    Rule(f"{_SUMMED_UP} mucked {CARDS}", Kind.SEEN),
    Rule(f"{PLAYER} collected {AMOUNT} from (?:main |side )?pot(?:-[0-9]+)?", Kind.COLLECT),
    Rule(rf"{PLAYER} cashed out the hand for {AMOUNT}(?: \| Cash Out Fee {MONEY})?", Kind.CASH_OUT),
    Rule(
        f"{PLAYER} wins (?:the )?{AMOUNT} (?:bounty )?for (?:eliminating|splitting the elim).*",
        Kind.BOUNTY,
    ),
    *STREETS,
    Rule(f"(?:FIRST )?Board:? {CARDS}", Kind.BOARD),
    Rule(f"(?:STP added|Cash Drop to Pot) ?: (?:total )?{AMOUNT}", Kind.ADDED),
    Rule(
        "Table (?:'(?P<TableName>.*)'(?: (?P<MaxSeats>[0-9]{1,2})-max)?)?.* "
        "Seat #(?P<Button>[0-9]{1,2}) is the button"
    ),
    Rule(rf"Total pot:? (?P<Pot>{MONEY})(?: (?:Main|Side) pot[^|]*)?(?P<Fees>(?: ?\| [^|]*)*)"),
    Rule("(?P<Cancelled>Hand cancell?ed)"),
    Rule(f'{PLAYER} said, ".*"'),
]


def read(texts: pl.DataFrame, rules: Sequence[Rule] = RULES) -> Reading:
    """Read hands in this format. The first line goes by its parts: name, description and times."""
    reading = read_lines(texts, rules, suspect=f": .*{SIGN}[0-9]| cashed out")
    header = pl.col("Header")
    hands = (
        reading.hands.with_columns(Header=notation.FIRST_LINE, Site=_SITE, HandId=HAND_ID)
        .with_columns(Times=header.str.extract(f"{TIME}.*", 0))
        .with_columns(
            Description=header.str.strip_suffix(pl.col("Times").fill_null(""))
            .str.splitn(":", 2)
            .struct[1]
        )
    )
    hands = _with_time(notation.by_distinct(hands, "Description", *_described()))
    fees = pl.col("Fees").str.extract_all(rf"\| (?:Rake|Jackpot|Bingo|Fortune) {MONEY}")
    tax = pl.col("Fees").str.extract(rf"\| Tax {MONEY}", 0)
    hands = notation.by_distinct(
        hands, "Fees", {"Taken": notation.total(fees.list.join(";")), "Tax": hundredths(tax)}
    )
    return Reading(_judged(hands, reading.events), reading.events)


def _described() -> list[dict[str, pl.Expr]]:
    description, stakes = pl.col("Description"), pl.col("Stakes")
    low, high = (hundredths(stakes.struct[name]) for name in ("Low", "High"))
    is_limit = pl.col("Betting") == "Limit"  # It states its two bets. The smaller is the big blind.
    blinds = rf"(?:\(|, )(?:Button Blind )?(?P<Low>{MONEY})(?:/(?P<High>{MONEY}))?[ /()]"
    code = description.str.extract(r"([A-Z]{3})\)[ -]*$")
    after_game = description.str.replace(f"^.*(?:{notation.GAME})", "")
    sign = notation.currency(stakes.struct["Low"])
    return [
        notation.game_and_betting(description) | {"Stakes": after_game.str.extract_groups(blinds)},
        {
            "TournamentId": description.str.extract("Tournament #([0-9]+)"),
            "SmallBlind": pl.when(~is_limit & high.is_not_null()).then(low),
            "BigBlind": pl.when(is_limit).then(low).otherwise(pl.coalesce(high, low)),
            "Currency": pl.when(sign.is_not_null()).then(pl.coalesce(code, sign)),
        },
    ]


def _with_time(hands: pl.DataFrame) -> pl.DataFrame:
    """Read the time. The player's own may come first, with Eastern Time after it in brackets."""
    own, eastern = pl.col("Times"), pl.col("Times").str.extract(r"\[.*", 0)
    zone = pl.col("Written").str.extract("^[^\\[]*", 0).str.extract(" [(]?[A-Z][-+A-Z0-9]*", 0)
    clocks = [
        hands.select(Written=written).select(
            Time=notation.time(pl.col("Written")), Zone=zone.str.strip_chars(" (")
        )
        for written in (
            pl.coalesce(eastern.str.slice(1), own),
            pl.when(eastern.is_not_null()).then(own),
        )
    ]
    return hands.hstack(times.settled(*clocks))


def _judged(hands: pl.DataFrame, events: pl.DataFrame) -> pl.DataFrame:
    pot, tax = pl.col("Total"), pl.col("Tax").fill_null(0)
    hands = notation.by_distinct(hands, "Pot", {"Total": hundredths(pl.col("Pot"))})
    paid = events.select("TextIndex", "Amount").filter(events["Kind"] == Kind.COLLECT)
    hands = hands.join(paid.group_by("TextIndex").sum(), on="TextIndex", how="left")
    seated = events["TextIndex"].filter(events["Kind"] == Kind.SEAT).unique().implode()
    unseated = pl.when(~pl.col("TextIndex").is_in(seated)).then("Text")
    is_unread = pl.any_horizontal(pl.col("Time", "Game", "BigBlind").is_null())
    return hands.with_columns(
        Pot=pot,
        # Tax may be paid outside the pot.
        Fees=pl.col("Taken")
        + pl.when(pl.col("Amount") + pl.col("Taken") == pot).then(0).otherwise(tax),
        IsFast=pl.col("Header").str.contains("Zoom"),
        IsRanked=pl.col("Game") != "short-deck",  # Not confirmed, so nothing is claimed.
        WithholdsCashOut=True,
        Problem=pl.coalesce(
            pl.when(pl.col("Cancelled").is_not_null()).then(pl.lit("cancelled")),
            pl.when(unseated.str.contains(_OTHER_LANGUAGES)).then(
                pl.lit("another language: only English is read")
            ),
            "Problem",
            pl.when(pot.is_null()).then(pl.lit("cut off: it has no total pot")),
            pl.when("RepeatsPot").then(pl.lit("run together: it has more than one total pot")),
            pl.when(is_unread).then("not understood: " + pl.col("Header").str.head(200)),
        ),
    )


POKERSTARS = Format(
    name="PokerStars",
    start="|".join(_STARTS),
    number=pl.concat_str(_SITE, HAND_ID, separator="-"),
    read=read,
)
