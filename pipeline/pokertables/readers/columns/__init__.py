"""Which columns hold whose cards."""
