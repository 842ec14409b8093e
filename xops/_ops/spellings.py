"""NumPy older spellings."""

__all__: list[str] = []
