"""NumPy's functions and methods, over the ops. Each module's `FUNCTIONS` goes by NumPy's names."""
