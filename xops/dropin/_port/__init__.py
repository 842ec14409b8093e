"""Running a package's own code with `numpy` and `math` replaced, and the original untouched."""
