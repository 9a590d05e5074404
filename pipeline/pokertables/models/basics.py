"""The deck's cards, its categories, and how often each is dealt."""

import polars as pl

from pokertables.cards.card import NAMES, RANKS, rank_of
from pokertables.cards.deck import Deck
from pokertables.models.enumeration.reduced import TEXT, WILD
from pokertables.models.glossary import glossary
from pokertables.warehouse.table import Column, Table


def cards(deck: Deck) -> pl.DataFrame:
    rows = []
    for face in sorted(set(deck.cards)):
        name, rank = NAMES[face], rank_of(face)
        plain, suited = (WILD, WILD) if deck.is_wild(face) else (2 * rank, 2 * rank + 1)
        rank_and_suit = (rank, name[1]) if rank in RANKS else (None, None)
        rows.append((name, *rank_and_suit, TEXT[plain], TEXT[suited], face, deck.copies[face]))
    schema = ["Card", "Rank", "Suit", "NCard", "SCard", "CardId", "Copies"]
    return pl.DataFrame(rows, schema=schema, orient="row")


columns = glossary(
    Column("CardId", "INTEGER", "4 * (rank - 2) + suit, with c d h s as 0 to 3; a joker is 52."),
    Column("NCard", "VARCHAR", "The card in a reduced hand, when outside the flush suit."),
    Column("SCard", "VARCHAR", "The card in a reduced hand, when in the flush suit."),
    Column("Copies", "INTEGER", "How many of this card the deck holds.", "weight"),
    Column("Size", "INTEGER", "How many cards are dealt: 5 or 7. Choose one before adding up."),
    Column("OddsAgainst", "DOUBLE", "(1 - Probability) / Probability: the n of 'n to 1'.", "odds"),
)
TABLES = [
    Table(
        "Cards",
        "A card of the deck, for slicers.",
        columns("Card Rank Suit NCard SCard CardId Copies"),
        rows=cards,
    ),
    Table("Hands", "A category, for sorting.", columns("Hand HandOrder")),
    Table(
        "HandCounts",
        "A category at a hand size: how often it is dealt.",
        columns("Size Hand Count Probability OddsAgainst"),
        key=("Size", "Hand"),
        references={"Hand": "Hands"},
    ),
]
