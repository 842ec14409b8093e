"""Marking a failed factorisation with NaN, for when tracing stops it from raising."""

import math

from .._types import Array, Namespace


def nan_where_failed(xp: Namespace, result: Array, has_failed: Array) -> Array:
    """`result`, with NaN wherever `has_failed`, which broadcasts to it.

    Multiplying makes the gradient NaN too. Using `where` would give it a misleading 0.
    """
    return result * xp.where(has_failed, math.nan, xp.ones_like(has_failed, dtype=result.dtype))
