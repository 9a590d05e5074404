"""Hands that a user played: files → each hand's text → parsed lines → SQL models → the store."""
