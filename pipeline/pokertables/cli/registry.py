"""The commands, listed once."""

MODULES = {
    **dict.fromkeys(["build", "tables", "sql"], "table_commands"),
    **dict.fromkeys(["score", "showdown", "simulate"], "hand_commands"),
    "odds": "odds_commands",
    **dict.fromkeys(["equity", "hits", "holdings"], "equity_commands"),
    "draw": "odds_commands",
    "video-poker": "video_poker_commands",
    "simplify": "odds_commands",
    **dict.fromkeys(["load", "unload"], "played_commands"),
    **dict.fromkeys(["results", "stats", "hands", "replay", "luck"], "study_commands"),
    **dict.fromkeys(["export", "serve"], "table_commands"),
}
"""The module in this package that defines each command, in the order of the help."""
