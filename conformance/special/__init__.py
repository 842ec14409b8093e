"""`xops.special` against mpmath, over the ranges that the manual gives."""
