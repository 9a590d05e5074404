"""What SQL takes from Python. Each becomes a macro of no arguments, such as _deck_size()."""

from pokertables.cards import problems, ranges, spellings
from pokertables.cards.card import NAMES, RANK_LETTERS, SUIT_LETTERS
from pokertables.cards.deck import STANDARD, Deck
from pokertables.cards.games import GAMES, Game
from pokertables.cards.suits import SUIT_ORDERS


def constants(deck: Deck) -> dict[str, object]:
    return {
        **_of_deck(deck),
        **_of_spellings(),
        **{f"_{name.replace('-', '_')}": _of_game(game) for name, game in GAMES.items()},
        **{f"_says_{name}": words for name, words in problems.TEMPLATES.items()},
        **{f"_range_{name}": pattern for name, pattern in ranges.PATTERNS.items()},
        "_range_limit": ranges.MOST_CHARACTERS,
        "_suit_orders": SUIT_ORDERS,
    }


def _of_deck(deck: Deck) -> dict[str, object]:
    return {
        "_is_standard_deck": deck == STANDARD,
        "_deck_count": deck.decks,
        "_deck_size": deck.size,
        "_lowest_rank": deck.lowest_rank,
        "_wild_count": deck.wild_count,
        "_wild_rank": deck.wild or 0,
        "_joker_count": deck.jokers,
        "_foreign_bits": sum(1 << face for face, copies in enumerate(deck.copies) if not copies),
    }


def _of_spellings() -> dict[str, object]:
    patterns = {
        "token": spellings.TOKEN,
        "word": spellings.WORD,
        "class": spellings.CLASS,
        "rank_first": f"^{spellings.RANK_FIRST}$",
        "suit_first": f"^{spellings.SUIT_FIRST}$",
    }
    tables = {
        "rank": spellings.RANK_SPELLINGS,
        "suit": spellings.SUIT_SPELLINGS,
        "word": spellings.WHOLE_WORDS,
    }
    worths = {letter: 4 * rank for rank, letter in enumerate(RANK_LETTERS)}
    worths |= {letter: suit for suit, letter in enumerate(SUIT_LETTERS)}
    return {
        "_card_names": " ".join(NAMES),
        "_letter_worths_text": str([worths.get(chr(code), 0) for code in range(1, 128)]),
        # An editor would change the line ends in a saved script.
        **{f"_{name}_pattern": p.replace("\r\n", r"\r\n") for name, p in patterns.items()},
        **{f"_{name}_spellings": list(table) for name, table in tables.items()},
        **{f"_{name}_meanings": list(table.values()) for name, table in tables.items()},
    }


def _of_game(game: Game) -> dict[str, object]:
    return {
        "hole_sizes": game.hole_sizes or [0],
        "hole_words": problems.in_words(game.hole_sizes or (0,)),
        "most_cards": max(game.hand_sizes, default=0),
        "most_words": problems.most_cards(game) if game.hand_sizes else "",
    }
