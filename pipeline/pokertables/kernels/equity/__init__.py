"""Counting equity. methods.py lists the ways, and chooses among them."""

from pokertables.kernels.equity.methods import by_next_card, of_known_deals, tally
from pokertables.kernels.equity.spot import Rules, Seat, Spot, Tally
from pokertables.kernels.equity.sweep import against_random, by_flop

__all__ = [
    "Rules",
    "Seat",
    "Spot",
    "Tally",
    "against_random",
    "by_flop",
    "by_next_card",
    "of_known_deals",
    "tally",
]
