"""Whole ops that NumPy answers faster than their bodies. Each returns None to decline."""
