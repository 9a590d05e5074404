"""The `video-poker` commands, as functions."""

from pokertables.analysis.video_poker import analyze, games, hold, strategy

__all__ = ["analyze", "games", "hold", "strategy"]
