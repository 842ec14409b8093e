"""The members of `random`."""
