"""GGPoker's format: PokerStars', with another first line and its own kinds of insurance."""

from dataclasses import replace

from pokertables.played.sites.grammar import AMOUNT, PLAYER, STAKES, TIME
from pokertables.played.sites.pokerstars import POKERSTARS

_GAMES = {
    "Hold'em": "holdem",
    "ShortDeck": "short-deck",
    "Omaha": "omaha",
    "PLO": "omaha",
    "PLO-5": "omaha-5",
    "PLO-6": "omaha-6",
    "5 Card Omaha": "omaha-5",
    "6 Card Omaha": "omaha-6",
}
_CASH_OUTS = {
    rf"{PLAYER}: (?:Chooses to EV Cashout|get an all-in insurance \(.*\))$": 0,
    rf"{PLAYER}: Receives (?:Cashout|All-in Insurance compensation) \({AMOUNT}\)$": 1,
    rf"{PLAYER}: (?:Pays Cashout Risk|pay premium of all-in insurance) \({AMOUNT}\)$": -1,
}

GGPOKER = replace(
    POKERSTARS,
    name="GGPoker",
    start="^Poker Hand #",
    header=(
        "^Poker Hand #(?P<HandId>[A-Z]*[0-9]+):(?P<Description>.*) - "
        f"(?P<Time>{TIME})(?: (?P<Zone>UTC|GMT))?$"
    ),
    zones={},
    description=(
        f"(?P<Name>{'|'.join(_GAMES)})(?: (?P<Betting>(?:No |Pot )?Limit))?"
        rf" *(?:- Level ?[0-9]+ ?)?\({STAKES}(?:(?P<Code>[A-Z]{{3}})\)$)?"
    ),
    games=_GAMES,
    ranks_short_deck_as_we_do=True,
    cashes_out=_CASH_OUTS,
    pays_cashed_out_pots=True,
)
