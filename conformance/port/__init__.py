"""Real NumPy libraries, replayed through `xops.port` with the calls that their own tests make."""
