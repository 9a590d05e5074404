"""The `video-poker` commands, as functions."""

from pokertables.video_poker.analysis import analyze, games, hold, strategy

__all__ = ["analyze", "games", "hold", "strategy"]
