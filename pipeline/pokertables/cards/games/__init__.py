"""What a game is. Nothing else counts hole cards or knows a game's name."""

from dataclasses import dataclass, replace
from typing import Literal

from pokertables.errors import choose

Ranking = Literal["high", "ace-to-five", "eight-or-better", "deuce-to-seven"]
"""An order of five-card hands, defined in sql/macros/. In each, a higher Strength wins."""

HAND_SIZE = 5
"""How many cards play."""
FLOP_SIZE, BOARD_SIZE = 3, 5


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    rankings: tuple[Ranking, ...] = ("high",)
    """One for each half of the pot. A half for which no hand qualifies goes with the other."""
    hole_sizes: tuple[int, ...] = ()
    """How many hole cards a player may hold beside a board. None: the game has no board."""
    must_play: int | None = None
    """Exactly this many of the hole cards play, if not any."""
    hand_sizes: tuple[int, ...] = (5, 6, 7)
    """How many cards a hand may have, when it is not split into hole cards and a board."""
    most_players: int = 10

    @property
    def has_board(self) -> bool:
        return bool(self.hole_sizes)

    @property
    def is_split(self) -> bool:
        return len(self.rankings) > 1


HOLDEM = Game("holdem", "Hold'em", hole_sizes=(2,))
OMAHA = Game("omaha", "Omaha", hole_sizes=(4, 5, 6), must_play=2, hand_sizes=(), most_players=11)

GAMES = {
    game.name: game
    for game in [
        HOLDEM,
        OMAHA,
        replace(
            OMAHA, name="omaha-hi-lo", title="Omaha hi-lo", rankings=("high", "eight-or-better")
        ),
        Game("stud-hi-lo", "Stud hi-lo", ("high", "eight-or-better")),
        Game("razz", "Razz", ("ace-to-five",)),
        Game("2-7", "Deuce-to-seven", ("deuce-to-seven",), hand_sizes=(5,)),
    ]
}


def find(name: str) -> Game:
    """
    >>> find("Omaha").must_play
    2
    """
    return GAMES[choose(name, GAMES, "game")]
