"""The rows of the tables, enumerated and expanded: frames in, frames out."""
