"""PokerStars' format, which other sites imitate."""

from pokertables.played.sites.grammar import AMOUNT, CARDS, MONEY, PLAYER, SIGN, STAKES, TIME, Site

_OPENING = "PokerStars (?:Zoom |Home Game )?(?:Hand|Game) #"
_STARTS = [
    f"^{_OPENING}",
    f'{_OPENING}[0-9]+:[^"\n]{{0,300}}$',  # Files that were joined with no line end between them.
    '^[^:"\n]{0,30}PokerStars[^:"\n]{0,30}:.{0,300}[0-9]:[0-9]{2}:[0-9]{2}',  # Another language.
]
_SEAT = "^Seat (?P<Seat>[1-9]|1[01]): "
_GAMES = {
    "Hold'em": "holdem",
    "6+ Hold'em": "short-deck",
    "Omaha": "omaha",
    "5 Card Omaha": "omaha-5",
    "6 Card Omaha": "omaha-6",
    "Omaha Hi/Lo": "omaha-hi-lo",
    "5 Card Omaha Hi/Lo": "omaha-5-hi-lo",
    "6 Card Omaha Hi/Lo": "omaha-6-hi-lo",
}
_VERBS = {
    "folds": "Fold",
    "checks": "Check",
    "calls": "Call",
    "bets": "Bet",
    "raises": "Raise",
    "posts the ante": "Ante",
    "posts small blind": "Small Blind",
    "posts big blind": "Big Blind",
    "posts small & big blinds": "Both Blinds",
    "posts missed blind": "Missed Blind",
    "posts button blind": "Button Blind",
    "posts straddle": "Straddle",
    "straddle": "Straddle",
}

POKERSTARS = Site(
    name="PokerStars",
    start="|".join(_STARTS),
    # The player's own time may come first, with Eastern Time after it in brackets.
    header=(
        rf"^{_OPENING}(?P<HandId>[0-9]+):(?P<Description>.*?) - (?:{TIME} [A-Z]+ \[)?"
        rf"(?P<Time>{TIME})(?: (?P<Zone>ET|UTC|GMT))?\]?$"
    ),
    zones={"ET": "America/New_York"},
    # A club, a buy-in or a mixed game may come before the name. Any other word, as in
    # Split Hold'em, makes it another game.
    description=(
        r"(?:^|[}(0-9]|[A-Z]{2}|Freeroll) *(?P<Name>(?:6\+ |[56] Card )?(?:Hold'em|Omaha)"
        r"(?: Hi/Lo)?) (?P<Betting>(?:No |Pot )?Limit).*?(?:\(|, )(?:Button Blind )?"
        rf"{STAKES}(?:.*?(?P<Code>[A-Z]{{3}})\)$)?"
    ),
    games=_GAMES,
    ranks_short_deck_as_we_do=False,  # Not confirmed, so nothing is claimed.
    seat=(
        rf"{_SEAT}{PLAYER} \({AMOUNT} in chips(?:, [^()]*)?\)"
        r"(?: is sitting out| out of hand \([^()]*\))?$"
    ),
    dealt=f"^Dealt to {PLAYER} {CARDS}$",
    action=(
        f"{PLAYER}: (?P<Verb>{'|'.join(_VERBS)})(?: (?:{MONEY} to )?{AMOUNT}| {CARDS})?"
        f"(?P<AllIn> and is all-in| and has reached the {MONEY} cap)?$"
    ),
    verbs=_VERBS,
    shows=rf"{PLAYER}: shows {CARDS}(?: \([^()]*\))?$",
    collects=f"{PLAYER} collected {AMOUNT} from (?:main |side )?pot(?:-[0-9]+)?$",
    cashes_out={rf"{PLAYER} cashed out the hand for {AMOUNT}(?: \| Cash Out Fee {MONEY})?$": 1},
    pays_cashed_out_pots=False,
    moves_money=f": .*{SIGN}[0-9]| cashed out",
    table="^Table .* Seat #(?P<Button>[0-9]{1,2}) is the button$",
    street=(
        r"^\*\*\* (?:(?P<Run>FIRST|SECOND|THIRD) )?(?P<Street>FLOP|TURN|RIVER) \*\*\*"
        r" +(?P<Cards>\[[2-9TJQKAcdhs \[\]]+\])$"
    ),
    adds=f"^(?:STP added|Cash Drop to Pot) ?: (?:total )?{AMOUNT}$",
    total=rf"^Total pot {AMOUNT}(?: (?:Main|Side) pot[^|]*)?(?P<Fees>(?: ?\| [^|]*)*)$",
    fee=rf"\| (?:Rake|Jackpot|Bingo|Fortune|Tax) {MONEY}",
    board=f"^(?:FIRST )?Board {CARDS}$",
    summary_cards=f"{_SEAT}(?P<Named>.+) (?:(?P<Showed>showed)|mucked) {CARDS}",
    cancelled="^Hand cancell?ed$",
    idle=r"""(?: said, ".*"| \*\*\*| folded(?: before Flop| on the \w+)?|\(didn't bet\))$""",
)
