from typing import Any

import numpy as np

from ...._types import Array

__all__ = ["bitwise_count", "gcd", "lcm", "packbits", "unpackbits"]

bitwise_count = np.bitwise_count
gcd = np.gcd
lcm = np.lcm


def packbits(x: Array, axis: int, bitorder: Any) -> Array:
    return np.packbits(x, axis, bitorder=bitorder)


def unpackbits(x: Array, axis: int, count: int, bitorder: Any) -> Array:
    # NumPy leaves the padding of an empty array uninitialised.
    return np.unpackbits(x, axis, count, bitorder) if x.size else None
