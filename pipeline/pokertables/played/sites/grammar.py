"""What a site's format is: a pattern for each kind of line, with named groups for its facts."""

from collections.abc import Mapping
from dataclasses import dataclass

from pokertables.cards.deck import STANDARD, Deck
from pokertables.cards.games import GAMES, HOLDEM, OMAHA, Game

CURRENCIES = {"$": "USD", "€": "EUR", "£": "GBP", "¥": "CNY", "₹": "INR"}

PLAYER = "(?P<Player>.+)"
SIGN = f"[{''.join(CURRENCIES)}]"
# A comma marks thousands and nothing else, so 0,50 is not read as 50.
NUMBER = r"(?:[0-9]{1,3}(?:,[0-9]{3}){1,3}|[0-9]{1,12})(?:\.[0-9]{1,2})?"
AMOUNT = f"{SIGN}?(?P<Amount>{NUMBER})"
MONEY = f"{SIGN}?{NUMBER}"
CARDS = r"\[(?P<Cards>[2-9TJQKA][cdhs](?: [2-9TJQKA][cdhs]){0,5})\]"
TIME = "[0-9]{4}/[0-9]{2}/[0-9]{2} [0-9]{1,2}:[0-9]{2}:[0-9]{2}"
STAKES = f"(?P<Sign>{SIGN})?(?P<Low>{NUMBER})(?:/{SIGN}?(?P<High>{NUMBER}))?[ /()]"


@dataclass(frozen=True)
class Variant:
    """A game as it is dealt. Its name is a value of the column Game."""

    name: str
    game: Game
    hole_size: int
    deck: Deck = STANDARD


VARIANTS = {
    variant.name: variant
    for variant in [
        Variant("holdem", HOLDEM, 2),
        Variant("short-deck", HOLDEM, 2, Deck(short_deck=True)),
        Variant("omaha", OMAHA, 4),
        Variant("omaha-5", OMAHA, 5),
        Variant("omaha-6", OMAHA, 6),
        Variant("omaha-hi-lo", GAMES["omaha-hi-lo"], 4),
        Variant("omaha-5-hi-lo", GAMES["omaha-hi-lo"], 5),
        Variant("omaha-6-hi-lo", GAMES["omaha-hi-lo"], 6),
    ]
}


@dataclass(frozen=True)
class Site:
    name: str
    start: str
    """Where a hand begins, in any language, even if it is cut off."""
    header: str
    """The first line: HandId, Description, Time and Zone."""
    zones: Mapping[str, str]
    """Any other Zone is UTC."""
    description: str
    """Name, Betting, the STAKES and a currency's Code."""
    games: Mapping[str, str]
    """Each Name's variant."""
    ranks_short_deck_as_we_do: bool

    # Lines about a PLAYER.
    seat: str
    dealt: str
    action: str
    """Verb, Amount, AllIn and the Cards of a fold."""
    verbs: Mapping[str, str]
    """Each Verb's Action, or what it posts."""
    shows: str
    collects: str
    cashes_out: Mapping[str, int]
    """Lines that cash out or insure: 1 if the player gets their Amount, -1 if they pay it."""
    pays_cashed_out_pots: bool
    """Whether a player who cashed out still collects a pot that they win."""
    moves_money: str
    """What follows a name in a line that must be one of those above, or its hand is set aside."""

    # Other lines.
    table: str
    street: str
    adds: str
    total: str
    """The pot's Amount, and the Fees after it."""
    fee: str
    """One of those Fees, ending in its amount."""
    board: str
    summary_cards: str
    cancelled: str
    idle: str
    """How chat ends, and the commonest lines that tell us nothing. Leaving them out saves time."""
