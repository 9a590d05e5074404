"""The games that ship, as records."""

from functools import cache

from pokertables.video_poker import game_file


@cache
def machines() -> dict[str, game_file.Machine]:
    """Each video poker game that ships, by name, with its title, deck and pay lines."""
    return {name: game_file.load(name) for name in game_file.shipped()}
