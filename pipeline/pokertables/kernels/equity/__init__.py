"""Counting equity. methods.py lists the ways, and chooses among them."""

from pokertables.kernels.equity.known_hands import Rules
from pokertables.kernels.equity.methods import Spot, Tally, by_next_card, of_known_deals, tally
from pokertables.kernels.equity.seatings import Seat

__all__ = ["Rules", "Seat", "Spot", "Tally", "by_next_card", "of_known_deals", "tally"]
