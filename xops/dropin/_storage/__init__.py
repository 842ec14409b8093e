"""The array's storage: where it lives, how views map into it, and what is refused."""
