"""The reference suite and the benchmark. Not part of the wheel."""
