"""The questions that users ask: load lookups, call a kernel or SQL, return a frame."""
