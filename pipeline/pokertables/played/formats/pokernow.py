"""PokerNow's log: a CSV of sentences, newest first. A player is an id, since names change."""

import polars as pl

from pokertables.played.formats import notation
from pokertables.played.formats.common import KIND, dead_button, of_hand, problem, read_every_line
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.lines import PLAYER, Rule
from pokertables.played.formats.notation import AMOUNT, FIRST_LINE, MONEY

_TEXT, _WORDS, _CONTEXT = pl.col("Text"), pl.col("Words"), pl.col("Context")
_STAMP = "[0-9]{4}-[0-9]{2}-[0-9]{2}T[0-9:.]+Z"
_OWN_ID = FIRST_LINE.str.extract(r"^[^(]*\(id: ([0-9a-z]+)\)")
_COUNT = FIRST_LINE.str.extract('^"?-- starting hand #([0-9]+) ')
_SPELLINGS = {"10": "T", "♣": "c", "♦": "d", "♥": "h", "♠": "s"}
_CARD = "(?:10|[2-9JQKA])[♣♦♥♠]"
_CARDS = f"(?P<Cards>{_CARD}(?:, {_CARD})*)"
_ALL_IN = "(?: and go all in)?"
_POSTS = {
    "an ante": Kind.ANTE,
    "a small blind": Kind.SMALL_BLIND,
    "a (?:missed )?big blind": Kind.BIG_BLIND,
    "a missing small blind": Kind.MISSED_BLIND,
}
_TOTALS = {"calls": Kind.CALL, "bets": Kind.BET, "raises to": Kind.RAISE}
_RULES = [
    Rule(rf'#(?P<Seat>[1-9]|10) {PLAYER}"" \({AMOUNT}\)', Kind.SEAT),
    Rule(f'{PLAYER}"" folds', Kind.FOLD),
    Rule(f'{PLAYER}"" checks', Kind.CHECK),
    *(Rule(f'{PLAYER}"" {w} {AMOUNT}{_ALL_IN}', kind, Means.TO) for w, kind in _TOTALS.items()),
    *(Rule(f'{PLAYER}"" posts {w} of {AMOUNT}{_ALL_IN}', kind) for w, kind in _POSTS.items()),
    Rule(f'{PLAYER}"" posts a straddle of {AMOUNT}{_ALL_IN}', Kind.STRADDLE, Means.TO),
    Rule(rf'{PLAYER}"" [a-z ]+ {AMOUNT}{_ALL_IN} \(bomb pot bet\){_ALL_IN}', Kind.ANTE),
    Rule(f'{PLAYER}"" collected {AMOUNT} from pot(?: [^"]*)?', Kind.COLLECT),
    Rule(f'{PLAYER}"" collected {AMOUNT} from the 7-2 bounty', Kind.RECEIVE),
    Rule(f'{PLAYER}"" paid {AMOUNT} for the 7-2 bounty to .*', Kind.PAY),
    Rule(rf'{PLAYER}"" shows a {_CARDS}\.', Kind.SHOW),
    Rule(f"Your hand is {_CARDS}", Kind.DEALT),
    *(
        Rule(
            rf"(?i:{kind.name})(?: \((?P<Run>second) (?:run|board)\))?: +"
            rf"(?P<Cards>(?:{_CARD},? )*\[{_CARD}(?:, {_CARD})*\])",
            kind,
        )
        for kind in (Kind.FLOP, Kind.TURN, Kind.RIVER)
    ),
    Rule("-- (?P<End>ending) hand #[0-9]+ --"),
    Rule(f'{PLAYER}"" chooses to [a-z .]*'),
]


def _id(name: pl.Expr) -> pl.Expr:
    return name.str.extract("[^ ]+$", 0)


def _gather(pieces: pl.DataFrame) -> pl.DataFrame:
    """Each hand's lines, oldest first, down to the next hand: cards may be shown after its end."""
    line = pl.col("Line")
    stamps = pl.col("Head").str.extract_all(_STAMP).list
    files = pieces.unique("File", maintain_order=True)
    files = files.select("File", IsTurned=(stamps.first() >= stamps.last()).fill_null(True))
    lines = (
        pieces.select("File", "Line", Text=_TEXT.str.split("\n"))
        .with_columns(line + pl.int_ranges(_TEXT.list.len()))
        .explode("Line", "Text")
        .filter(_TEXT != "")
        .join(files.with_row_index("Order"), on="File")
        .sort("Order", pl.when("IsTurned").then(-line).otherwise(line))
    )
    is_first = _TEXT.str.contains('^"?-- starting hand') | pl.col("Order").is_first_distinct()
    hands = (
        lines.group_by(is_first.cum_sum().alias("Hand"), maintain_order=True)
        .agg(pl.first("File", "Line"), "Text")
        .with_columns(_TEXT.list.join("\n"))
        .filter(_TEXT.str.contains("-- (?:starting|ending) hand"))
    )
    # A bomb pot has no blinds, so the hand before gives its stakes.
    posted = (
        _TEXT.str.extract(f'posts a {size} blind of {MONEY}"', 0).str.extract("[0-9.]+", 0)
        for size in ("small", "big")
    )
    stakes = (blind.forward_fill().backward_fill().over("File") for blind in posted)
    table = pl.col("File").str.extract(r"poker_now_log_([-\w]+)")
    facts = [fact.fill_null("") for fact in (*stakes, pl.col("Hero"), table)]
    return _with_hero(hands).with_columns(Context=pl.concat_str(facts, separator=" "))


def _with_hero(hands: pl.DataFrame) -> pl.DataFrame:
    """Your hand is names nobody. But whoever shows one of those cards in a file is its hero."""
    own, shown = _TEXT.str.extract('Your hand is [^"]*', 0), pl.col("Shown")
    heroes = (
        hands.select("File", Own=own, Shown=_TEXT.str.extract_all(f'[^ ]+"" shows a {_CARD}'))
        .explode("Shown")
        .filter(pl.col("Own").str.contains(_id(shown), literal=True))
        .select("File", Hero=shown.str.extract('^[^"]+', 0))
        .unique(maintain_order=True)
    )
    is_seated = _TEXT.str.contains(pl.format(' {}"" (', "Hero"), literal=True)
    found = hands.join(heroes, on="File").filter(is_seated).select("Hand", "Hero")
    return hands.join(
        found.unique("Hand", keep="none"), on="Hand", how="left", maintain_order="left"
    )


def _read(texts: pl.DataFrame) -> Reading:
    sentences = _TEXT.str.replace_all(f'"?[,;\t]"?{_STAMP}.*', "").str.replace("^.*", "")
    sentences = sentences.str.replace_all('\n"', "\n", literal=True)
    body = sentences.str.replace_many(["\nPlayer stacks: #", ") | #"], ["\n#", ")\n#"])
    reading = read_every_line(texts, body, _RULES)
    context, title = _CONTEXT.str.splitn(" ", 4).struct, pl.col("Title")
    hands = reading.hands.with_columns(
        Site=pl.lit("PokerNow"),
        HandId=pl.coalesce(_OWN_ID, _COUNT),
        Title=FIRST_LINE.str.extract(r"(?:No|Pot) Limit [^()]*", 0),
        Dealer=FIRST_LINE.str.extract(r'[^ ]+""\) --', 0).str.strip_suffix('"") --'),
        Time=notation.time(FIRST_LINE.str.extract(_STAMP, 0)),
        Zone=pl.lit("UTC"),
        SmallBlind=notation.hundredths(context[0]),
        BigBlind=notation.hundredths(context[1]),
        TableName=context[3].replace("", None),
        Currency=pl.lit("PokerNow Chips"),
        Fees=0,
    )
    hands = notation.by_distinct(
        hands, "Title", notation.game_and_betting(title.str.replace(r" ([56])\b", "$1"))
    )
    # What the room says of itself is passed over, and so is a hand that is nobody's.
    hero = of_hand(texts, context[2].replace("", None).first())
    events = reading.events.filter(
        (KIND != Kind.NOT_UNDERSTOOD) | _WORDS.str.contains(f'^["#]|^[^U].*{_CARD}')
    )
    events = events.with_columns(
        pl.col("Cards").str.replace_many(_SPELLINGS),
        Player=pl.when(KIND == Kind.DEALT).then(hero).otherwise(_id(pl.col("Player"))),
    )
    seats = events.filter(Kind=Kind.SEAT).select("TextIndex", "Player", "Seat")
    dealers = seats.join(hands.select("TextIndex", Player="Dealer"), on=["TextIndex", "Player"])
    posts = events.filter(KIND <= Kind.BIG_BLIND).drop("Seat")
    posts = posts.join(seats, on=["TextIndex", "Player"], maintain_order="left")
    is_headless = ~_TEXT.str.contains('^"?-- starting hand')
    hands = hands.with_columns(
        Problem=pl.when(is_headless)
        .then(pl.lit("cut off: it has no first line"))
        .otherwise(problem("End", "ending", "Time", "Game")),
        Button=pl.coalesce(of_hand(dealers, pl.first("Seat")), dead_button(posts)),
    )
    return Reading(hands, events)


POKERNOW = Format(
    name="PokerNow",
    start='(?m)^"?-- ending hand',
    number="PokerNow-"
    + pl.coalesce(_OWN_ID, pl.format("{}-{}", _COUNT, FIRST_LINE.str.extract(_STAMP, 0))),
    read=_read,
    mark=r'(?m)^"?entry"?[,;\t]"?at"?[,;\t]"?order',
    gather=_gather,
)
