"""Two ops on elliptic orbits, written once for every array library."""

from . import kernels
from .ops import kepler, position

__all__ = ["kepler", "kernels", "position"]
