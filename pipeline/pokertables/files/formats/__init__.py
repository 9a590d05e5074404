"""The input formats, a module each. `_reader_of` in reading.py lists them."""
