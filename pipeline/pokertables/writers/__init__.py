"""A frame as text, csv, json, parquet or xlsx."""
