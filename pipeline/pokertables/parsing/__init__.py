"""Columns of cells as checked hands and deals; no I/O."""
