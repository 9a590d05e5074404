"""The input formats, a module each. `_by_format` in reading.py lists them."""
