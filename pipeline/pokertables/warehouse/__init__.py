"""Builds, audits and stores tables. It is handed their declarations, and names none."""
