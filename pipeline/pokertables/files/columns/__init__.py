"""Which columns hold whose cards. rules.py has the rules in their order."""
