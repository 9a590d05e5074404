"""Hands listed in Polars, reduced or real, for the families to build on."""
