"""The catalog, the build and its audits, and connections to the tables."""
