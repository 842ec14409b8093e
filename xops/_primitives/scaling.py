"""Scaling by powers of two, which does not round."""

from typing import Any

from .._types import Array


def power_of_two_near(xp: Any, sizes: Array) -> Array:
    """A divisor that brings each size near 1 without rounding. The sizes carry no gradient.

    It is the gap to the next float below, over eps. The clipping keeps that gap, the divisor and
    its reciprocal from being subnormal.
    """
    limits = xp.finfo(sizes.dtype)
    eps, tiny = float(limits.eps), float(limits.smallest_normal)
    sizes = xp.clip(sizes, 2 * tiny / eps, 1 / tiny)
    return (sizes - xp.nextafter(sizes, xp.zeros_like(sizes))) / eps
