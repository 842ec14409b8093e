from typing import Any

from .._types import Array


def power_of_two_near(xp: Any, sizes: Array) -> Array:
    """A divisor that brings each size near 1 without rounding. The sizes carry no gradient.

    It, its reciprocal and the gap that it is made from are all normal numbers.
    """
    limits = xp.finfo(sizes.dtype)
    eps, tiny = float(limits.eps), float(limits.smallest_normal)
    sizes = xp.clip(sizes, 2 * tiny / eps, 1 / tiny)
    return (sizes - xp.nextafter(sizes, xp.zeros_like(sizes))) / eps
