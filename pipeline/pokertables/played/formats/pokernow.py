"""PokerNow's log: a CSV of sentences, newest first. A player is an id, since names change."""

import polars as pl

from pokertables.played.formats import common, notation
from pokertables.played.formats.common import KIND, TEXT, of_hand
from pokertables.played.formats.format import Format, Kind, Means, Reading
from pokertables.played.formats.lines import PLAYER, Rule
from pokertables.played.formats.notation import AMOUNT, FIRST_LINE, MONEY

_FIRST = '^"?-- starting hand'
_STAMP = "[0-9]{4}-[0-9]{2}-[0-9]{2}[T ][0-9:.]+(?:Z|[-+][0-9:]+)"
_OWN_ID = FIRST_LINE.str.extract(r"^[^(]*\(id: ([0-9a-z]+)\)")
_COUNT = FIRST_LINE.str.extract(f"{_FIRST} #([0-9]+) ")
_SPELLINGS = {"10": "T", "♣": "c", "♦": "d", "♥": "h", "♠": "s"}
_CARD = "(?:10|[2-9JQKA])[♣♦♥♠]"
_CARDS = f"(?P<Cards>{_CARD}(?:, {_CARD})*)"
_ALL_IN = "(?: and go all in)?"
_TOTALS = {"calls": Kind.CALL, "raises to": Kind.RAISE, "posts a straddle of": Kind.STRADDLE}
_POSTS = {"posts a missed big blind": Kind.BIG_BLIND, "posts a missing [a-z ]+": Kind.MISSED_BLIND}
_STREET = rf"WORDS(?: \((?P<Run>second) \w+\))?: +(?P<Cards>(?:{_CARD},? )*\[(?:{_CARD},? ?)+\])"
_RULES = [
    Rule(rf'#[0-9]+ {PLAYER}"" \({AMOUNT}\)', Kind.SEAT),
    *common.rules(f'{PLAYER}"" WORDS', {"folds": Kind.FOLD, "checks": Kind.CHECK}),
    *common.rules(f'{PLAYER}"" WORDS {AMOUNT}{_ALL_IN}', _TOTALS, Means.TO),
    *common.rules(f'{PLAYER}"" WORDS(?: of)? {AMOUNT}{_ALL_IN}', common.DEEDS | _POSTS),
    Rule(rf'{PLAYER}"" [a-z ]+ {AMOUNT}{_ALL_IN} \(bomb pot bet\){_ALL_IN}', Kind.ANTE),
    Rule(f'{PLAYER}"" collected {AMOUNT} from pot(?: [^"]*)?', Kind.COLLECT),
    Rule(f'{PLAYER}"" collected {AMOUNT} from the 7-2 bounty', Kind.RECEIVE),
    Rule(f'{PLAYER}"" paid {AMOUNT} for the 7-2 bounty to .*', Kind.PAY),
    Rule(rf'{PLAYER}"" shows a {_CARDS}\.', Kind.SHOW),
    Rule(f"Your hand is {_CARDS}", Kind.DEALT),
    *common.rules(_STREET, common.STREETS),
    Rule("-- (?P<End>ending) hand #[0-9]+ --"),
    Rule(f'{PLAYER}"" chooses to [a-z .]*'),
]


def _last_word(column: str) -> pl.Expr:
    return pl.col(column).str.extract("[^ ]+$", 0)


def _gather(pieces: pl.DataFrame) -> pl.DataFrame:
    """Each hand's lines, oldest first, down to the next hand: cards may be shown after its end."""
    line = pl.col("Line")
    stamps = pl.col("Head").str.extract_all(_STAMP).list
    files = pieces.unique("File", maintain_order=True)
    files = files.select("File", IsTurned=(stamps.first() >= stamps.last()).fill_null(True))
    lines = (
        pieces.select("File", "Line", Text=TEXT.str.split("\n"))
        .with_columns(line + pl.int_ranges(TEXT.list.len()))
        .explode("Line", "Text")
        .filter(TEXT != "")
        .join(files.with_row_index("Order"), on="File")
        .sort("Order", pl.when("IsTurned").then(-line).otherwise(line))
    )
    is_first = TEXT.str.contains(_FIRST) | pl.col("Order").is_first_distinct()
    hands = (
        lines.group_by(is_first.cum_sum().alias("Hand"), maintain_order=True)
        .agg(pl.first("File", "Line"), "Text")
        .with_columns(TEXT.list.join("\n"))
        .filter(TEXT.str.contains("-- (?:starting|ending) hand"))
    )
    # A bomb pot has no blinds, so the hand before gives its stakes.
    posted = (
        TEXT.str.extract(f'posts a {size} blind of {MONEY}"', 0).str.extract("[0-9.]+", 0)
        for size in ("small", "big")
    )
    stakes = (blind.forward_fill().backward_fill().over("File") for blind in posted)
    table = pl.col("File").str.extract(r"poker_now_log_([-\w]+)")
    facts = [fact.fill_null("") for fact in (*stakes, pl.col("Hero"), table)]
    return _with_hero(hands).with_columns(Context=pl.concat_str(facts, separator=" "))


def _with_hero(hands: pl.DataFrame) -> pl.DataFrame:
    """Find a file's hero: whoever shows a card that a "Your hand is" line gave."""
    own, shown = TEXT.str.extract('Your hand is [^"]*', 0), pl.col("Shown")
    heroes = (
        hands.select("File", Own=own, Shown=TEXT.str.extract_all(f'[^ ]+"" shows a {_CARD}'))
        .explode("Shown")
        .filter(pl.col("Own").str.contains(_last_word("Shown"), literal=True))
        .select("File", Hero=shown.str.extract('^[^"]+', 0))
        .unique(maintain_order=True)
    )
    is_seated = TEXT.str.contains(pl.format(' {}"" (', "Hero"), literal=True)
    found = hands.join(heroes, on="File").filter(is_seated).select("Hand", "Hero")
    return hands.join(found.unique("Hand", keep="none"), "Hand", "left", maintain_order="left")


def _read(texts: pl.DataFrame) -> Reading:
    body = TEXT.str.replace_all(f'"?[,;\t]"?{_STAMP}.*', "").str.replace("^.*", "")
    breaks = {'\n"Player stacks: #': "\n#", ") | #": ")\n#", '\n"': "\n"}
    reading = common.read_every_line(texts, body.str.replace_many(breaks, leftmost=True), _RULES)
    small, big, hero, table = (pl.col("Context").str.splitn(" ", 4).struct[n] for n in range(4))
    is_play = pl.col("Words").str.contains(f'^(?:""|#[0-9])|^[^U].*{_CARD}')  # Not the room's news.
    heroes = of_hand(texts, hero.replace("", None).first())
    events = reading.events.filter((KIND != Kind.NOT_UNDERSTOOD) | is_play).with_columns(
        pl.col("Cards").str.replace_many(_SPELLINGS),
        Player=pl.when(KIND == Kind.DEALT).then(heroes).otherwise(_last_word("Player")),
    )
    seats = events.filter(Kind=Kind.SEAT).select("TextIndex", "Player", "Seat", "Kind")
    posts = events.filter(KIND <= Kind.BIG_BLIND).select("TextIndex", "Player", "Kind")
    posts = posts.join(seats.drop("Kind"), on=["TextIndex", "Player"], maintain_order="left")
    dealer = of_hand(texts, FIRST_LINE.str.extract(r'[^ ]+""\) --', 0).str.head(-6).first())
    title = FIRST_LINE.str.extract("(?:No|Pot) Limit [^()]*", 0).str.replace(r" ([56])\b", "$1")
    hands = common.titled(reading.hands, title).with_columns(
        Site=pl.lit("PokerNow"),
        HandId=pl.coalesce(_OWN_ID, _COUNT),
        Time=notation.time(FIRST_LINE.str.extract(_STAMP, 0)),
        Zone=FIRST_LINE.str.extract(_STAMP, 0).str.extract("Z$|[-+][0-9:]+$", 0),
        SmallBlind=notation.hundredths(small),
        BigBlind=notation.hundredths(big),
        TableName=table.replace("", None),
        Currency=pl.lit("PokerNow Chips"),
        Button=common.button(pl.concat([seats, posts], how="diagonal"), pl.col("Player") == dealer),
        Fees=0,
        Problem=pl.when(~TEXT.str.contains(_FIRST)).then(pl.lit("cut off: it has no first line")),
    )
    return Reading(hands.with_columns(common.unless_whole("End", "ending")), events)


_NUMBER = pl.coalesce(_OWN_ID, pl.format("{}-{}", _COUNT, FIRST_LINE.str.extract(_STAMP, 0)))
_START, _MARK = '(?m)^"?-- ending hand', r'(?m)^"?entry"?[,;\t]"?at"?[,;\t]"?order'
POKERNOW = Format("PokerNow", _START, "PokerNow-" + _NUMBER, _read, mark=_MARK, gather=_gather)
