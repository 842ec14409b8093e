"""The Array API tests that ship with SciPy and scikit-learn, run on xops's functions."""
