"""One module per family of ops, each with a list `ROWS`."""
