"""Exports for BI tools: one module a target, listed in export.py."""
