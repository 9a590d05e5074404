"""Moved to database/connections.py."""

from pokertables.database.connections import *  # noqa: F403
