"""Cards, decks and their notations. No I/O."""
