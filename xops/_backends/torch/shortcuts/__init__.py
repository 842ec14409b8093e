"""Whole ops that PyTorch answers faster than their bodies. Each returns None to decline."""
