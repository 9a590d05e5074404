"""Between real cards and the tables' reduced ones."""

import plain


def real_cards(reduced):
    """Real cards for a reduced hand: spades for S, and the other suits in turn for N."""
    cards = reduced.split("|")
    return [
        plain.RANKS[int(card[:2].strip(".")) - 2] + ("s" if card[2] == "S" else "cdh"[place % 3])
        for place, card in enumerate(cards)
    ]


def rank_key(cards):
    return sum(8 ** plain.RANKS.index(card[0]) for card in cards)
