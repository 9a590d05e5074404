"""The games that played hands can be of."""

from dataclasses import dataclass

from pokertables.cards.deck import STANDARD, Deck
from pokertables.cards.games import GAMES, HOLDEM, OMAHA, Game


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
