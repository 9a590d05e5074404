"""The sites whose hand histories we read. Another is one more module, listed here."""

from pokertables.played.sites.ggpoker import GGPOKER
from pokertables.played.sites.pokerstars import POKERSTARS

SITES = (POKERSTARS, GGPOKER)
