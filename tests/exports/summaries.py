"""Tournament summaries for the reports: of three sites, games and currencies, on two days."""

from played.test_tournaments import CASES, FIRST, stars

UNKNOWN_GAME = stars(30, FIRST).replace("No Limit Hold'em", "Limit Razz")
LATER = stars(31, "You finished in 2nd place.").replace("2026/03/01", "2026/03/09")
SUMMARIES = "\n\n".join([*(text for text, _ in CASES.values()), UNKNOWN_GAME, LATER])
