"""Multiplying a count by a level accurately, on a device without float64.

Float32 cannot hold every count, so both factors are split into limbs of a few bits each.
"""

import math

from ..._backends import Backend
from ..._types import Array
from .levels import Levels

_LIMB_BITS = 12  # the product of two limbs is exact in single precision
_LIMB = 1 << _LIMB_BITS
_SUM_ERROR = 2.0**-19


def split_product(
    backend: Backend, count: Array, levels: Levels, ndim: int, *, snaps: bool
) -> tuple[Array, Array]:
    """`count * levels`, as the sum of an even integer and a small float.

    With `snaps`, a product within rounding error of a multiple of 0.5 is rounded to it, so that a
    method that jumps there lands on the right side.
    """
    xp, real = backend.xp, backend.xp.float32
    counts = [count & mask for mask in (_LIMB - 1, (_LIMB - 1) * _LIMB, -(_LIMB**2))]
    limbs = [part.column(backend, count, ndim) for part in _limbs(backend, levels)]
    terms = xp.stack([backend.cast(n, real) * q for n in counts for q in limbs])
    evens = 2 * xp.floor(backend.detach(terms) / 2)
    start = xp.sum(backend.cast(evens, count.dtype), axis=0, dtype=count.dtype)
    rest = xp.sum(terms - evens, axis=0)
    if not snaps:
        return start, rest
    product = backend.cast(start, real) + rest
    own_error = 0.0 if isinstance(levels.values, list) else backend.traits[real].eps / 2 * product
    nearest = xp.round(2 * rest) / 2
    is_near = (xp.abs(rest - nearest) <= _SUM_ERROR + own_error) & (product > 0.25)
    return start, xp.where(is_near, nearest, rest)


def _limbs(backend: Backend, levels: Levels) -> list[Levels]:
    """Split the levels into parts that add up to them. All but the last have only a few bits."""
    rest, limbs = levels.values, []
    for place in (_LIMB, _LIMB**2, _LIMB**3):
        if isinstance(rest, list):
            limb = [math.floor(q * place) / place for q in rest]
            rest = [q - part for q, part in zip(rest, limb, strict=True)]
        else:
            limb = backend.xp.floor(backend.detach(rest) * float(place)) / float(place)
            rest = rest - limb
        limbs.append(limb)
    return [levels._replace(values=part) for part in (*limbs, rest)]
