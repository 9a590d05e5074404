"""What can be wrong with cards, in words. The SQL macros say the same, from these templates."""

import re

from pokertables.cards.card import JOKER, NAMES
from pokertables.cards.deck import Deck
from pokertables.cards.games import BOARD_SIZE, FLOP_SIZE, GAMES, HOLDEM, Game
from pokertables.cards.numbers import MEANINGS, Notation
from pokertables.cards.spellings import CLASS
from pokertables.errors import option, quoted

RANGE_HELP = "write a range like QQ+,AK,A2s-A5s,KQo:0.5,AhTh, 15% or random"
TEMPLATES = {
    "not_a_card": "{} is not a card: write a rank and a suit, such as Ah or 10♠",
    "bare_number": "{} is not a card: a rank needs its suit",
    "class": "{} is a class of hands, not cards: give the suits",
    "no_joker": "{} is a joker, and this deck has none",
    "too_low": "{} is not in the short deck, which runs from six to ace",
    "repeated": "{} is repeated: the deck holds it once",
    "too_often": "{} is repeated too often: the deck holds {} of it",
    "too_many": "{} cards: a hand has at most {}",
    "hole_size": "{} hole cards: with a board, a player has {}",
    "board_size": "{} board cards: a board has at most five",
    "no_flop": "{} board cards: a board from the flop on has three, four or five",
    "flop_size": "{} board cards: a flop has exactly three",
    "one_deck": "{} is not supported with {}: it needs one deck with no wild cards",
    "no_terms": f"a player has no cards: give two, or {RANGE_HELP}",
    "bad_term": f"{{}} is not two cards or part of a range: {RANGE_HELP}",
    "lone_bracket": "{} has a bracket with no partner: "
    "write a range like [50]AQs[/50] or {{ JJ+, AKs }}",
    "bad_weight": "{}: a term of a range has one weight, from 0 to 1 (AK:0.5) or from 0% to 100% "
    "(AK:50%, AK@50 or [50]AK[/50])",
    "unclear_weight": "{0} is a fraction in some tools' ranges and a percentage in others: "
    "write {1} or {1}%",
    "unclear_plus": "{} is one class in some tools' ranges and a run in others: write {} or {}",
    "long_range": "a range is limited to {:,} characters",
    "comma_weight": "{}: write a weight in a range with a point, as in 0.25",
    "top_share": "{}: a range's share of all hands runs from 0% to 100%",
}
"""For Python's `format` and DuckDB's alike. Advice on options is added only in Python."""

_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven")


def in_words(sizes: tuple[int, ...]) -> str:
    """
    >>> in_words((2,)), in_words((4, 5, 6))
    ('exactly two', 'four, five or six')
    """
    *others, last = (_NUMBERS[size] for size in sizes)
    return f"{', '.join(others)} or {last}" if others else f"exactly {last}"


def most_cards(game: Game) -> str:
    """For the template too_many."""
    return _NUMBERS[max(game.hand_sizes)]


def not_a_card(word: str, notation: Notation | None = None) -> str:
    if notation:
        return f"{quoted(word)} is not a card in the notation {notation} ({MEANINGS[notation]})"
    kind = "bare_number" if word.isdigit() else "class" if re.match(CLASS, word) else "not_a_card"
    return TEMPLATES[kind].format(quoted(word))


def not_a_card_in_cell(word: str, notation: Notation | None) -> str:
    """Where cards can be given as numbers."""
    advice = f", and a number needs {option('notation')}" if word.isdigit() and not notation else ""
    return not_a_card(word, notation) + advice


def too_often(face: int, deck: Deck) -> str:
    """A card that appears more often than the deck holds it."""
    copies = deck.copies[face]
    absent = "no_joker" if face == JOKER else "too_low"
    return TEMPLATES[{0: absent, 1: "repeated"}.get(copies, "too_often")].format(
        NAMES[face], copies
    )


def too_many(count: int, game: Game) -> str:
    problem = TEMPLATES["too_many"].format(count, most_cards(game))
    if not game.has_board:
        return f"{problem} in {game.title}"
    return problem + _other_game(game, count - BOARD_SIZE, count - FLOP_SIZE)


def _other_game(game: Game, fewest: int, most: int) -> str:
    """Advice that names the first other game with that many hole cards, if there is one."""
    for other in GAMES.values():
        if other.hole_sizes != game.hole_sizes and any(
            fewest <= n <= most for n in other.hole_sizes
        ):
            return f" in {game.title}. For {other.title}, give {option('game', other.name)}"
    return ""


def too_few(game: Game) -> str:
    if game.hand_sizes:
        return f"too few known cards: a hand has {in_words(game.hand_sizes)}"
    return (
        f"too few known cards: {game.title} needs {in_words(game.hole_sizes)} hole cards, and "
        f"a board of three or more after a bar or in {option('board')}"
    )


def unsplit(count: int, game: Game) -> str:
    return (
        f"{count} cards in a run, of which {game.title} could have {in_words(game.hole_sizes)} in "
        "the hole: put a bar before the board, as in 'As Ah Ks Kh | Qs Js Ts 2c 3d', or give the "
        "board columns of its own with 'board' in their names"
    )


def hole_size(count: int, game: Game = HOLDEM, *, name_game: bool = True) -> str:
    """`name_game` is for callers that have the option: it names a game with that many."""
    problem = TEMPLATES["hole_size"].format(count, in_words(game.hole_sizes))
    return problem + (_other_game(game, count, count) if name_game else "")


def unequal_holes(most: int) -> str:
    return f"one player has {most} hole cards and another has fewer: all need the same number"


def board_size(count: int) -> str:
    return TEMPLATES["board_size"].format(count)
