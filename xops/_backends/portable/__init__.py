"""The portable form of each primitive: accurate, chosen by shape alone, at worst O(n log n)."""
