"""A user's file as rows: one module a format, listed in files.py."""
