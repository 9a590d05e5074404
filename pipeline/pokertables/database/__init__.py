"""The tables as users meet them: build, list, scan, connect and query."""
