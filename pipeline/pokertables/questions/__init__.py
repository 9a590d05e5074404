"""One module a public question: load lookups, call a kernel or SQL, return a frame."""
