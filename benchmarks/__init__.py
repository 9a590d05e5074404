"""`make bench`: our speed beside a peer's, in the same run."""
